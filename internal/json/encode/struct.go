package encode

import (
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

func encodeStruct(e *Encoder, pl *plan, p mem.Pointer, start int) int {
	in, n := &pl.program[0], start
	for {
		if in.isGuarded {
			if in.blank.isZero(p) {
				in = in.pastBlanks(p)
				continue
			}
			if in.omitted != nil && in.omitted(e, p) {
				in = in.past
				continue
			}
		}
		if n > e.Limit {
			e.Grow(n, 0)
		}
		mem.Copy32(mem.Add(e.Base, n), mem.Pointer(&in.text))
		n += in.textLen

		switch in.op {
		case opString:
			s := *mem.At[string](p, in.offset)
			if s == "" {
				mem.Store16(e.Base, n, '"'|'"'<<8)
				n += 2
			} else {
				n = e.Quote(s, n)
			}
		case opInt64:
			if v := *mem.At[int64](p, in.offset); v >= 0 {
				n = number.PutUint(e.Base, n, uint64(v))
			} else {
				n = number.PutInt(e.Base, n, v)
			}
		case opInt32:
			n = number.PutInt(e.Base, n, int64(*mem.At[int32](p, in.offset)))
		case opUint64:
			n = number.PutUint(e.Base, n, *mem.At[uint64](p, in.offset))
		case opFloat64:
			end := number.PutFloat64(e.Base, n, *mem.At[float64](p, in.offset))
			if end < 0 {
				return e.notFinite(in.plan.typ, *mem.At[float64](p, in.offset), n)
			}
			n = end
		case opBool:
			n = e.Bool(n, *mem.At[bool](p, in.offset))
		case opSlice:
			if slice := mem.At[mem.Slice](p, in.offset); slice.Data == nil {
				n = e.nilAs(n, settings.NilSliceIsNull, "[]")
			} else if n = e.slice(in.plan, slice, n); n < 0 {
				return n
			}
		case opNilable:
			if *mem.At[mem.Pointer](p, in.offset) == nil {
				n = e.Null(n)
			} else if n = in.plan.encode(e, in.plan, mem.Add(p, in.offset), n); n < 0 {
				return n
			}
		case opStringPointer:
			if s := *mem.At[*string](p, in.offset); s == nil {
				n = e.Null(n)
			} else {
				n = e.Quote(*s, n)
			}
		case opScalarPointer:
			if target, elem := *mem.At[mem.Pointer](p, in.offset), in.plan.elem; target == nil {
				n = e.Null(n)
			} else {
				n = elem.encode(e, elem, target, n)
			}
		case opAny:
			if v := *mem.At[any](p, in.offset); v == nil {
				n = e.Null(n)
			} else if n = e.any(v, n); n < 0 {
				return n
			}
		case opCall:
			if n = in.plan.encode(e, in.plan, mem.Add(p, in.offset), n); n < 0 {
				return n
			}
		case opNone:
		case opReturn:
			return n
		case opEnd:
			if n == start+1 {
				mem.Store8(e.Base, n, '}')
				n++
			}
			mem.Store8(e.Base, start, '{')
			return n
		}
		in = in.next
	}
}

// encodeEmbedded writes the members behind the embedded pointer at p.
func encodeEmbedded(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	if target := *(*mem.Pointer)(p); target != nil {
		return encodeStruct(e, pl, target, n)
	}
	return n
}
