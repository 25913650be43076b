package encode

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// List writes the list at p as the field f, which is neither packed nor of messages.
func (e *Encoder) List(n int, f *Field, p mem.Pointer) int {
	for k := (*mem.Slice)(p).Len - 1; k >= 0; k-- {
		switch f.kind {
		case layout.Text:
			n = e.Text(n, (*(*[]string)(p))[k], f.tag)
		case layout.RawText:
			n = e.RawText(n, (*(*[]string)(p))[k], f.tag)
		case layout.Bytes:
			n = e.Bytes(n, (*(*[][]byte)(p))[k], f.tag)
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
	start := n
	switch f.kind {
	case layout.Int32, layout.Sint32:
		n = pack(e, n, *(*[]int32)(p), f.kind == layout.Sint32)
	case layout.Uint32:
		n = pack(e, n, *(*[]uint32)(p), false)
	case layout.Varint64, layout.Sint64:
		n = pack(e, n, *(*[]int64)(p), f.kind == layout.Sint64)
	default: // these are in memory as they are on the wire
		list := (*mem.Slice)(p)
		n = e.Raw(n, mem.Bytes(list.Data, 0, list.Len*f.kind.Size()))
		wire.SwapOnBigEndian(mem.Bytes(e.end, -n, n-start), f.kind.Size())
	}
	return e.Varint(n, uint64(n-start), f.tag)
}

func pack[T int32 | uint32 | int64](e *Encoder, n int, list []T, zigzag bool) int {
	const batch, maxVarint = 256, 10 // bounds the room that is made for the worst case
	for len(list) > 0 {
		part := list[max(0, len(list)-batch):]
		list = list[:len(list)-len(part)]
		e.reserve(n, len(part)*maxVarint)
		end := e.end
		for k := len(part) - 1; k >= 0; k-- {
			v := uint64(part[k])
			if zigzag {
				v = wire.Zigzag(int64(v))
			}
			if v < 1<<56 {
				n = shortVarint(end, n, v)
			} else {
				n = longVarint(end, n, v)
			}
		}
	}
	return n
}
