package decode

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/kernel/word"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// Peek returns the two bytes at i as a little-endian word, or 0 unless both are before end.
func (d *Decoder) Peek(i, end int) uint16 {
	if i+1 < end {
		return mem.Load16(d.base, i)
	}
	return 0
}

// Varint reads the varint at i.
func (d *Decoder) Varint(i int) (v uint64, next int) {
	if i+10 <= d.size {
		w := mem.Load64(d.base, i)
		if w&0x8080 == 0x80 {
			return w&0x7F | w>>1&0x3F80, i + 2
		}
		if ends := ^w & wire.Continues; ends != 0 {
			return simd.Gather(w & (ends ^ (ends - 1))), i + word.TrailingZeros(ends)>>3 + 1
		}
		if rest := uint64(mem.Load16(d.base, i+8)); rest&0x80 == 0 {
			return simd.Gather(w) | rest&0x7F<<56, i + 9
		} else if rest < 0x200 {
			return simd.Gather(w) | rest&0x7F<<56 | rest>>8<<63, i + 10
		}
		return 0, failed
	}
	if left := d.size - i; left < 8 && left > 0 && d.size >= 8 {
		w := mem.Load64(d.base, d.size-8) >> (uint(8-left) * 8 & 63)
		ends := ^w & wire.Continues
		if next = i + word.TrailingZeros(ends)>>3 + 1; next > d.size {
			return 0, failed
		}
		return simd.Gather(w & (ends ^ (ends - 1))), next
	}
	v, n := protowire.ConsumeVarint(mem.Bytes(d.base, i, d.size-i))
	if n < 0 {
		return 0, failed
	}
	return v, i + n
}

// storeVarint puts v at p as a number of the given kind.
func storeVarint(kind layout.Kind, p mem.Pointer, v uint64) {
	if kind == layout.Bool {
		*(*bool)(p) = v != 0
	} else {
		kind.Form().StoreVarint(p, v)
	}
}

// Fixed32 reads the four bytes at i.
func (d *Decoder) Fixed32(i int) (v uint32, next int) {
	if i+4 > d.size {
		return 0, failed
	}
	return mem.Load32(d.base, i), i + 4
}

// Fixed64 reads the eight bytes at i.
func (d *Decoder) Fixed64(i int) (v uint64, next int) {
	if i+8 > d.size {
		return 0, failed
	}
	return mem.Load64(d.base, i), i + 8
}

// The numbers and strings that a field points to come from these slabs.

// NumberCells returns the slab for numbers.
func (d *Decoder) NumberCells() *slab.Slab { return d.words }

// BoolCells returns the slab for bools.
func (d *Decoder) BoolCells() *slab.Slab { return d.bools }

// StringCells returns the slab for strings.
func (d *Decoder) StringCells() *slab.Slab { return d.strings }

// span reads the length at i, and returns the bounds of the value. to is failed if
// the value would overrun the input.
func (d *Decoder) span(i int) (from, to int) {
	n, from := d.Varint(i)
	if from > d.size || n > uint64(d.size-from) {
		return from, failed
	}
	return from, from + int(n)
}
