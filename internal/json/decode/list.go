package decode

import (
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

func decodeSlice(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '[' {
		return d.unexpected(pl, p, start)
	}
	slice := (*mem.Slice)(p)
	i, more := start+2, false
	if d.Byte(start+1) != ']' || d.Depth >= scan.MaxDepth {
		i, more = d.Open(start, ']')
	}
	if !more {
		*slice = mem.EmptySlice()
		return i
	}
	if slice.Cap != 0 || pl.holdsPinned {
		return d.refillSlice(pl, p, i)
	}
	var first mem.Pointer
	list, n := d.slabs.Slab(pl.kind), 0
	if list.ExpectsSingle() {
		first = list.Single()
		if i, more = d.Next(pl.elem.decode(d, pl.elem, first, i), ']'); !more {
			*slice = mem.Slice{Data: first, Len: 1, Cap: 1}
			return i
		}
	}
	if list = list.Begin(); first != nil {
		list.AddMoved(first)
		n++
	}
	for more {
		if list.Full() {
			list.Extend()
		}
		n++
		if i = pl.elem.decode(d, pl.elem, list.Take(), i); i >= 0 && d.Byte(i) == ',' {
			if i++; d.Byte(i) <= ' ' {
				i = d.HopSpace(i)
			}
		} else {
			i, more = d.Next(i, ']')
		}
	}
	*slice = mem.Slice{Data: list.End(n), Len: n, Cap: n}
	return i
}

// refillSlice decodes from the first element on in place, as encoding/json does: over what
// the slice has, and at the addresses that users' methods would see there.
func (d *Decoder) refillSlice(pl *plan, p mem.Pointer, i int) int {
	slice := (*mem.Slice)(p)
	n, given := 0, slice.Cap
	for more := true; more; n++ {
		if n >= slice.Cap { // beyond it if the slice has changed under us
			pl.ref.Value(p).Grow(n + 1 - slice.Len)
		}
		if slice.Len = max(slice.Len, n+1); d.Strict && n < given {
			pl.elem.clear(mem.Add(slice.Data, n*pl.elem.size))
		}
		if i = pl.elem.decode(d, pl.elem, mem.Add(slice.Data, n*pl.elem.size), i); i >= 0 && d.Byte(i) == ',' {
			i++
		} else {
			i, more = d.Next(i, ']')
		}
	}
	if i >= 0 || !dialect.ErrorsStop {
		slice.Len = min(n, slice.Cap)
	}
	if slice.Cap != given {
		slice.Cap = slice.Len
	}
	return i
}

func decodeArray(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '[' {
		return d.unexpected(pl, p, start)
	}
	i, more := d.Open(start, ']')
	n := 0
	for ; more; n++ {
		if n < pl.length {
			i = pl.elem.decode(d, pl.elem, mem.Add(p, n*pl.elem.size), i)
		} else {
			i = d.Skip(i)
		}
		if i >= 0 && d.Byte(i) == ',' {
			i++
		} else if i >= 0 && d.Byte(i) == ']' {
			i, more = i+1, false
			d.Depth--
		} else {
			i, more = d.Next(i, ']')
		}
	}
	for ; n < pl.length && i >= 0; n++ {
		pl.elem.clear(mem.Add(p, n*pl.elem.size))
	}
	return i
}
