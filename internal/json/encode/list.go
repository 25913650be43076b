package encode

import (
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

func encodeSlice(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	return e.slice(pl, (*mem.Slice)(p), n)
}

func encodeArray(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	return e.list(pl.elem, p, pl.length, n)
}

func (e *Encoder) slice(pl *plan, slice *mem.Slice, n int) int {
	switch {
	case slice.Data == nil:
		return e.nilAs(n, settings.NilSliceIsNull, "[]")
	case slice.Len == 0:
		mem.Store16(e.Base, n, '['|']'<<8)
		return n + 2
	case e.depth >= maxDepth:
		return e.deep(pl, mem.Pointer(slice), n)
	}
	e.depth++
	n = e.list(pl.elem, slice.Data, slice.Len, n)
	e.depth--
	return n
}

func (e *Encoder) list(elem *plan, first mem.Pointer, count, start int) int {
	n := start
	for k := range count {
		if n > e.Limit {
			e.Grow(n, 0)
		}
		mem.Store8(e.Base, n, ',')
		switch p := mem.Add(first, k*elem.size); elem.op {
		case opString:
			n = e.Quote(*(*string)(p), n+1)
		case opAny:
			n = e.any(*(*any)(p), n+1)
		case opInt64:
			n = number.PutInt(e.Base, n+1, *(*int64)(p))
		case opInt32:
			n = number.PutInt(e.Base, n+1, int64(*(*int32)(p)))
		case opUint64:
			n = number.PutUint(e.Base, n+1, *(*uint64)(p))
		case opBool:
			n = e.Bool(n+1, *(*bool)(p))
		default:
			n = elem.encode(e, elem, p, n+1)
		}
		if n < 0 {
			return n
		}
	}
	return e.Enclose(start, n, '[')
}
