package encode

import (
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// style is how strings are escaped.
type style struct {
	html bool
	// ascii stops at the first high byte, and text passes those.
	ascii, text *simd.Escapes
}

var (
	plainStyle, htmlStyle = newStyle(""), newStyle("<>&")
	// htmlEscapes is for JSON that is already encoded.
	htmlEscapes = simd.NewEscapes(simd.Span{First: '&', Last: '&'}, '&', "<>", scan.EscapeByte)
	// These are for the same, and stop at a high byte. That spares most such text a check of its UTF-8.
	htmlASCII = simd.NewEscapes(highBytes, '&', "<>", scan.EscapeByte)
	asciiOnly = simd.NewEscapes(highBytes, highBytes.First, "", scan.EscapeByte)
	highBytes = simd.Span{First: utf8.RuneSelf, Last: 0xFF}
)

func newStyle(html string) *style {
	ascii, text := scan.NewEscapes(html)
	return &style{html: html != "", ascii: ascii, text: text}
}

func encodeString(e *Encoder, _ *plan, p mem.Pointer, n int) int { return e.Quote(*(*string)(p), n) }

// Quote writes s as a JSON string, but leaves its UTF-8 to [Encoder.repair]. It
// needs no room to have been made.
func (e *Encoder) Quote(s string, n int) int {
	// Most strings are short and plain. Two words that overlap cover one, with no call of the kernel.
	if size := len(s); size <= 16 && n <= e.Limit {
		from, to := mem.StringData(s), mem.Add(e.Base, n)
		var found uint64
		switch {
		case size >= 8:
			first, last := mem.Load64(from, 0), mem.Load64(from, size-8)
			mem.Store64(to, 1, first)
			mem.Store64(to, size-7, last)
			found = specials(first) | specials(last)
		case size >= 4:
			first, last := mem.Load32(from, 0), mem.Load32(from, size-4)
			mem.Store32(to, 1, first)
			mem.Store32(to, size-3, last)
			found = specials(uint64(first) | uint64(last)<<32)
		case size > 0:
			w := uint32(s[0]) | uint32(mem.Load8(from, size/2))<<8 | uint32(s[size-1])<<16
			mem.Store32(to, 1, w)
			found = specials(uint64(w)) & 0xFFFFFF
		}
		if found&0x8080808080808080 == 0 {
			mem.Store8(to, 0, '"')
			mem.Store8(to, size+1, '"')
			return n + size + 2
		}
	}
	if int64(len(s))*simd.MaxEscape > int64(e.Limit-n) {
		return e.writeByte(e.rest(e.writeByte(n, '"'), s), '"')
	}
	mem.Store8(e.Base, n, '"')
	read, written := simd.Escape(mem.Add(e.Base, n+1), mem.StringData(s), len(s), e.escapes)
	n += written + 1
	if read < len(s) {
		return e.writeByte(e.rest(n, s[read:]), '"')
	}
	mem.Store8(e.Base, n, '"')
	return n + 1
}

// specials sets the high bit of some byte if any of w is one that a style escapes, or is not ASCII.
func specials(w uint64) uint64 {
	const ones = 0x0101010101010101
	quoteOrAmpersand, angle := (w|0x04*ones)^'&'*ones, (w|0x02*ones)^'>'*ones
	return (quoteOrAmpersand - ones) | (angle - ones) | ((w ^ '\\'*ones) - ones) | (w - ' '*ones)
}

// maxPiece bounds the room that is made for the worst case of a string.
const maxPiece = 4 << 10

// escape writes s up to the first byte at which escapes stops, and returns the rest.
func (e *Encoder) escape(n int, s string, escapes *simd.Escapes) (_ int, rest string) {
	for s != "" {
		size := min(len(s), maxPiece)
		e.Reserve(n, size*simd.MaxEscape)
		read, written := simd.Escape(mem.Add(e.Base, n), mem.StringData(s), size, escapes)
		if n, s = n+written, s[read:]; read < size {
			break
		}
	}
	return n, s
}

// rest writes the rest of a string that is long, or the first that is not ASCII.
func (e *Encoder) rest(n int, s string) int {
	if n, s = e.escape(n, s, e.escapes); s != "" {
		e.escapes, e.firstHigh = e.style.text, n
		n, _ = e.escape(n, s, e.escapes)
	}
	return n
}

// raw writes JSON that is already encoded, with the escapes that the style adds.
func (e *Encoder) raw(start int, s string) int {
	if len(s) <= maxPiece {
		escapes := asciiOnly
		if e.style.html {
			escapes = htmlASCII
		}
		if end, rest := e.escape(start, s, escapes); rest == "" {
			return end
		}
	}
	n := start
	found := simd.CheckUTF8(s)
	if found != 0 && (e.style.html || dialect.SeparatorsAlwaysEscaped) {
		s = separatorEscaper.Replace(s)
	}
	if e.style.html {
		n, _ = e.escape(n, s, htmlEscapes)
	} else {
		n = e.Write(n, s)
	}
	if found != 0 {
		e.verbatim = append(e.verbatim, span{start, n})
	}
	return n
}

// AppendHTMLEscaped appends src with <, >, &, U+2028 and U+2029 escaped.
func AppendHTMLEscaped(dst, src []byte) []byte {
	e := Get()
	e.style = htmlStyle
	n := e.raw(0, mem.StringOf(src))
	dst = append(dst, e.Bytes[:n]...)
	e.verbatim, e.trusted = nil, 0
	e.Release()
	return dst
}
