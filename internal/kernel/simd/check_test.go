//go:build tautcheck

package simd

import (
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

func TestKernelsCheckTheirSpans(t *testing.T) {
	escapes := NewEscapes(Span{0, 0x1F}, '"', "", func(byte) string { return "" })
	for name, c := range map[string]struct {
		sizes []int // of the regions that call needs
		call  func(p []mem.Pointer)
	}{
		"Index":         {[]int{BlockSize, BlockSize, 8, 8}, func(p []mem.Pointer) { Index(p[0], p[1], 1, p[2], p[3]) }},
		"Escape":        {[]int{10*MaxEscape + EscapePadding, 10}, func(p []mem.Pointer) { Escape(p[0], p[1], 10, escapes) }},
		"UnpackVarints": {[]int{BlockSize * 4, BlockSize + 8}, func(p []mem.Pointer) { UnpackVarints(p[0], p[1], BlockSize, Int32) }},
		"CopyText":      {[]int{40}, func(p []mem.Pointer) { CopyText(p[0], string(make([]byte, 40))) }},
		"Lex":           {[]int{2 * BlockSize}, func(p []mem.Pointer) { new(Lexer).Lex(p[0], 2) }},
	} {
		if name == "Lex" && !CanLex() {
			continue
		}
		t.Run(name, func(t *testing.T) {
			var p []mem.Pointer
			for _, size := range c.sizes {
				p = append(p, mem.Data(mem.Input(make([]byte, size))))
			}
			c.call(p)
			for k, exact := range p {
				p[k] = mem.Add(exact, 1)
				memtest.Overruns(t, "input", func() { c.call(p) })
				p[k] = exact
			}
		})
	}
}

func TestPackVarintsChecksTheRoomBeforeItsEnd(t *testing.T) {
	const room = 3*MaxVarint + 8
	dst, src := mem.Data(mem.Input(make([]byte, 100))), mem.Data(mem.Input(make([]byte, 3*8)))
	PackVarints(mem.Add(dst, room), src, 3, Int64)
	memtest.Overruns(t, "input", func() { PackVarints(mem.Add(dst, room-1), src, 3, Int64) })
	memtest.Overruns(t, "input", func() { PackVarints(mem.Add(dst, 99), src, 4, Int64) })
}
