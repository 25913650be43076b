package flatmap

import (
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
)

// entry is a record on its way to a new table.
type entry struct {
	hash hash
	ref  ref
}

var entryLists = sync.Pool{New: func() any { return new([]entry) }}

// rebuild replaces the table for h by one that suits its number of entries, or by two.
func (s *store) rebuild(h hash) {
	old := s.tableFor(h)
	list := entryLists.Get().(*[]entry)
	defer entryLists.Put(list)
	*list = s.appendEntries((*list)[:0], old)

	// The next bit of the hash picks a half.
	var halves [2]int
	for _, e := range *list {
		halves[e.hash.top(old.depth+1)&1]++
	}
	// Keys that collide stay together however often their table is split.
	if grown(old.count) <= maxEntries || min(halves[0], halves[1]) < old.count/4 {
		t := newTable(old.depth, grown(old.count))
		for _, e := range *list {
			t.put(e.hash, e.ref)
		}
		s.install(t, h.top(t.depth))
		return
	}
	depth := old.depth + 1
	tables := [2]*table{newTable(depth, grown(halves[0])), newTable(depth, grown(halves[1]))}
	for _, e := range *list {
		tables[e.hash.top(depth)&1].put(e.hash, e.ref)
	}
	s.install(tables[0], h.top(depth)&^1)
	s.install(tables[1], h.top(depth)|1)
}

// grown returns the capacity for a table of count entries. Doubling would be
// quicker, but leave the index a third larger at its emptiest.
func grown(count int) int { return count + count/2 + 1 }

func (s *store) appendEntries(list []entry, t *table) []entry {
	for i := range t.buckets {
		for slot, tag := range &t.buckets[i].tags {
			if tag != 0 {
				list = append(list, entry{ref: t.buckets[i].ref(uint(slot))})
			}
		}
	}
	// The records are all over memory. A loop that only touches some waits for them
	// together, where one that hashes would wait for each in turn.
	const batch = 64
	for rest := list; len(rest) > 0; rest = rest[min(batch, len(rest)):] {
		entries := rest[:min(batch, len(rest))]
		for i := range entries {
			entries[i].hash = hash(mem.Load8(s.log.at(entries[i].ref), 0))
		}
		for i := range entries {
			key, _, _ := s.log.read(s.log.at(entries[i].ref))
			entries[i].hash = s.hash(key)
		}
	}
	return list
}

// install makes t the table for the hashes whose top bits are prefix.
func (s *store) install(t *table, prefix int) {
	if t.depth > s.depth {
		doubled := make([]*table, 2*len(s.directory))
		for i := range doubled {
			doubled[i] = s.directory[i/2]
		}
		s.directory, s.depth = doubled, s.depth+1
	}
	run := 1 << (s.depth - t.depth)
	for i := range run {
		s.directory[prefix*run+i] = t
	}
}
