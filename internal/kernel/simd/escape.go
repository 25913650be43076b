package simd

import "github.com/taut/taut/internal/kernel/mem"

// EscapePadding is the room that [Escape] needs beyond the longest output of its input.
const EscapePadding = 32

// MaxEscape is the most that [Escape] writes for one byte.
const MaxEscape = 6

// Escapes tells [Escape] which bytes to replace. The assembly knows its layout.
type Escapes struct {
	// A byte b is marked if b+bias <= limit, if it equals single, or if it
	// equals byNibble[b%16]. Each row is repeated to fill a vector.
	bias, limit, single, byNibble [32]byte
	// replacements has the text for each marked byte, with its length in the
	// top byte. It is zero for a byte at which to stop.
	replacements [256]uint64
	marked       [256]byte
}

// Span is a range of bytes that wraps around from 0xFF to 0.
type Span struct{ First, Last byte }

// NewEscapes marks the bytes of span, single, and those of ascii, which must
// differ in their low four bits. replace returns the text for a marked byte, or
// nothing to make Escape stop there.
func NewEscapes(span Span, single byte, ascii string, replace func(byte) string) *Escapes {
	e := new(Escapes)
	for i := range e.bias {
		e.bias[i], e.limit[i], e.single[i] = -span.First, span.Last-span.First, single
		e.byNibble[i] = ^byte(i) // matches no byte
	}
	for _, b := range []byte(ascii) {
		e.byNibble[b%16], e.byNibble[16+b%16] = b, b
	}
	for i := range e.marked {
		if b := byte(i); b+e.bias[0] <= e.limit[0] || b == single || b == e.byNibble[b%16] {
			var text [8]byte
			text[7] = byte(copy(text[:MaxEscape], replace(b)))
			e.marked[b], e.replacements[b] = 1, mem.Load64(mem.Pointer(&text), 0)
		}
	}
	return e
}

// Escape copies the n bytes at src to dst and replaces those that e marks, up to
// the first marked byte that has no replacement. dst needs room for
// n*MaxEscape+EscapePadding bytes.
func Escape(dst, src mem.Pointer, n int, e *Escapes) (read, written int) {
	if mem.Checked {
		mem.Check(dst, 0, n*MaxEscape+EscapePadding)
		mem.Check(src, 0, n)
	}
	return escape(dst, src, n, e)
}

func escapeGo(dst, src mem.Pointer, n int, e *Escapes) (read, written int) {
	for read < n {
		if n-read >= 8 {
			w, m := mem.Load64(src, read), &e.marked
			if m[byte(w)]|m[byte(w>>8)]|m[byte(w>>16)]|m[byte(w>>24)]|
				m[byte(w>>32)]|m[byte(w>>40)]|m[byte(w>>48)]|m[w>>56] == 0 {
				mem.Store64(dst, written, w)
				read, written = read+8, written+8
				continue
			}
		}
		for stop := min(read+8, n); read < stop; read++ {
			b := mem.Load8(src, read)
			if e.marked[b] == 0 {
				mem.Store8(dst, written, b)
				written++
				continue
			}
			text := e.replacements[b]
			if text == 0 {
				return read, written
			}
			mem.Store64(dst, written, text)
			written += int(text >> 56)
		}
	}
	return read, written
}
