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
)

func newStyle(html string) *style {
	ascii, text := scan.NewEscapes(html)
	return &style{html: html != "", ascii: ascii, text: text}
}

func encodeString(e *Encoder, _ *plan, p mem.Pointer, n int) int { return e.Quote(*(*string)(p), n) }

// Quote writes s as a JSON string, but leaves its UTF-8 to [Encoder.repair]. It
// needs no room to have been made.
func (e *Encoder) Quote(s string, n int) int {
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

// Content is [Encoder.Quote] without the quotes, which generated code joins to its
// fixed text. Unless s is empty, it ends within the Encoder's limit.
func (e *Encoder) Content(s string, n int) int {
	if int64(len(s))*simd.MaxEscape > int64(e.Limit-n) {
		return e.rest(n, s)
	}
	read, written := simd.Escape(mem.Add(e.Base, n), mem.StringData(s), len(s), e.escapes)
	if read < len(s) {
		return e.rest(n+written, s[read:])
	}
	return n + written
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
	if isShortAndPlain(s) {
		return e.Write(start, s)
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

// isShortAndPlain reports whether raw JSON has nothing to escape, and is too short to repay a kernel.
func isShortAndPlain(s string) bool {
	const most = 24
	if len(s) > most {
		return false
	}
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || c == '<' || c == '>' || c == '&' {
			return false
		}
	}
	return true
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
