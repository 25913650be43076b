//go:build unix

package proto_test

import (
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/prototest"
	"github.com/taut/taut/internal/proto/testpb/pb3"
)

// guardedPage returns a function that copies b to the start or the end of a
// read-only page between two unreadable ones, so that a write to the copy or a
// read beyond it faults.
func guardedPage(t *testing.T) func(b []byte, atEnd bool) []byte {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	must(t, err)
	t.Cleanup(func() { must(t, unix.Munmap(pages)) })
	page := pages[size : 2*size : 2*size]
	return func(b []byte, atEnd bool) []byte {
		b, at := b[:min(len(b), size)], 0
		if atEnd {
			at = size - len(b)
		}
		must(t, unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE))
		copy(page[at:], b)
		must(t, unix.Mprotect(page, unix.PROT_READ))
		return page[at : at+len(b)]
	}
}

func TestInputBesideUnreadablePages(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	place := guardedPage(t)
	forSeeds(t, 3000, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown = true
		input := g.Input(mt)
		if g.OneIn(3) {
			input = input[:g.IntN(len(input)+1)]
		}
		return checkUnmarshal(defaults, place(input, !g.OneIn(4)), mt.Zero().Interface())
	})
}

func TestStringsBesideUnreadablePages(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	place := guardedPage(t)
	for n := 1; n < 100; n += stride() {
		for _, text := range []string{strings.Repeat("x", n), strings.Repeat("é", n)[:n]} {
			for _, atEnd := range []bool{false, true} {
				must(t, checkUnmarshal(defaults, place(delimited(1, []byte(text)), atEnd), new(pb3.Pet)))
				must(t, checkUnmarshal(defaults, place(delimited(1, []byte(text)), atEnd), new(pb3.Dice)))
				b := place([]byte(text), atEnd)
				s := unsafe.String(&b[0], len(b))
				must(t, checkMarshal(&pb3.Record{Name: s, Token: b, Tags: []string{s}, Labels: map[string]string{s: s, "other": ""}}))
			}
		}
	}
}
