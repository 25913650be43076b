package encode

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/simd"
)

// style is how strings are escaped.
type style struct {
	html bool
	// ascii stops at the first high byte, and text passes those.
	ascii, text *simd.Escapes
	// raw is for JSON that is already encoded. It stops where U+2028 or U+2029
	// may start, and is nil if nothing is to be escaped.
	raw *simd.Escapes
}

var plainStyle, htmlStyle = newStyle(""), newStyle("<>&")

// separatorLead is the first byte of U+2028 and U+2029.
const separatorLead = 0xE2

func newStyle(html string) *style {
	s := &style{
		html:  html != "",
		ascii: simd.NewEscapes(simd.Span{First: utf8.RuneSelf, Last: ' ' - 1}, '\\', `"`+html, escapeByte),
		text:  simd.NewEscapes(simd.Span{First: 0, Last: ' ' - 1}, '\\', `"`+html, escapeByte),
	}
	if s.html || dialect.SeparatorsAlwaysEscaped {
		s.raw = simd.NewEscapes(simd.Span{First: separatorLead, Last: separatorLead}, separatorLead, html, escapeByte)
	}
	return s
}

func escapeByte(b byte) string {
	if i := strings.IndexByte("\"\\\b\f\n\r\t", b); i >= 0 {
		return `\` + `"\bfnrt`[i:i+1]
	}
	if b >= utf8.RuneSelf {
		return ""
	}
	return fmt.Sprintf(`\u%04x`, b)
}

func encodeString(e *Encoder, _ *plan, p mem.Pointer, n int) int { return e.quote(*(*string)(p), n) }

// quote writes s as a JSON string. It needs no room to have been made.
func (e *Encoder) quote(s string, n int) int {
	if int64(len(s))*simd.MaxEscape > int64(e.limit-n) {
		return e.quoteRest(e.writeByte(n, '"'), s)
	}
	mem.Store8(e.base, n, '"')
	read, written := simd.Escape(mem.Add(e.base, n+1), mem.StringData(s), len(s), e.style.ascii)
	n += written + 1
	if read < len(s) {
		return e.quoteRest(n, s[read:])
	}
	mem.Store8(e.base, n, '"')
	return n + 1
}

// maxPiece bounds the room that is made for the worst case of a string.
const maxPiece = 4 << 10

// escape runs the kernel once, and returns the new length and what is left of s.
func (e *Encoder) escape(n int, s string, escapes *simd.Escapes) (int, string) {
	e.reserve(n, len(s)*simd.MaxEscape)
	read, written := simd.Escape(mem.Add(e.base, n), mem.StringData(s), len(s), escapes)
	return n + written, s[read:]
}

// quoteRest writes the rest of a string, which may be long or not ASCII, and its closing quote.
func (e *Encoder) quoteRest(n int, s string) int {
	for s != "" {
		piece := s
		if len(s) > maxPiece {
			piece = s[:maxPiece-simd.CutRune(s[:maxPiece])]
		}
		s = s[len(piece):]
		if simd.CheckUTF8(piece) == 0 {
			n, _ = e.escape(n, piece, e.style.text)
			continue
		}
		for n, piece = e.escape(n, piece, e.style.ascii); piece != ""; n, piece = e.escape(n, piece, e.style.ascii) {
			n, piece = e.highRunes(n, piece)
		}
	}
	return e.writeByte(n, '"')
}

// highRunes writes the runes at the start of s that are not ASCII. Room must have been made.
func (e *Encoder) highRunes(n int, s string) (int, string) {
	for s != "" && s[0] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(s)
		text := s[:size]
		switch {
		case r == '\u2028':
			text = `\u2028`
		case r == '\u2029':
			text = `\u2029`
		case size == 1 && dialect.RawReplacement:
			text = "\ufffd"
		case size == 1:
			text = `\ufffd`
		}
		n, s = n+copy(e.buffer.Bytes[n:], text), s[size:]
	}
	return n, s
}

// raw writes JSON that is already encoded, with the escapes that the style adds.
func (e *Encoder) raw(n int, s string) int {
	if e.style.raw == nil {
		return e.write(n, mem.BytesOf(s))
	}
	for s != "" {
		piece := s[:min(len(s), maxPiece)]
		var rest string
		n, rest = e.escape(n, piece, e.style.raw)
		switch s = s[len(piece)-len(rest):]; {
		case rest == "":
		case strings.HasPrefix(s, "\u2028") || strings.HasPrefix(s, "\u2029"):
			n, _ = e.highRunes(n, s[:len("\u2028")])
			s = s[len("\u2028"):]
		default:
			n, s = e.writeByte(n, separatorLead), s[1:]
		}
	}
	return n
}

// AppendHTMLEscaped appends src with <, >, &, U+2028 and U+2029 escaped.
func AppendHTMLEscaped(dst, src []byte) []byte {
	e := Get()
	e.style = htmlStyle
	n := e.raw(0, mem.StringOf(src))
	dst = append(dst, e.buffer.Bytes[:n]...)
	e.Release()
	return dst
}
