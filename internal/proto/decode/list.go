package decode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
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

// extend adds n > 0 elements to the list f, and returns the first of them.
func (d *Decoder) extend(f *Field, list *mem.Slice, n int) mem.Pointer {
	return d.extendFrom(d.slabs.Slab(f.container), list, n, f.elemSize)
}

func (d *Decoder) extendFrom(s *slab.Slab, list *mem.Slice, n, elemSize int) mem.Pointer {
	if list.Cap != 0 {
		return d.regrow(s, list, n, elemSize)
	}
	data := s.Array(n)
	*list = mem.Slice{Data: data, Len: n, Cap: n}
	return data
}

// regrow extends a list that has elements or capacity. It doubles, so that many
// short runs take linear time, but hides the spare capacity from the result. A
// merge shows it, as append does, or a series of merges would be quadratic.
func (d *Decoder) regrow(s *slab.Slab, list *mem.Slice, n, elemSize int) mem.Pointer {
	grown := *list // which a misused arena may clear as it allocates
	have := grown.Len
	if have+n > grown.Cap && (have+n)*elemSize > d.spare[grown.Data] {
		room := max(have+n, 2*have)
		data := s.Array(room)
		s.Copy(data, grown.Data, have)
		if d.spare == nil {
			d.spare = map[mem.Pointer]int{}
		}
		// A merge notes its room too, since the next packed run will not trust the list's capacity.
		delete(d.spare, grown.Data)
		d.spare[data] = room * elemSize
		if grown.Data = data; d.merging {
			grown.Cap = room
		}
	}
	*list = mem.Slice{Data: grown.Data, Len: have + n, Cap: max(grown.Cap, have+n)}
	return mem.Add(grown.Data, have*elemSize)
}

// forgetSpare lets go of the lists that grew. It keeps a small map for the next call.
func (d *Decoder) forgetSpare() {
	const maxKept = 8
	if len(d.spare) > maxKept {
		d.spare = nil
	}
	clear(d.spare)
}

// listOf returns the list of messages f in the message at p.
func (d *Decoder) listOf(f *Field, p mem.Pointer) *mem.Slice {
	if f.header == nil {
		return mem.At[mem.Slice](p, f.offset)
	}
	return d.listBehind(f, mem.At[mem.Pointer](p, f.offset))
}

func (d *Decoder) listBehind(f *Field, pointer *mem.Pointer) *mem.Slice {
	if *pointer == nil {
		*pointer = d.slabs.Slab(f.header).New()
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
	var slots mem.Pointer
	if list := d.listOf(f, p); list.Cap == 0 && !d.slabs.IsArena() { // this is extend, with four calls fewer
		slots = mem.Data(make([]mem.Pointer, n))
		*list = mem.Slice{Data: slots, Len: n, Cap: n}
	} else {
		slots = d.extend(f, list, n)
	}
	pl := f.child
	var arena *slab.Slab
	if d.slabs.IsArena() {
		arena = d.slabs.Slab(pl.kind)
	}
	d.depth--
	for k := range n {
		if i >= stop { // as below
			return failed
		}
		from, to := i+1, i+1+int(mem.Load8(d.base, i))
		if to-from >= 0x80 {
			from, to = d.span(i)
		}
		if to > stop { // the input has changed since it was counted, so it lies in the arena
			return failed
		}
		var child mem.Pointer
		if arena != nil {
			child = arena.New()
		} else {
			child = pl.allocate()
		}
		*mem.At[mem.Pointer](slots, k*mem.WordSize) = child
		if pl.decode(d, pl, child, from, to) != to {
			return failed
		}
		i = to + f.tagLen
	}
	d.depth++
	return stop
}

// groups appends one group to the list f of the message at p.
func (d *Decoder) groups(f *Field, p mem.Pointer, i, end int) int {
	slot := (*mem.Pointer)(d.extend(f, d.listOf(f, p), 1))
	*slot = nil
	return d.group(f, slot, i, end)
}

// Strings appends a run of strings or bytes to the list f of the message at p.
func (d *Decoder) Strings(f *Field, p mem.Pointer, i, end int) int {
	n, stop := d.count(f, i, end)
	if stop > end {
		return failed
	}
	slots := d.extend(f, mem.At[mem.Slice](p, f.offset), n)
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
