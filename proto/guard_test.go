//go:build unix

package proto_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

func TestInputBesideUnreadablePages(t *testing.T) {
	place := memtest.GuardedPage(t)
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
	place := memtest.GuardedPage(t)
	for n := 1; n < 100; n += stride() {
		for _, text := range []string{strings.Repeat("x", n), strings.Repeat("é", n)[:n]} {
			for _, atEnd := range []bool{false, true} {
				must(t, checkUnmarshal(defaults, place(delimited(1, []byte(text)), atEnd), new(pb3.Pet)))
				must(t, checkUnmarshal(defaults, place(delimited(1, []byte(text)), atEnd), new(pb3.Dice)))
				b := place([]byte(text), atEnd)
				s := mem.StringOf(b)
				must(t, checkMarshal(&pb3.Few{Text: &s, Data: b}))
				must(t, checkMarshal(&pb3.Flat{First: s, Data: b}))
				must(t, checkMarshal(&pb3.Record{Name: s, Token: b, Tags: []string{s}, Labels: map[string]string{s: s, "other": ""}}))
			}
		}
	}
}
