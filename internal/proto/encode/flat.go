package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/layout"
)

// A message is flat if all that is set in it are single numbers and strings. Such a one has no
// length to find out, so it is written forwards, straight to its place, with no pooled state.

// maxFlatFields is the size of type from which an Encoder's one pass beats the two passes here.
const maxFlatFields = 6

// flatPlan says how to write the flat messages of one type.
type flatPlan struct {
	others []layout.Test // of all that a flat message does not have
	fields []flatField
}

type flatField struct {
	present    layout.Test
	offset     int
	tagSize    int
	check      uint64 // as for Encoder.Text
	tag        uint16 // its one or two bytes, as a little-endian word
	kind       layout.Kind
	isIndirect bool
}

// flatPlanOf returns nil if messages of s, whose plan is pl, are not to be tried as flat ones.
func flatPlanOf(s *layout.Struct, pl *Plan) *flatPlan {
	if len(s.Fields) > maxFlatFields || pl.required != nil {
		return nil
	}
	flat := new(flatPlan)
	for k, l := range s.Fields {
		f := &pl.fields[k]
		if l.Kind.IsMessage() || l.Desc.IsList() || l.Storage == layout.Oneof || f.tagSize() > 2 {
			flat.others = append(flat.others, l.Present)
			continue
		}
		flat.fields = append(flat.fields, flatField{
			present: l.Present, offset: l.Offset, tag: uint16(f.tag >> (64 - 8*f.tagSize())), tagSize: f.tagSize(), check: f.check, kind: l.Kind,
			isIndirect: l.Storage == layout.Pointer || l.Storage == layout.FlaggedPointer,
		})
	}
	if flat.others = append(flat.others, s.HasUnknown()); s.Extensions != 0 {
		flat.others = append(flat.others, s.WordAt(s.Extensions))
	}
	return flat
}

// valueIn returns the address of the value of f, which is set in the message at p.
func (f *flatField) valueIn(p mem.Pointer) mem.Pointer {
	if f.isIndirect {
		return *mem.At[mem.Pointer](p, f.offset)
	}
	return mem.Add(p, f.offset)
}

// applies reports whether the message at p is flat. flat and p may be nil.
func (flat *flatPlan) applies(p mem.Pointer) bool {
	if flat == nil || p == nil {
		return false
	}
	for _, other := range flat.others {
		if other.Holds(p) {
			return false
		}
	}
	return true
}

// size returns that of the flat message at p; or -1 if it has a long string, or holds bytes of out.
// A program may encode a message over the memory that it was cut from.
func (flat *flatPlan) size(p mem.Pointer, out []byte) (n int) {
	for k := range flat.fields {
		f := &flat.fields[k]
		if !f.present.Holds(p) {
			continue
		}
		switch q := f.valueIn(p); {
		case f.kind >= layout.Text:
			s := *(*string)(q) // a slice starts as a string does
			if len(s) > shortText || mem.PointsInto(mem.StringData(s), out) {
				return -1
			}
			n += f.tagSize + 1 + len(s)
		case f.kind >= layout.Bool:
			n += f.tagSize + f.kind.Size()
		default:
			n += f.tagSize + simd.VarintSize(f.kind.Form().LoadVarint(q))
		}
	}
	return n
}

// write puts the flat message at p at base, and nothing after it. It reports false if a string is not UTF-8.
func (flat *flatPlan) write(base, p mem.Pointer) bool {
	n := 0
	for k := range flat.fields {
		f := &flat.fields[k]
		if !f.present.Holds(p) {
			continue
		}
		q := f.valueIn(p)
		mem.Store16(base, n, f.tag) // a second byte too many is where the value starts
		n += f.tagSize
		if f.kind < layout.Text {
			n = putNumber(base, n, f.kind, q)
			continue
		}
		s := *(*string)(q)
		mem.Store8(base, n, byte(len(s)))
		if n++; s == "" {
			continue
		}
		dst, src, size := mem.Add(base, n), mem.StringData(s), len(s)
		var all uint64
		switch {
		case size > 32:
			all = copy32(mem.Add(dst, size-32), mem.Add(src, size-32))
			for at := 0; at < size-32; at += 32 {
				all |= copy32(mem.Add(dst, at), mem.Add(src, at))
			}
		case size > 16:
			all = copyWords(dst, src, 0, 8) | copyWords(dst, src, size-16, size-8)
		case size >= 8:
			all = copyWords(dst, src, 0, size-8)
		case size >= 4:
			all = copyUpTo8(dst, src, size)
		default:
			all = copyUpTo3(dst, src, size)
		}
		if n += size; all&f.check != 0 && simd.CheckUTF8(s)&simd.Invalid != 0 {
			return false
		}
	}
	return true
}

// putNumber writes the number at p to base+n, and returns the index after it.
func putNumber(base mem.Pointer, n int, kind layout.Kind, p mem.Pointer) int {
	switch kind {
	case layout.Fixed64:
		mem.Store64(base, n, *(*uint64)(p))
		return n + 8
	case layout.Fixed32:
		mem.Store32(base, n, *(*uint32)(p))
		return n + 4
	}
	v := varintAt(kind, p)
	for ; v >= 0x80; v >>= 7 {
		mem.Store8(base, n, byte(v)|0x80)
		n++
	}
	mem.Store8(base, n, byte(v))
	return n + 1
}
