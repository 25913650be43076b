//go:build unix

package hessian_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/memtest"
)

func TestInputBesideUnreadablePages(t *testing.T) {
	place := memtest.GuardedPage(t)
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
	place := memtest.GuardedPage(t)
	for n := 1; n < 270; n++ {
		for _, unit := range []string{"x", "é", "中", "😀"} {
			text := strings.Repeat("x", n%len(unit)) + strings.Repeat(unit, n/len(unit))
			data := wire(listOf("makes a chunk for text", text))
			for _, atEnd := range []bool{false, true} {
				var got []string
				must(t, hessian.Unmarshal(place(data, atEnd), &got))
				must(t, hessiantest.Diff(got[1], text))

				b := place([]byte(text), atEnd)
				must(t, diffBytes(marshaled(t, []any{mem.StringOf(b), b}), wire(listOf(text, []byte(text)))))
				b = place([]byte(text[:max(1, n-1)]), atEnd) // may end within a character
				_, _ = hessian.Marshal(mem.StringOf(b))
			}
		}
	}
}
