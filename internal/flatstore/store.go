// Package flatstore maps strings to values of a fixed number of bytes, in memory
// that holds no pointers. It is package flatmap without the type of the values.
//
// Each entry is a record in a log of chunks. An index finds it: the top bits of a
// key's hash pick a table in a directory, and the rest a bucket in that table. A
// table is small and grows or splits by itself, so no step costs more as the map grows.
package flatstore

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/taut/taut/internal/mem"
)

// Store is a hash map. Reading it writes nothing.
type Store struct {
	seed maphash.Seed
	// hashMask has all bits set, but in the tests that force collisions.
	hashMask uint64
	// directory has a table for each value of the hash's top depth bits. A table of a
	// lesser depth fills a run of places.
	directory []*table
	depth     uint
	count     int
	log       recordLog
	clears    int
}

// New returns a Store for values of valueSize bytes, with an index for capacity entries.
func New(valueSize, capacity int) *Store {
	s := &Store{hashMask: math.MaxUint64, log: recordLog{valueSize: valueSize}}
	if capacity < 0 || capacity >= math.MaxInt32 { // as the built-in map, ignore a hint that makes no sense
		capacity = 0
	}
	s.makeIndex(capacity)
	return s
}

func (s *Store) makeIndex(capacity int) {
	s.seed, s.depth = maphash.MakeSeed(), uint(bits.Len(uint(capacity/(maxEntries*15/16))))
	s.directory = make([]*table, 1<<s.depth)
	if s.depth > 0 { // three standard deviations over the mean
		capacity >>= s.depth
		capacity += 3 * int(math.Sqrt(float64(capacity)))
	}
	for i := range s.directory {
		s.directory[i] = newTable(s.depth, capacity)
	}
}

// Len returns the number of entries.
func (s *Store) Len() int { return s.count }

// Clear removes all entries, and ends all iterations.
func (s *Store) Clear() {
	s.count, s.log, s.clears = 0, recordLog{valueSize: s.log.valueSize}, s.clears+1
	s.makeIndex(0)
}

func (s *Store) hash(key string) hash { return hash(maphash.String(s.seed, key) & s.hashMask) }

func (s *Store) tableFor(h hash) *table {
	return *mem.At[*table](mem.Data(s.directory), h.top(s.depth)*mem.WordSize)
}

// Find returns the address of the value for key, or nil. It is not aligned, and is
// valid until the next change.
//
// A lookup in a large map waits for memory twice, and the processor can start the
// next one meanwhile only if this one is short. So the usual ends are here, with no loop.
func (s *Store) Find(key string) (value mem.Pointer) {
	h := s.hash(key)
	t := s.tableFor(h)
	b := t.at(h.home(len(t.buckets)))
	if m := b.match(h.tag()); m != 0 {
		if record := s.log.at(b.ref(m.first())); holdsShort(record, key) {
			return mem.Add(record, 1+len(key))
		}
	} else if b.passed&h.passBit() == 0 {
		return nil
	}
	value, _, _ = s.find(key, h)
	return value
}

// find also returns the slot that refers to the record.
func (s *Store) find(key string, h hash) (value mem.Pointer, b *bucket, slot uint) {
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

// Insert is Find, but adds an entry if there is none.
func (s *Store) Insert(key string) (value mem.Pointer, isNew bool) {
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

// Remove removes the entry for key, and returns the address of its value, or nil.
func (s *Store) Remove(key string) (value mem.Pointer) {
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
