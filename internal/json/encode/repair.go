package encode

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// Strings are written with their high bytes as they are, and the output is checked
// in one pass at the end. High bytes only occur within strings, so what is wrong
// can be mended without knowing where those are.

// span is a part of the output.
type span struct{ start, end int }

var separatorEscaper = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`)

// repair replaces invalid UTF-8, and escapes U+2028 and U+2029, in the output from
// start to end. It leaves alone what marshal methods wrote.
func (e *Encoder) repair(start, end int) int {
	if simd.CheckUTF8(mem.String(e.Base, start, end-start)) == 0 {
		return end
	}
	saved := bufpool.Get(end)
	defer saved.Release()
	copy(saved.Bytes[start:], e.Bytes[start:end])
	for _, g := range e.mirror.gaps {
		e.verbatim = append(e.verbatim, g.span)
	}
	slices.SortFunc(e.verbatim, func(a, b span) int { return a.start - b.start })
	n, at := start, start
	for _, kept := range append(e.verbatim, span{end, end}) {
		if kept.start >= at {
			n = e.Write(e.writeRepaired(n, saved.Bytes[at:kept.start]), mem.StringOf(saved.Bytes[kept.start:kept.end]))
			at = kept.end
		}
	}
	return n
}

// writeRepaired takes text in pieces, so that only those with a fault are slow.
func (e *Encoder) writeRepaired(n int, text []byte) int {
	const pieceSize = 512
	for len(text) > 0 {
		piece := text[:min(len(text), pieceSize)]
		if len(piece) < len(text) {
			piece = piece[:len(piece)-simd.CutRune(mem.StringOf(piece))]
		}
		text = text[len(piece):]
		if simd.CheckUTF8(mem.StringOf(piece)) == 0 {
			n = e.Write(n, mem.StringOf(piece))
			continue
		}
		e.Reserve(n, len(piece)*simd.MaxEscape)
		n = len(appendRepaired(e.Bytes[:n], piece))
	}
	return n
}

func appendRepaired(dst, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch invalid := r == utf8.RuneError && size == 1; {
		case r == '\u2028':
			dst = append(dst, `\u2028`...)
		case r == '\u2029':
			dst = append(dst, `\u2029`...)
		case invalid && !dialect.RawReplacement:
			dst = append(dst, `\ufffd`...)
		default:
			dst = utf8.AppendRune(dst, r)
		}
		text = text[size:]
	}
	return dst
}
