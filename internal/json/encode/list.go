package encode

import "github.com/taut/taut/internal/mem"

func encodeSlice(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	slice := (*mem.Slice)(p)
	if slice.Data == nil {
		return e.null(n)
	}
	if e.depth >= maxDepth {
		return e.tooDeep(pl, p, n)
	}
	e.depth++
	n = e.list(pl.elem, slice.Data, slice.Len, n)
	e.depth--
	return n
}

func encodeArray(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	return e.list(pl.elem, p, pl.length, n)
}

func (e *Encoder) list(elem *plan, first mem.Pointer, count, n int) int {
	if count == 0 {
		mem.Store16(e.base, n, '['|']'<<8)
		return n + 2
	}
	before := byte('[')
	for k := range count {
		if n > e.limit {
			e.grow(n, 0)
		}
		mem.Store8(e.base, n, before)
		before = ','
		switch p := mem.Add(first, k*elem.size); elem.op {
		case opString:
			n = e.quote(*(*string)(p), n+1)
		case opAny:
			n = e.any(*(*any)(p), n+1)
		default:
			n = elem.encode(e, elem, p, n+1)
		}
		if n < 0 {
			return n
		}
	}
	if n > e.limit {
		e.grow(n, 0)
	}
	mem.Store8(e.base, n, ']')
	return n + 1
}
