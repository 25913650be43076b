package encode

import (
	"slices"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/mem"
)

// identity tells apart the things that a stream writes once: a pointer, map, slice
// or enum constant, with its plan, or a plan.Symbol. Holding the address keeps it
// from being reused for another.
type identity struct {
	address mem.Pointer
	extent  int64
	plan    *plan.Plan
}

type entry struct {
	identity
	number int32
	slot   uint32 // in the index
}

// counts are the sizes of a stream's three tables.
type counts struct{ references, classes, types int32 }

// tables gives the numbers of what has been written.
type tables struct {
	counts
	entries []entry
	// index is a hash table of places in entries. A slot is in use only if its entry
	// points back to it, so it never needs clearing.
	index []uint32
	named map[string]*plan.Symbol // classes that values name themselves
}

const (
	firstIndex = 256
	// maxKept is how many entries a pooled encoder keeps room for once small calls follow.
	maxKept = 1 << 10
)

// symbol is find for a class or type.
func (e *Encoder) symbol(s *plan.Symbol) *entry {
	guess := &e.symbols[uintptr(mem.Pointer(s))/16%uintptr(len(e.symbols))]
	if k := int(*guess); k < len(e.entries) && e.entries[k].address == mem.Pointer(s) {
		return &e.entries[k]
	}
	known := e.find(identity{address: mem.Pointer(s)})
	*guess = e.index[known.slot]
	return known
}

// find returns the entry for id, whose number is -1 if it is new. It is valid until the next call.
func (t *tables) find(id identity) *entry {
	if 4*len(t.entries) >= len(t.index) {
		t.reindex(2 * len(t.index))
	}
	if len(t.entries) == cap(t.entries) {
		t.entries = slices.Grow(t.entries, len(t.entries)+8)
	}
	for slot := t.home(id); ; slot = (slot + 1) & uint32(len(t.index)-1) {
		k := int(t.index[slot])
		if k >= len(t.entries) || t.entries[k].slot != slot {
			t.index[slot] = uint32(len(t.entries))
			k = len(t.entries)
			t.entries = t.entries[:k+1]
			e := &t.entries[k]
			e.address, e.extent, e.plan, e.number, e.slot = id.address, id.extent, id.plan, -1, slot
			return e
		}
		if e := &t.entries[k]; e.identity == id {
			return e
		}
	}
}

func (t *tables) home(id identity) uint32 {
	return uint32((uint64(uintptr(id.address))+uint64(id.extent)<<40+uint64(id.extent))*0x9E3779B97F4A7C15>>32) & uint32(len(t.index)-1)
}

// reindex makes an index of at least size slots, or as many as an earlier call has needed.
func (t *tables) reindex(size int) {
	size = max(size, firstIndex)
	for size < 8*len(t.entries) || len(t.entries) > 0 && 2*size <= min(cap(t.index), 256*len(t.entries)) {
		size *= 2
	}
	t.index = slices.Grow(t.index[:0], size)[:size]
	for k := range t.entries {
		slot := t.home(t.entries[k].identity)
		for int(t.index[slot]) < k && t.entries[t.index[slot]].slot == slot {
			slot = (slot + 1) & uint32(size-1)
		}
		t.index[slot], t.entries[k].slot = uint32(k), slot
	}
}

func (t *tables) reset() {
	if cap(t.entries) > maxKept && cap(t.entries) > 64*len(t.entries) {
		*t = tables{}
	}
	clear(t.entries)
	t.counts, t.entries, t.index, t.named = counts{}, t.entries[:0], t.index[:min(len(t.index), firstIndex)], nil
}

// position is a state of the tables.
type position struct {
	counts
	entries int
}

func (t *tables) mark() position { return position{t.counts, len(t.entries)} }

// undo forgets all that came after p.
func (t *tables) undo(p position) {
	clear(t.entries[p.entries:])
	t.counts, t.entries = p.counts, t.entries[:p.entries]
}

// borrow makes t the tables of a stream for one call, and returns what it was.
// Most streams hold one value, so that is written with t's own warm memory.
func (t *tables) borrow(stream *tables) (own tables) {
	if stream.counts == (counts{}) {
		return tables{}
	}
	own, *t = *t, *stream
	return own
}

// giveBack ends a borrow.
func (t *tables) giveBack(stream *tables, own tables) {
	if stream.counts == (counts{}) {
		*stream = tables{counts: t.counts, entries: slices.Clone(t.entries), named: t.named}
	} else {
		*stream, *t = *t, own
	}
}
