package encode

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// shortText is the longest string that is copied in words, which shows on the way whether it is ASCII.
const shortText = 32

// Text writes a string that must be UTF-8.
func (e *Encoder) Text(n int, s string, tag Tag) int { return e.text(n, s, tag, wire.Continues) }

// RawText writes a string that is not checked.
func (e *Encoder) RawText(n int, s string, tag Tag) int { return e.text(n, s, tag, 0) }

// Bytes writes bytes.
func (e *Encoder) Bytes(n int, b []byte, tag Tag) int { return e.text(n, mem.StringOf(b), tag, 0) }

// text writes s, and has it checked if it has any of the bits of suspect, which is set in each byte or none.
func (e *Encoder) text(n int, s string, tag Tag, suspect uint64) int {
	size, src := len(s), mem.StringData(s)
	if size > shortText || n > e.limit {
		return e.longText(n, s, tag, suspect)
	}
	n += size
	dst := mem.Add(e.end, -n)
	var all uint64
	switch {
	case size > 16:
		a, b, c, d := mem.Load64(src, 0), mem.Load64(src, 8), mem.Load64(src, size-16), mem.Load64(src, size-8)
		mem.Store64(dst, 0, a)
		mem.Store64(dst, 8, b)
		mem.Store64(dst, size-16, c)
		mem.Store64(dst, size-8, d)
		all = a | b | c | d
	case size >= 8:
		a, b := mem.Load64(src, 0), mem.Load64(src, size-8)
		mem.Store64(dst, 0, a)
		mem.Store64(dst, size-8, b)
		all = a | b
	case size >= 4:
		a, b := mem.Load32(src, 0), mem.Load32(src, size-4)
		mem.Store32(dst, 0, a)
		mem.Store32(dst, size-4, b)
		all = uint64(a | b)
	case size > 0:
		a, b, c := mem.Load8(src, 0), mem.Load8(src, size>>1), mem.Load8(src, size-1)
		mem.Store8(dst, 0, a)
		mem.Store8(dst, size>>1, b)
		mem.Store8(dst, size-1, c)
		all = uint64(a | b | c)
	}
	mem.Store8(dst, -1, byte(size))
	mem.Store64(dst, -9, uint64(tag))
	if all&suspect != 0 {
		e.checkLater(n, size)
	}
	return n + 1 + int(byte(tag))
}

func (e *Encoder) longText(n int, s string, tag Tag, suspect uint64) int {
	e.reserve(n, len(s))
	n += len(s)
	copy(mem.Bytes(e.end, -n, len(s)), s)
	end := e.Varint(n, uint64(len(s)), tag)
	if suspect != 0 {
		e.checkLater(n, len(s))
	}
	return end
}

// checkLater notes the string of size bytes that the first n bytes of output start with.
func (e *Encoder) checkLater(n, size int) {
	e.unchecked[e.uncheckedCount] = span{n, n - size}
	if e.uncheckedCount++; e.uncheckedCount == len(e.unchecked) {
		e.checkText()
	}
}

// Raw writes fields that are already encoded.
func (e *Encoder) Raw(n int, b []byte) int {
	e.reserve(n, len(b))
	return n + copy(mem.Bytes(e.end, -n-len(b), len(b)), b)
}

// suspectBits returns the argument of text for the strings of f.
func (f *Field) suspectBits() uint64 {
	if f.kind == layout.Text {
		return wire.Continues
	}
	return 0
}
