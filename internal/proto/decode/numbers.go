package decode

import (
	"math/bits"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
	"github.com/taut/taut/internal/word"
)

// Numbers appends a run of numbers that are not packed to the list f of the message at p.
func (d *Decoder) Numbers(f *Field, p mem.Pointer, i, end int) int {
	n, stop := 0, i
	for ; ; stop += f.tagLen {
		if n++; f.kind >= layout.Fixed32 {
			stop += f.elemSize
		} else {
			_, stop = d.Varint(stop)
		}
		if !d.repeatsAt(f, stop, end) {
			break
		}
	}
	if stop > end {
		return failed
	}
	first := d.extendNumbers(mem.At[mem.Slice](p, f.offset), n, f.elemSize)
	for k := range n {
		switch q := mem.Add(first, k*f.elemSize); f.kind {
		case layout.Fixed32:
			*(*uint32)(q), i = d.Fixed32(i)
		case layout.Fixed64:
			*(*uint64)(q), i = d.Fixed64(i)
		default:
			var v uint64
			v, i = d.Varint(i)
			storeVarint(f.kind, q, v)
		}
		i += f.tagLen
	}
	return stop
}

// Packed appends packed numbers to the list f of the message at p.
func (d *Decoder) Packed(f *Field, p mem.Pointer, i, end int) int {
	from, to := d.span(i)
	if to > end || to == from {
		return to
	}
	list := mem.At[mem.Slice](p, f.offset)
	if f.kind >= layout.Fixed32 {
		if (to-from)&(f.elemSize-1) != 0 {
			return failed
		}
		d.packedFixed(list, mem.Bytes(d.base, from, to-from), f.elemSize)
		return to
	}
	if mem.Load8(d.base, to-1) >= 0x80 {
		return failed
	}
	first := d.extendNumbers(list, d.countVarints(from, to), f.elemSize)
	switch f.kind {
	case layout.Int32, layout.Uint32, layout.Sint32:
		return unpack[uint32](d, f.kind, first, from, to)
	case layout.Varint64, layout.Sint64:
		return unpack[uint64](d, f.kind, first, from, to)
	}
	for k := 0; from < to; k++ {
		v := uint64(mem.Load8(d.base, from))
		if from++; v >= 0x80 {
			v, from = d.Varint(from - 1)
		}
		*mem.At[bool](first, k) = v != 0
	}
	return from
}

func (d *Decoder) packedFixed(list *mem.Slice, packed []byte, elemSize int) {
	n := len(packed) / elemSize
	var elements []byte
	if list.Cap == 0 && len(packed) >= large && !d.isArena {
		elements = make([]byte, len(packed))
		copy(elements, packed) // next to make, this spares zeroing
		d.slabs.Charge(len(packed))
		*list = mem.Slice{Data: mem.Data(elements), Len: n, Cap: n}
	} else {
		elements = mem.Bytes(d.extendNumbers(list, n, elemSize), 0, len(packed))
		copy(elements, packed)
	}
	wire.SwapOnBigEndian(elements, elemSize)
}

func (d *Decoder) countVarints(i, end int) int {
	n := end - i
	for ; i+32 <= end; i += 32 {
		n -= bits.OnesCount64(mem.Load64(d.base, i)&wire.Continues | mem.Load64(d.base, i+8)&wire.Continues>>1 |
			mem.Load64(d.base, i+16)&wire.Continues>>2 | mem.Load64(d.base, i+24)&wire.Continues>>3)
	}
	for ; i < end; i++ {
		n -= int(mem.Load8(d.base, i) >> 7)
	}
	return n
}

// varintBlock is how many bytes unpack finds the ends of varints in at once.
const varintBlock = 64

// unpack decodes the varints from i to end, the last of which is whole, into the elements from first on.
func unpack[T uint32 | uint64](d *Decoder, kind layout.Kind, first mem.Pointer, i, end int) int {
	size, at := kind.Size(), 0
	var zigzag T
	if kind >= layout.Sint32 {
		zigzag = 1
	}
	// With the ends in a bitmap, no varint waits for the length of the one before it.
	for i+varintBlock <= end && i+varintBlock+8 <= d.size {
		var ends uint64
		block := mem.Add(d.base, i)
		for k := 0; k < varintBlock; k += 8 {
			ends = ends>>8 | (^mem.Load64(block, k)&wire.Continues*0x0002040810204081)&(0xFF<<56)
		}
		if ends == 0 {
			return failed
		}
		start := 0
		for ; ends != 0; ends &= ends - 1 {
			next := word.TrailingZeros(ends) + 1
			var v uint64
			if next-start <= 8 {
				v = wire.Gather(mem.Load64(block, start) & lowBytes[(next-start)&15])
			} else if v, start = d.Varint(i + start); start > end {
				return failed
			}
			*mem.At[T](first, at) = T(v)>>(zigzag&1) ^ -(T(v) & zigzag)
			start, at = next, at+size
		}
		i += start
	}
	for ; i < end; at += size {
		v := uint64(mem.Load8(d.base, i))
		if i++; v >= 0x80 {
			v, i = d.Varint(i - 1)
		}
		*mem.At[T](first, at) = T(v)>>(zigzag&1) ^ -(T(v) & zigzag)
	}
	return i
}

// lowBytes holds masks of as many bytes as their index.
var lowBytes = [16]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}
