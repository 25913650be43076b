package decode

import (
	"reflect"

	"github.com/taut/taut/internal/mapaccess"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

// mapPlan is the part of a field's plan that is particular to maps.
type mapPlan struct {
	access    mapaccess.Access
	ofStrings bool // it is a map[string]string
	entryCost int  // an estimate of the bytes that the map takes for an entry
	stock     int
}

func newMapPlan(t reflect.Type) *mapPlan {
	return &mapPlan{
		access:    mapaccess.To(t),
		ofStrings: t == reflect.TypeFor[map[string]string](),
		entryCost: 2 * int(t.Key().Size()+t.Elem().Size()),
		stock:     int(stocks.Add(1)) - 1,
	}
}

// cost estimates the bytes of a map of n entries.
func (pl *mapPlan) cost(n int) int {
	const leastEntries = 6
	return max(n, leastEntries) * pl.entryCost
}

// newMap sets the nil map at m to an empty one with room for n entries.
func (d *Decoder) newMap(pl *mapPlan, m *mem.Pointer, n int) {
	if !d.isArena {
		d.slabs.Charge(pl.cost(n))
		pl.access.Make(mem.Pointer(m), n)
		return
	}
	if missing := pl.stock + 1 - len(d.maps); missing > 0 {
		d.maps = append(d.maps, make([]mapStock, missing)...)
	}
	d.maps[pl.stock].take(pl, m, n)
}

// Map adds a run of entries to the map f of the message at p.
func (d *Decoder) Map(f *Field, p mem.Pointer, i, end int) int {
	n, stop := d.count(f, i, end)
	if stop > end {
		return failed
	}
	if d.depth <= 0 {
		return d.fail(wire.TooDeep)
	}
	m := mem.At[mem.Pointer](p, f.offset)
	if *m == nil {
		d.newMap(f.maps, m, n)
	}
	for isLarge := end-i >= f.large; i < stop; i += f.tagLen {
		if isLarge {
			d.slabs.LargeBoundary(i, d.size)
		}
		if f.maps.ofStrings {
			if next := d.stringEntry(*(*map[string]string)(mem.Pointer(m)), i); next != 0 {
				i = next
				continue
			}
		}
		i = d.entry(f, m, i)
	}
	return i - f.tagLen
}

// stringEntry adds the entry whose length is at i if it is a short key and a short
// value, in that order, that are both ready. Otherwise it returns 0.
func (d *Decoder) stringEntry(m map[string]string, i int) (next int) {
	const keyTag, valueTag = 1<<3 | 2, 2<<3 | 2
	length := int(mem.Load8(d.base, i))
	end := i + 1 + length
	if length < len("kNkvNv") || length >= 0x80 || mem.Load8(d.base, i+1) != keyTag {
		return 0
	}
	keyEnd := d.QuickText(i + 2)
	if keyEnd == 0 || keyEnd+1 >= end || mem.Load8(d.base, keyEnd) != valueTag || d.QuickText(keyEnd+1) != end {
		return 0
	}
	m[d.Cut(i+2, keyEnd)] = d.Cut(keyEnd+1, end)
	return end
}

// entry adds the entry whose length is at i, by decoding it as the message that it is.
func (d *Decoder) entry(f *Field, m *mem.Pointer, i int) int {
	var entry *layout.Entry
	if last := len(d.entries) - 1; last >= 0 {
		entry, d.entries = d.entries[last], d.entries[:last]
	} else {
		entry = new(layout.Entry)
	}
	from, to := d.span(i)
	key, value, p := f.child.Field(0), f.child.Field(1), mem.Pointer(entry)
	if i = d.enter(f.child, p, from, to); i == to {
		if value.child != nil && entry.Value.Message == nil {
			entry.Value.Message = one(d.slabs.Slab(value.child.kind), false)
			d.incomplete = true // protobuf-go then checks the whole message
		}
		f.maps.access.Put(mem.Pointer(m), mem.Add(p, key.offset), mem.Add(p, value.offset))
	}
	*entry = layout.Entry{}
	if len(d.entries) < maxFreeEntries {
		d.entries = append(d.entries, entry)
	}
	return i
}

const maxFreeEntries = 64
