package decode

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
	"github.com/taut/taut/internal/slab"
)

// The elements of a list usually follow each other. Such a run is counted first,
// so that the list is made once, at its exact size.

// repeatsAt reports whether the tag of f, and at least one more byte, is at i before end.
func (d *Decoder) repeatsAt(f *Field, i, end int) bool {
	return i+f.tagLen < end && mem.Load16(d.base, i)&f.repeatMask == f.repeat
}

// count checks the lengths of the run of f whose first length is at i. It returns
// their number and the index after the run, which is past end if one is wrong.
func (d *Decoder) count(f *Field, i, end int) (n, next int) {
	for n = 1; ; n++ {
		if length := int(mem.Load8(d.base, i)); length < 0x80 {
			i += 1 + length
		} else {
			_, i = d.span(i)
		}
		if !d.repeatsAt(f, i, end) {
			return n, i
		}
		i += f.tagLen
	}
}

// extend adds n > 0 elements, of elemSize bytes and from s, to a list, and returns
// the first of them.
func (d *Decoder) extend(list *mem.Slice, s *slab.Slab, n, elemSize int, isLarge bool) mem.Pointer {
	if list.Cap != 0 {
		return d.regrow(list, s, n, elemSize)
	}
	var data mem.Pointer
	if isLarge {
		data = s.Own(n)
	} else {
		data = s.Array(n)
	}
	*list = mem.Slice{Data: data, Len: n, Cap: n}
	return data
}

// extendNumbers is extend for the list of numbers f.
func (d *Decoder) extendNumbers(f *Field, list *mem.Slice, n int) mem.Pointer {
	if f.kind == layout.Bool {
		return d.extend(list, d.bools, n, 1, false)
	}
	return d.extendWords(list, n, f.elemSize)
}

// extendWords is extend for elements of 1, 4 or 8 bytes in which any bits are valid.
func (d *Decoder) extendWords(list *mem.Slice, n, elemSize int) mem.Pointer {
	if list.Cap != 0 {
		return d.regrow(list, d.words, n, elemSize)
	}
	*list = mem.Slice{Data: d.words.Array((n*elemSize + 7) / 8), Len: n, Cap: n}
	return list.Data
}

// regrow extends a list that has elements or capacity. It doubles, so that many
// short runs take linear time, but hides the spare capacity from the result. A
// merge shows it, as append does, or a series of merges would be quadratic.
func (d *Decoder) regrow(list *mem.Slice, s *slab.Slab, n, elemSize int) mem.Pointer {
	have := list.Len
	if have+n > list.Cap && (have+n)*elemSize > d.spare[list.Data] {
		room := max(have+n, 2*have)
		var data mem.Pointer
		if s == d.words {
			data = s.Own((room*elemSize + 7) / 8)
			copy(mem.Bytes(data, 0, have*elemSize), mem.Bytes(list.Data, 0, have*elemSize))
		} else {
			data = s.Own(room)
			s.Copy(data, list.Data, have)
		}
		d.slabs.Charge(room * elemSize)
		if d.merging {
			list.Cap = room
		} else {
			if d.spare == nil {
				d.spare = map[mem.Pointer]int{}
			}
			delete(d.spare, list.Data)
			d.spare[data] = room * elemSize
		}
		list.Data = data
	}
	list.Len, list.Cap = have+n, max(list.Cap, have+n)
	return mem.Add(list.Data, have*elemSize)
}

// listOf returns the list of messages f in the message at p. size bytes of input will go into it.
func (d *Decoder) listOf(f *Field, p mem.Pointer, size int) *mem.Slice {
	pointer := mem.At[mem.Pointer](p, f.offset)
	if *pointer == nil {
		*pointer = one(d.slabs.Slab(f.header), size >= f.large)
	}
	return (*mem.Slice)(*pointer)
}

// Messages appends a run of messages to the list f of the message at p.
func (d *Decoder) Messages(f *Field, p mem.Pointer, i, end int) int {
	n, stop := d.count(f, i, end)
	if stop > end {
		return failed
	}
	if d.depth <= 0 {
		return d.fail(wire.TooDeep)
	}
	if end-i >= f.large {
		d.slabs.LargeBoundary(i, d.size)
	}
	list := mem.At[mem.Slice](p, f.offset)
	if f.header != nil {
		list = d.listOf(f, p, end-i)
	}
	isLarge := stop-i >= f.large
	slots := d.extend(list, d.slabs.Slab(f.container), n, mem.WordSize, isLarge)
	pl := f.child
	s := d.slabs.Slab(pl.kind)
	d.depth--
	for k := range n {
		from, to := i+1, i+1+int(mem.Load8(d.base, i))
		if to-from >= 0x80 {
			from, to = d.span(i)
		}
		var child mem.Pointer
		if to-from < pl.large && !s.Full() {
			child = s.Take()
		} else {
			child = one(s, to-from >= pl.large)
		}
		*mem.At[mem.Pointer](slots, k*mem.WordSize) = child
		if pl.decode(d, pl, child, from, to) != to {
			return failed
		}
		if i = to + f.tagLen; isLarge {
			d.slabs.LargeBoundary(i, d.size)
		}
	}
	d.depth++
	return stop
}

// groups appends one group to the list f of the message at p.
func (d *Decoder) groups(f *Field, p mem.Pointer, i, end int) int {
	if end-i >= f.large {
		d.slabs.LargeBoundary(i, d.size)
	}
	list := mem.At[mem.Slice](p, f.offset)
	if f.header != nil {
		list = d.listOf(f, p, end-i)
	}
	slot := (*mem.Pointer)(d.extend(list, d.slabs.Slab(f.container), 1, mem.WordSize, end-i >= f.large))
	*slot = nil
	return d.group(f, slot, i, end)
}

// Strings appends a run of strings or bytes to the list f of the message at p.
func (d *Decoder) Strings(f *Field, p mem.Pointer, i, end int) int {
	n, stop := d.count(f, i, end)
	if stop > end {
		return failed
	}
	slots := d.extend(mem.At[mem.Slice](p, f.offset), d.slabs.Slab(f.container), n, f.elemSize, stop-i >= large)
	for k := 0; k < n && i < stop; k++ {
		if f.kind == layout.Bytes {
			*mem.At[[]byte](slots, k*f.elemSize), i = d.Bytes(i, false)
		} else if next := d.QuickText(i); next != 0 {
			*mem.At[string](slots, k*f.elemSize), i = d.Cut(i, next), next
		} else if f.kind == layout.Text {
			*mem.At[string](slots, k*f.elemSize), i = d.Text(i)
		} else {
			*mem.At[string](slots, k*f.elemSize), i = d.RawText(i)
		}
		i += f.tagLen
	}
	return i - f.tagLen
}
