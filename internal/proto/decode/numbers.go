package decode

import (
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// Numbers and bytes have slabs apart. So a misused arena, whose input lies in its own bytes,
// never changes that between counting numbers and storing them.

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
	first := d.extend(f, mem.At[mem.Slice](p, f.offset), n)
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
	from, to := i+1, i+1+int(mem.Load8(d.base, i))
	if to-from >= 0x80 {
		from, to = d.span(i)
	}
	if to > end || to == from {
		return to
	}
	list := mem.At[mem.Slice](p, f.offset)
	list.Cap = list.Len // as in protobuf-go, a packed run leaves the target's spare capacity alone
	if f.kind >= layout.Fixed32 {
		if (to-from)&(f.elemSize-1) != 0 {
			return failed
		}
		d.packedFixed(f, list, mem.Bytes(d.base, from, to-from))
		return to
	}
	if mem.Load8(d.base, to-1) >= 0x80 {
		return failed
	}
	first := d.extend(f, list, d.countVarints(from, to))
	at := 0
	if f.kind != layout.Bool && to-from >= simd.BlockSize {
		var read int
		read, at = simd.UnpackVarints(first, mem.Add(d.base, from), min(to, d.size-8)-from, f.kind.Form())
		from += read
	}
	for ; f.kind == layout.Bool && from+8 <= to && mem.Load64(d.base, from)&^0x0101010101010101 == 0; from += 8 {
		mem.Store64(first, at, mem.Load64(d.base, from))
		at += 8
	}
	for ; from < to; at += f.elemSize {
		v := uint64(mem.Load8(d.base, from))
		if from++; v >= 0x80 {
			v, from = d.Varint(from - 1)
		}
		storeVarint(f.kind, mem.Add(first, at), v)
	}
	return from
}

func (d *Decoder) packedFixed(f *Field, list *mem.Slice, packed []byte) {
	n := len(packed) / f.elemSize
	var elements []byte
	if list.Cap == 0 && len(packed) > slab.MaxShared && !d.slabs.IsArena() {
		elements = make([]byte, len(packed))
		copy(elements, packed) // next to make, this spares zeroing
		*list = mem.Slice{Data: mem.Data(elements), Len: n, Cap: n}
	} else {
		elements = mem.Bytes(d.extend(f, list, n), 0, len(packed))
		copy(elements, packed)
	}
	wire.SwapOnBigEndian(elements, f.elemSize)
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
