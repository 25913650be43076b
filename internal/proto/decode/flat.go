package decode

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// Many a small message is flat: it has only single numbers and strings. Those need no pooled
// state, which would cost as much as they do. So a call takes them first, and gets a
// Decoder only if it comes to something else. That goes on from there.

// maxFlatInput is about the size from which the cost of a Decoder no longer shows. Any string in it may share a block.
const maxFlatInput = slab.MaxShared

// flatStart is what a call has done before it has a Decoder.
type flatStart struct {
	at     int // the next field
	window slab.Window
}

// decode merges fields of b into the message at p, up to the first that is not flat or is in error.
func (s *flatStart) decode(pl *Plan, p mem.Pointer, b []byte) {
	var cells slab.Blocks
	for i := 0; i+1 < len(b); s.at = i {
		tag := uint64(b[i])
		if i++; tag >= 0x80 {
			tag, i = tag&0x7F|uint64(b[i])<<7, i+1
		}
		// A tag of three bytes or more has set bit 14.
		if tag >= 1<<14 || tag>>3 >= uint64(len(pl.byNumber)) || i == len(b) {
			return
		}
		f := pl.byNumber[tag>>3]
		if f == nil || f.tag != tag || !f.isFlat {
			return
		}
		v, n := uint64(b[i]), 1
		switch {
		case f.op == layout.Fixed64:
			v, n = protowire.ConsumeFixed64(b[i:])
		case f.op == layout.Fixed32:
			var half uint32
			half, n = protowire.ConsumeFixed32(b[i:])
			v = uint64(half)
		case v >= 0x80:
			v, n = protowire.ConsumeVarint(b[i:])
		}
		if i += n; n < 0 || f.op >= layout.Text && v > uint64(len(b)-i) {
			return
		}
		q := mem.Add(p, f.offset)
		if f.placed {
			q = f.placeFlat(p, &cells)
		}
		switch f.op {
		case layout.Varint64, layout.Fixed64:
			*(*uint64)(q) = v
		case layout.Int32, layout.Uint32, layout.Fixed32:
			*(*uint32)(q) = uint32(v)
		case layout.Bool, layout.Sint32, layout.Sint64:
			storeVarint(f.op, q, v)
		default:
			from, own := i, ""
			if i += int(v); v > 0 {
				if f.op == layout.Text && !isShortASCII(b, from, i) && simd.CheckUTF8(mem.StringOf(b[from:i]))&simd.Invalid != 0 {
					return
				}
				if s.window.End == 0 {
					s.window.Open(b, from)
				}
				own = s.window.Cut(from, i)
			}
			switch {
			case f.op != layout.Bytes:
				*(*string)(q) = own
			case v > 0:
				*(*[]byte)(q) = mem.BytesOf(own)
			default:
				*(*[]byte)(q) = emptyBytes(f.storage == layout.Implicit)
			}
		}
	}
}

// isShortASCII reports whether b[from:to] is ASCII. It may say no wrongly.
func isShortASCII(b []byte, from, to int) bool {
	if to < 8 {
		return false
	}
	all := mem.Load64(mem.Data(b), to-8) >> (max(8-(to-from), 0) * 8 & 63)
	for ; from+8 < to; from += 8 {
		all |= mem.Load64(mem.Data(b), from)
	}
	return all&wire.Continues == 0
}

// placeFlat is [Decoder.place] for a flat field.
func (f *Field) placeFlat(p mem.Pointer, cells *slab.Blocks) mem.Pointer {
	if f.storage != layout.Pointer {
		f.present.Set(p)
	}
	if f.storage == layout.Flagged {
		return mem.Add(p, f.offset)
	}
	cell := mem.At[mem.Pointer](p, f.offset)
	switch {
	case *cell != nil:
	case f.kind.IsString():
		*cell = mem.Pointer(new(string))
	default:
		*cell = cells.Take(f.kind.Size())
	}
	return *cell
}
