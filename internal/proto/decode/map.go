package decode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
)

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
	isNew := *m == nil
	if isNew {
		d.slabs.MakeMap(f.maps, mem.Pointer(m), n)
	}
	for ; i < stop; i += f.tagLen {
		if f.mapsStrings {
			if next := d.stringEntry(*(*map[string]string)(mem.Pointer(m)), i, stop); next != 0 {
				i = next
				continue
			}
		}
		i = d.entry(f, m, i, stop)
	}
	if isNew {
		f.maps.Fit(mem.Pointer(m), n)
	}
	return i - f.tagLen
}

// stringEntry adds the entry whose length is at i if it is a short key and a short
// value, in that order, that are both ready. Otherwise it returns 0.
func (d *Decoder) stringEntry(m map[string]string, i, stop int) (next int) {
	const keyTag, valueTag = 1<<3 | 2, 2<<3 | 2
	length := int(mem.Load8(d.base, i))
	end := i + 1 + length
	if length < len("kNkvNv") || length >= 0x80 || end > stop || mem.Load8(d.base, i+1) != keyTag {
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
func (d *Decoder) entry(f *Field, m *mem.Pointer, i, stop int) int {
	from, to := d.span(i)
	if to > stop { // the input has changed since it was counted, so it lies in the arena
		return failed
	}
	var entry *layout.Entry
	if last := len(d.entries) - 1; last >= 0 {
		entry, d.entries = d.entries[last], d.entries[:last]
	} else {
		entry = new(layout.Entry)
	}
	key, value, p := f.child.Field(0), f.child.Field(1), mem.Pointer(entry)
	if i = d.enter(f.child, p, from, to); i == to {
		if value.child != nil && entry.Value.Message == nil {
			entry.Value.Message = d.slabs.Slab(value.child.kind).New()
			d.incomplete = true // protobuf-go then checks the whole message
		}
		f.maps.Put(mem.Pointer(m), mem.Add(p, key.offset), mem.Add(p, value.offset))
	}
	*entry = layout.Entry{}
	if len(d.entries) < maxFreeEntries {
		d.entries = append(d.entries, entry)
	}
	return i
}

const maxFreeEntries = 64
