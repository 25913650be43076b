//go:build unix

package hessian_test

import (
	"errors"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/hessian/hessiantest"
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
	forSeeds(t, 800, func(g *hessiantest.Gen) error {
		typ := g.Type(2)
		input := g.Write(hessiantest.Model(g.Value(typ)))
		if g.OneIn(3) {
			input = input[:g.IntN(len(input)+1)]
		}
		input = place(input, !g.OneIn(4))
		return errors.Join(checkInput(input, typ), checkInput(input, reflect.TypeFor[any]()))
	})
}

func TestStringsBesideUnreadablePages(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	place := guardedPage(t)
	for n := 1; n < 270; n++ {
		for _, unit := range []string{"x", "é", "中", "😀"} {
			text := strings.Repeat("x", n%len(unit)) + strings.Repeat(unit, n/len(unit))
			data := wire(listOf("makes a chunk for text", text))
			for _, atEnd := range []bool{false, true} {
				var got []string
				must(t, hessian.Unmarshal(place(data, atEnd), &got))
				must(t, hessiantest.Diff(got[1], text))

				b := place([]byte(text), atEnd)
				must(t, diffBytes(marshaled(t, []any{unsafe.String(&b[0], n), b}), wire(listOf(text, []byte(text)))))
				b = place([]byte(text[:max(1, n-1)]), atEnd) // may end within a character
				_, _ = hessian.Marshal(unsafe.String(&b[0], len(b)))
			}
		}
	}
}
