package flatmap

import (
	"math"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// store is a Map without the type of its values. Reading it writes nothing.
//
// Each entry is a record in a log of chunks. An index finds it: the top bits of a
// key's hash pick a table in a directory, and the rest a bucket in that table. A
// table is small and grows or splits by itself, so no step costs more as the map grows.
type store struct {
	hasher
	// directory has a table for each value of the hash's top depth bits. A table of a
	// lesser depth fills a run of places.
	directory []*table
	depth     uint
	count     int
	log       recordLog
	clears    int
}

func (s *store) init(valueSize, capacity int) {
	s.hasher, s.log.valueSize = newHasher(), valueSize
	if capacity < 0 || capacity >= math.MaxInt32 { // as the built-in map, ignore a hint that makes no sense
		capacity = 0
	}
	s.makeIndex(capacity)
}

func (s *store) makeIndex(capacity int) {
	s.depth = uint(bits.Len(uint(capacity / (maxEntries * 15 / 16))))
	s.directory = make([]*table, 1<<s.depth)
	if s.depth > 0 { // three standard deviations over the mean
		capacity >>= s.depth
		capacity += 3 * int(math.Sqrt(float64(capacity)))
	}
	for i := range s.directory {
		s.directory[i] = newTable(s.depth, capacity)
	}
}

// clear removes all entries, and ends all iterations.
func (s *store) clear() {
	s.count, s.log, s.clears = 0, recordLog{valueSize: s.log.valueSize}, s.clears+1
	s.makeIndex(0)
}

func (s *store) tableFor(h hash) *table {
	return *mem.Index(s.directory, h.top(s.depth))
}

// find returns the address of the value for key, or nil, and the slot that refers to its record.
func (s *store) find(key string, h hash) (value mem.Pointer, b *bucket, slot uint) {
	t := s.tableFor(h)
	i := h.home(len(t.buckets))
	for range t.buckets {
		b = t.at(i)
		for m := b.match(h.tag()); m != 0; m &= m - 1 {
			slot = m.first()
			record := s.log.at(b.ref(slot))
			if start, length := keyOf(record); length == len(key) && mem.String(record, start, len(key)) == key {
				return mem.Add(record, start+length), b, slot
			}
		}
		if b.passed&h.passBit() == 0 {
			break
		}
		if i++; i == len(t.buckets) {
			i = 0
		}
	}
	return nil, nil, 0
}

// insert is find, but adds an entry if there is none.
func (s *store) insert(key string) (value mem.Pointer, isNew bool) {
	h := s.hash(key)
	if value, _, _ = s.find(key, h); value != nil {
		return value, false
	}
	for s.tableFor(h).room == 0 {
		s.rebuild(h)
	}
	r, value := s.log.add(key)
	s.tableFor(h).put(h, r)
	s.count++
	return value, true
}

// remove removes the entry for key, and returns the address of its value, or nil.
func (s *store) remove(key string) (value mem.Pointer) {
	h := s.hash(key)
	value, b, slot := s.find(key, h)
	if value == nil {
		return nil
	}
	t, r := s.tableFor(h), b.ref(slot)
	t.remove(h, b, slot)
	s.count--
	if t.isSparse() {
		s.rebuild(h)
	}
	s.compact(compactionPace * s.log.kill(r))
	return value
}
