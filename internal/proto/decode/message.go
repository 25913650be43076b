package decode

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/wire"
	"github.com/taut/taut/internal/slab"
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

// one returns a zeroed element of s.
func one(s *slab.Slab, isLarge bool) mem.Pointer {
	if isLarge {
		return s.Own(1)
	}
	return s.Array(1)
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
		if s := d.slabs.Slab(pl.kind); to-from < pl.large && !s.Full() {
			child = s.Take()
		} else {
			child = one(s, to-from >= pl.large)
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
func (d *Decoder) Oneof(f *Field, p mem.Pointer) mem.Pointer { return d.wrapper(f, p, false) }

// wrapper is Oneof for a value that may be large.
func (d *Decoder) wrapper(f *Field, p mem.Pointer, isLarge bool) mem.Pointer {
	holder := mem.At[any](p, f.offset)
	tab, w := mem.Unpack(*holder)
	if tab != f.tab || w == nil {
		if s := d.slabs.Slab(f.container); !isLarge && !s.Full() {
			w = s.Take()
		} else {
			w = one(s, isLarge)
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
	isLarge := to-from >= f.child.large
	slot := (*mem.Pointer)(d.wrapper(f, p, isLarge))
	if *slot == nil {
		*slot = one(d.slabs.Slab(f.child.kind), isLarge)
	}
	return d.enter(f.child, *slot, from, to)
}

// group merges into the group that slot points to. Its length is not declared, so
// it counts as large.
func (d *Decoder) group(f *Field, slot *mem.Pointer, i, end int) int {
	if d.depth <= 0 {
		return d.fail(wire.TooDeep)
	}
	pl := f.child
	if *slot == nil {
		*slot = d.slabs.Slab(pl.kind).Own(1)
		d.slabs.Charge(pl.size)
	}
	d.depth--
	if !pl.foreign {
		i = d.run(pl, *slot, i, end, f.tag+1)
	} else if body, n := protowire.ConsumeGroup(f.desc.Number(), mem.Bytes(d.base, i, end-i)); n < 0 || d.byReference(pl, *slot, i, i+len(body)) > end {
		i = failed
	} else {
		i += n
	}
	d.depth++
	return i
}
