package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// Tag writes a tag.
func (e *Encoder) Tag(n int, tag Tag) int {
	mem.Store64(e.end, -8-n, uint64(tag))
	return n + int(byte(tag))
}

// Bool writes a bool.
func (e *Encoder) Bool(n int, v bool) int {
	*mem.At[bool](e.end, -1-n) = v
	return n + 1
}

// Fixed32 writes four bytes.
func (e *Encoder) Fixed32(n int, v uint32) int {
	mem.Store32(e.end, -4-n, v)
	return n + 4
}

// Fixed64 writes eight bytes.
func (e *Encoder) Fixed64(n int, v uint64) int {
	mem.Store64(e.end, -8-n, v)
	return n + 8
}

// Small writes a field whose value, or whose length, is the one byte b.
func (e *Encoder) Small(n int, b byte, tag Tag) int {
	mem.Store64(e.end, -8-n, uint64(tag)>>8|uint64(b)<<56)
	return n + 1 + int(byte(tag))
}

// medium is [Encoder.Small] for a value or a length of two bytes.
func (e *Encoder) medium(n, v int, tag Tag) int {
	mem.Store64(e.end, -8-n, uint64(tag)>>16|uint64(v+v&0x3F80|0x80)<<48)
	return n + 2 + int(byte(tag))
}

// Varint writes a field that is one varint. It counts as a number for [MaxRun].
func (e *Encoder) Varint(n int, v uint64, tag Tag) int {
	end := e.end
	switch {
	case v < 1<<7:
		return e.Small(n, byte(v), tag)
	case v < 1<<14:
		return e.medium(n, int(v), tag)
	case v < 1<<56:
		n = simd.PutShortVarint(end, n, v)
	default:
		n = simd.PutLongVarint(end, n, v)
	}
	mem.Store64(end, -8-n, uint64(tag))
	return n + int(byte(tag))
}

// IsSmall reports whether [Encoder.Small] can write the header of the field whose
// value is the output from start on.
func (e *Encoder) IsSmall(n, start int) bool { return n-start < 0x80 && n <= e.limit }

// Header writes the length and the tag of the field whose value is the output from start on.
func (e *Encoder) Header(n, start int, tag Tag) int {
	e.Reserve(n)
	if uint(n-start-1<<7) < 1<<14-1<<7 {
		return e.medium(n, n-start, tag)
	}
	return e.Varint(n, uint64(n-start), tag)
}
