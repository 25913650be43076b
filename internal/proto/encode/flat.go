package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/layout"
)

// A message is flat if all that is set in it are single numbers and strings. Such a one has no
// length to find out, so it is written forwards, with no pooled state.

// FlatFunc serves a call on the message at p, as [deliver] says. It returns nil to leave that to an Encoder.
type FlatFunc = func(pl *Plan, dst []byte, p mem.Pointer, isNew bool) []byte

const (
	// maxFlatFields is the size of type from which few messages are both flat and small.
	maxFlatFields = 8
	// flatRoom is the size of the buffer on the stack, which has to be zeroed for each call.
	flatRoom = 96
)

// flatStep says how to write one field of a flat message. With opUnknown, the message is not flat if the field is set.
type flatStep struct {
	present    layout.Test
	offset     int
	tagSize    int
	check      uint64 // as for Encoder.Text
	tag        uint16 // its one or two bytes, as a little-endian word
	op         op
	isIndirect bool
}

// planFlat has messages of s tried as flat ones, if that may pay.
func (pl *Plan) planFlat(s *layout.Struct) {
	if len(s.Fields) > maxFlatFields || pl.required != nil {
		return
	}
	others := []flatStep{{present: s.HasUnknown(), op: opUnknown}}
	if s.Extensions != 0 {
		others = append(others, flatStep{present: s.WordAt(s.Extensions), op: opUnknown})
	}
	var steps []flatStep
	for k, l := range s.Fields {
		f := &pl.fields[k]
		if l.Kind.IsMessage() || l.Desc.IsList() || l.Storage == layout.Oneof || f.tagSize() > 2 {
			others = append(others, flatStep{present: l.Present, op: opUnknown})
			continue
		}
		steps = append(steps, flatStep{
			present: l.Present, offset: l.Offset, tag: uint16(f.tag >> (64 - 8*f.tagSize())), tagSize: f.tagSize(), check: f.check, op: f.op,
			isIndirect: l.Storage == layout.Pointer || l.Storage == layout.FlaggedPointer,
		})
	}
	if len(steps) > 0 {
		pl.flat, pl.flatSteps = interpretFlat, &append(append(others, steps...), flatStep{op: opEnd})[0]
	}
}

func interpretFlat(pl *Plan, dst []byte, p mem.Pointer, isNew bool) []byte {
	var buffer [flatRoom]byte
	base, n := mem.Pointer(&buffer), 0
	for f := pl.flatSteps; f.op != opEnd; f = mem.Next(f) {
		if !f.present.Holds(p) {
			continue
		}
		if n > flatRoom-2-simd.MaxVarint {
			return nil
		}
		q := mem.Add(p, f.offset)
		if f.isIndirect {
			q = *(*mem.Pointer)(q)
		}
		mem.Store16(base, n, f.tag)
		n += f.tagSize
		if f.op <= layout.Bool {
			n = PutVarint(base, n, varintAt(f.op, q))
		} else if f.op == opText {
			s := *(*string)(q) // a slice starts as a string does
			src, size := mem.StringData(s), len(s)
			if size >= flatRoom-1-n {
				return nil
			}
			mem.Store8(base, n, byte(size))
			dst := mem.Add(base, n+1)
			n += 1 + size
			var all uint64
			switch {
			case size >= 8:
				all = copyWords(dst, src, 0, size-8)
				for at := 8; at < size-8; at += 8 {
					all |= copyWords(dst, src, at, at)
				}
			case size >= 4:
				all = copyUpTo8(dst, src, size)
			case size > 0:
				all = copyUpTo3(dst, src, size)
			}
			if all&f.check != 0 && simd.CheckUTF8(s)&simd.Invalid != 0 {
				return nil
			}
		} else if f.op == layout.Fixed64 {
			mem.Store64(base, n, *(*uint64)(q))
			n += 8
		} else if f.op == layout.Fixed32 {
			mem.Store32(base, n, *(*uint32)(q))
			n += 4
		} else {
			return nil
		}
	}
	return deliver(dst, buffer[:n], isNew)
}

// PutVarint writes a varint at base+n, and returns the index after it.
func PutVarint(base mem.Pointer, n int, v uint64) int {
	for ; v >= 0x80; v >>= 7 {
		mem.Store8(base, n, byte(v)|0x80)
		n++
	}
	mem.Store8(base, n, byte(v))
	return n + 1
}

// CopyShort copies s, of up to 32 bytes, to base+n. Its result is 0 if they are all ASCII.
func CopyShort(base mem.Pointer, n int, s string) (highs uint64) {
	if s == "" { // base+n may be the end of the memory
		return 0
	}
	switch dst, src, size := mem.Add(base, n), mem.StringData(s), len(s); {
	case size >= 8:
		if highs = copyWords(dst, src, 0, size-8); size > 16 {
			highs |= copyWords(dst, src, 8, size-16)
		}
	case size >= 4:
		highs = copyUpTo8(dst, src, size)
	default:
		highs = copyUpTo3(dst, src, size)
	}
	return highs & Checked
}
