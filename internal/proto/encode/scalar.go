package encode

import (
	"math/bits"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/wire"
)

// Tag writes a tag.
func (e *Encoder) Tag(n int, tag Tag) int {
	mem.Store64(e.end, -8-n, uint64(tag))
	return n + int(byte(tag))
}

// Byte writes one byte.
func (e *Encoder) Byte(n int, b byte) int {
	mem.Store8(e.end, -1-n, b)
	return n + 1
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

// varintShapes holds, for each count of significant bits up to 56, the bits that
// continue a varint that ends a word.
var varintShapes = func() (shapes [65]struct {
	continues   uint64
	shift, size uint8
}) {
	for length := range shapes {
		size := max(1, (length+6)/7)
		shapes[length].size = uint8(size)
		if size <= 8 {
			shapes[length].shift = uint8(64 - 8*size)
			shapes[length].continues = wire.Continues << (64 - 8*size) &^ (1 << 63)
		}
	}
	return shapes
}()

// shortVarint writes v < 1<<56.
func shortVarint(end mem.Pointer, n int, v uint64) int {
	shape := &varintShapes[bits.Len64(v|1)]
	mem.Store64(end, -8-n, wire.Scatter(v)<<(shape.shift&63)|shape.continues)
	return n + int(shape.size)
}

// longVarint writes v >= 1<<56.
func longVarint(end mem.Pointer, n int, v uint64) int {
	tenth := int(v >> 63)
	mem.Store8(end, -1-n, 1)
	n += 9 + tenth
	mem.Store8(end, 8-n, byte(v>>56))
	mem.Store64(end, -n, wire.Scatter(v&(1<<56-1))|wire.Continues)
	return n
}

// Varint writes a field that is one varint. It counts as a number for [MaxRun].
func (e *Encoder) Varint(n int, v uint64, tag Tag) int {
	switch {
	case v < 1<<7:
		n = e.Byte(n, byte(v))
	case v < 1<<14:
		mem.Store16(e.end, -2-n, uint16(v+v&0x3F80)|0x80)
		n += 2
	case v < 1<<56:
		n = shortVarint(e.end, n, v)
	default:
		n = longVarint(e.end, n, v)
	}
	return e.Tag(n, tag)
}
