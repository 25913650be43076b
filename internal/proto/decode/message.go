package decode

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/wire"
)

// enter decodes a message one level down.
func (d *Decoder) enter(pl *Plan, p mem.Pointer, from, to int) int {
	if d.depth <= 0 {
		return d.fail(wire.TooDeep)
	}
	d.depth--
	if pl.decode(d, pl, p, from, to) != to {
		return failed
	}
	d.depth++
	return to
}

// child returns the message that slot points to, and makes it if there is none.
func (d *Decoder) child(pl *Plan, slot *mem.Pointer) mem.Pointer {
	p := *slot
	if p == nil {
		p = d.slabs.Slab(pl.kind).New()
		*slot = p
	}
	return p
}

// Message merges into the single message f of the message at p.
func (d *Decoder) Message(f *Field, p mem.Pointer, i, end int) int {
	from, to := i+1, i+1+int(mem.Load8(d.base, i))
	if to-from >= 0x80 {
		from, to = d.span(i)
	}
	if to > end {
		return failed
	}
	pl, child := f.child, *mem.At[mem.Pointer](p, f.offset)
	if child == nil {
		if d.slabs.IsArena() {
			child = d.slabs.Slab(pl.kind).New()
		} else {
			child = pl.allocate()
		}
		*mem.At[mem.Pointer](p, f.offset) = child
	}
	// This is enter, which would not inline.
	if d.depth <= 0 {
		return d.fail(wire.TooDeep)
	}
	d.depth--
	if pl.decode(d, pl, child, from, to) != to {
		return failed
	}
	d.depth++
	return to
}

// Oneof makes f the member of its oneof in the message at p, and returns where its value goes.
func (d *Decoder) Oneof(f *Field, p mem.Pointer) mem.Pointer {
	holder := mem.At[any](p, f.offset)
	tab, w := mem.Unpack(*holder)
	if tab != f.tab || w == nil {
		if d.slabs.IsArena() {
			w = d.slabs.Slab(f.container).New()
		} else {
			w = f.allocate()
		}
		*holder = mem.Pack(f.tab, w)
	}
	return w
}

// OneofMessage merges into the message that is the member f of a oneof.
func (d *Decoder) OneofMessage(f *Field, p mem.Pointer, i, end int) int {
	from, to := i+1, i+1+int(mem.Load8(d.base, i))
	if to-from >= 0x80 {
		from, to = d.span(i)
	}
	if to > end {
		return failed
	}
	slot := (*mem.Pointer)(d.Oneof(f, p))
	return d.enter(f.child, d.child(f.child, slot), from, to)
}

// group merges into the group that slot points to.
func (d *Decoder) group(f *Field, slot *mem.Pointer, i, end int) int {
	if d.depth <= 0 {
		return d.fail(wire.TooDeep)
	}
	pl := f.child
	child := d.child(pl, slot)
	d.depth--
	if !pl.foreign {
		i = d.run(pl, child, i, end, f.tag+1)
	} else if body, n := protowire.ConsumeGroup(f.desc.Number(), mem.Bytes(d.base, i, end-i)); n < 0 || d.byReference(pl, child, i, i+len(body)) > end {
		i = failed
	} else {
		i += n
	}
	d.depth++
	return i
}
