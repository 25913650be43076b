package encode

import (
	"golang.org/x/sys/cpu"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// List writes the list at p as the field f, which is neither packed nor of messages.
func (e *Encoder) List(n int, f *Field, p mem.Pointer) int {
	for k := (*mem.Slice)(p).Len - 1; k >= 0; k-- {
		switch f.kind {
		case layout.Text, layout.RawText:
			n = e.Text(n, (*(*[]string)(p))[k], f.tag, f.check)
		case layout.Bytes:
			n = e.Text(n, mem.StringOf((*(*[][]byte)(p))[k]), f.tag, Unchecked)
		case layout.Group:
			n = e.Group(n, f, (*(*[]mem.Pointer)(p))[k])
		case layout.Fixed32:
			e.Reserve(n)
			n = e.Tag(e.Fixed32(n, (*(*[]uint32)(p))[k]), f.tag)
		case layout.Fixed64:
			e.Reserve(n)
			n = e.Tag(e.Fixed64(n, (*(*[]uint64)(p))[k]), f.tag)
		default:
			e.Reserve(n)
			n = e.Varint(n, varintAt(f.kind, mem.Add((*mem.Slice)(p).Data, k*f.kind.Size())), f.tag)
		}
	}
	return n
}

// Packed writes the list at p, which is not empty, as the packed field f.
func (e *Encoder) Packed(n int, f *Field, p mem.Pointer) int {
	start, list, size := n, (*mem.Slice)(p), f.kind.Size()
	if f.kind >= layout.Bool { // these are in memory as they are on the wire
		values := mem.Bytes(list.Data, 0, list.Len*size)
		if !cpu.IsBigEndian {
			return e.Text(n, mem.StringOf(values), f.tag, Unchecked)
		}
		n = e.copyIn(n, values)
		wire.SwapOnBigEndian(mem.Bytes(e.end, -n, len(values)), size)
		return e.Header(n, start, f.tag)
	}
	const batch = 256 // bounds the room that is made for the worst case
	for left := list.Len; left > 0; {
		count := min(left, batch)
		left -= count
		e.reserve(n, count*simd.MaxVarint)
		n += simd.PackVarints(mem.Add(e.end, -n), mem.Add(list.Data, left*size), count, f.kind.Form())
	}
	if e.IsSmall(n, start) {
		return e.Small(n, byte(n-start), f.tag)
	}
	return e.Header(n, start, f.tag)
}
