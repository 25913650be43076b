package encode

import (
	"slices"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/kernel/mem"
)

// identity tells apart the things that a stream writes once: a pointer, map, slice
// or enum constant, with the ID of its plan, or a plan.Symbol.
type identity struct {
	address mem.Pointer
	extent  int64
	plan    uint32
}

// entry holds no pointer, which spares the collector.
type entry struct {
	extent  int64
	address uintptr
	plan    uint32
	number  int32
}

// counts are the sizes of a stream's three tables.
type counts struct{ references, classes, types int32 }

// tables gives the numbers of what has been written.
type tables struct {
	counts
	entries []entry
	index   []uint32 // a hash table of places in entries, counted from 1; or empty
	// kept stops the addresses of entries from being reused. That is needless, and
	// keeps is false, while all of them are parts of the one value of a call.
	kept  []mem.Pointer
	keeps bool
	named map[string]*plan.Symbol // classes that values name themselves
}

const (
	// maxUnindexed is how many entries are quicker to search than to index.
	maxUnindexed = 8
	firstIndex   = 128
	// maxKept is how many entries a pooled encoder keeps room for once small calls follow.
	maxKept = 1 << 10
)

// symbol is find for a class or type.
func (t *tables) symbol(s *plan.Symbol) *entry { return t.find(identity{address: mem.Pointer(s)}) }

// find returns the entry for id, whose number is -1 if it is new. It is valid until the next call.
func (t *tables) find(id identity) *entry { return &t.entries[t.placeOf(id)] }

// placeOf returns the place of the entry for id, which it adds if need be.
func (t *tables) placeOf(id identity) int {
	count := len(t.entries)
	if count < maxUnindexed {
		for k := range t.entries {
			if e := &t.entries[k]; e.address == uintptr(id.address) && e.extent == id.extent && e.plan == id.plan {
				return k
			}
		}
	} else {
		if 4*count >= len(t.index) {
			t.reindex()
		}
		slot := &t.index[t.slotOf(uintptr(id.address), id.extent, id.plan)]
		if *slot != 0 {
			return int(*slot - 1)
		}
		*slot = uint32(count + 1)
	}
	// Set one by one, the fields are not read back from the stack, which would stall.
	t.entries = append(t.entries, entry{})
	e := &t.entries[count]
	if e.extent, e.address, e.plan, e.number = id.extent, uintptr(id.address), id.plan, -1; t.keeps {
		t.kept = append(t.kept, id.address)
	}
	return count
}

// slotOf returns the slot that has the given identity, or else the free one for it.
func (t *tables) slotOf(address uintptr, extent int64, plan uint32) int {
	for slot := int((uint64(address) + uint64(extent)<<24) * 0x9E3779B97F4A7C15 >> 33); ; slot++ {
		slot &= len(t.index) - 1
		if t.index[slot] == 0 {
			return slot
		}
		if e := &t.entries[t.index[slot]-1]; e.address == address && e.extent == extent && e.plan == plan {
			return slot
		}
	}
}

// reindex makes a larger index.
func (t *tables) reindex() {
	size := firstIndex
	for size < 8*len(t.entries) {
		size *= 2
	}
	t.index = slices.Grow(t.index[:0], size)[:size]
	clear(t.index)
	for k, e := range t.entries {
		t.index[t.slotOf(e.address, e.extent, e.plan)] = uint32(k + 1)
	}
}

func (t *tables) reset() {
	if cap(t.entries) > maxKept && cap(t.entries) > 64*len(t.entries) {
		*t = tables{}
	}
	if t.keeps {
		clear(t.kept)
		t.kept, t.keeps, t.named = t.kept[:0], false, nil
	}
	t.counts, t.entries, t.index = counts{}, t.entries[:0], t.index[:0]
}

// position is a state of the tables.
type position struct {
	counts
	entries, kept int
}

func (t *tables) mark() position { return position{t.counts, len(t.entries), len(t.kept)} }

// undo forgets all that came after p.
func (t *tables) undo(p position) {
	if p.entries < maxUnindexed {
		t.index = t.index[:0]
	}
	for k := len(t.entries) - 1; k >= p.entries && len(t.index) > 0; k-- {
		e := &t.entries[k]
		t.index[t.slotOf(e.address, e.extent, e.plan)] = 0
	}
	clear(t.kept[p.kept:])
	t.counts, t.entries, t.kept = p.counts, t.entries[:p.entries], t.kept[:p.kept]
}

// isUnused reports whether a stream has no entries yet, and no room from before a reset.
func (t *tables) isUnused() bool { return t.counts == counts{} && cap(t.entries) == 0 }

// borrow makes t the tables of a stream for one call, and returns what it was.
// Most streams hold one value, so that is written with t's own warm memory.
func (t *tables) borrow(stream *tables) (own tables) {
	if stream.isUnused() {
		t.keeps = true
		return tables{}
	}
	own, *t = *t, *stream
	t.keeps = true
	return own
}

// giveBack ends a borrow.
func (t *tables) giveBack(stream *tables, own tables) {
	if stream.isUnused() {
		stream.entries, stream.kept = append(stream.entries[:0], t.entries...), append(stream.kept[:0], t.kept...)
		stream.counts, stream.index, stream.keeps, stream.named = t.counts, stream.index[:0], true, t.named
	} else {
		*stream, *t = *t, own
	}
}
