// Package flatmap has a map with string keys that the garbage collector does not
// scan. Keys and values lie side by side in large blocks of bytes, so ten million
// entries are a few thousand allocations that hold no pointers.
//
// It is exact: it takes keys of any length, compares them whole, and never evicts.
package flatmap

import (
	"iter"
	"reflect"
	"strings"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
)

// Map maps strings to values of type V, as a map[string]V does. Any number of
// goroutines may read it at once, but a change must exclude all other use.
//
// A V that holds pointers, as a string, slice or time.Time does, is correct too, but
// the collector must then scan the values, which gives up most of the gain.
//
// The zero Map is empty and ready, and must not be copied after use. A nil *Map
// is empty, and Set panics on it.
type Map[V any] struct {
	_      [0]sync.Mutex // makes go vet report copies
	store  store
	isFlat bool // the store is ready, and holds the values
	// boxes holds the values if they have pointers. The store then holds their numbers.
	boxes boxes[V]
}

// New returns an empty Map whose index has room for capacityHint entries.
func New[V any](capacityHint int) *Map[V] {
	m := new(Map[V])
	m.init(capacityHint)
	return m
}

func (m *Map[V]) init(capacityHint int) {
	t := reflect.TypeFor[V]()
	if m.isFlat = !hasPointers(t); !m.isFlat {
		t = reflect.TypeFor[boxNumber]()
	}
	m.store.init(int(t.Size()), capacityHint)
}

// Len returns the number of entries.
func (m *Map[V]) Len() int {
	if m.isUnused() {
		return 0
	}
	return m.store.count
}

func (m *Map[V]) isUnused() bool { return m == nil || m.store.directory == nil }

// Get returns the value for key, and whether there is one.
func (m *Map[V]) Get(key string) (value V, ok bool) {
	// A lookup in a large map waits for memory twice, and the processor can start the
	// next one meanwhile only if this one is short. So the usual ends come with no call.
	p, n := mem.StringData(key), len(key)
	if m == nil || !m.isFlat || !isUsual(n) {
		return m.search(key)
	}
	s := &m.store
	a, b := tail(p, n)
	h := s.finish(a, b^s.body(p, n), n)
	t := s.tableFor(h)
	home := t.at(h.home(len(t.buckets)))
	if matches := home.match(h.tag()); matches != 0 {
		// No address depends on the header, so all of a record's cache lines load at once.
		if record := s.log.at(home.ref(matches.first())); int(mem.Load8(record, 0)) == n {
			stored := mem.Add(record, 1)
			if c, d := tail(stored, n); c == a && d == b && sameBody(stored, p, n) {
				return mem.Load[V](stored, n), true
			}
		}
	} else if home.passed&h.passBit() == 0 {
		return value, false
	}
	return m.search(key)
}

// search is Get for any key, wherever it lies.
func (m *Map[V]) search(key string) (value V, ok bool) {
	if m.isUnused() {
		return value, false
	}
	stored, _, _ := m.store.find(key, m.store.hash(key))
	if stored == nil {
		return value, false
	}
	return m.valueAt(stored), true
}

func (m *Map[V]) valueAt(stored mem.Pointer) V {
	if !m.isFlat {
		return m.boxes.at(mem.Load[boxNumber](stored, 0)).value
	}
	return mem.Load[V](stored, 0)
}

// GetBytes is [Map.Get] for a key that is held as bytes. It does not allocate.
func (m *Map[V]) GetBytes(key []byte) (value V, ok bool) { return m.Get(mem.StringOf(key)) }

// Set sets the value for key. It copies key, and keeps no reference to it.
func (m *Map[V]) Set(key string, value V) {
	if m.store.directory == nil {
		m.init(0)
	}
	stored, isNew := m.store.insert(key)
	if m.isFlat {
		mem.Store(stored, 0, value)
		return
	}
	if isNew {
		mem.Store(stored, 0, m.boxes.take())
	}
	m.boxes.at(mem.Load[boxNumber](stored, 0)).value = value
}

// Delete removes the entry for key, if there is one.
func (m *Map[V]) Delete(key string) {
	if m.isUnused() {
		return
	}
	if stored := m.store.remove(key); stored != nil && !m.isFlat {
		m.boxes.free(mem.Load[boxNumber](stored, 0))
	}
}

// Clear removes all entries, and gives up their memory.
func (m *Map[V]) Clear() {
	if m.isUnused() {
		return
	}
	m.store.clear()
	m.boxes = boxes[V]{}
}

// All returns an iterator over the entries, in no specified order. The loop may
// change the map: an entry that is deleted before it is reached is not produced,
// one that is added may not be, and every other is produced once, with its current value.
//
// The keys are copies, made in blocks of up to 4 KiB, and can be kept.
func (m *Map[V]) All() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		if m.isUnused() {
			return
		}
		var keys keyCopier
		for key, stored := range m.store.all {
			if !yield(keys.copy(key), m.valueAt(stored)) {
				return
			}
		}
	}
}

// keyCopier copies keys into blocks, so that a kept key keeps no chunk of the map alive.
type keyCopier struct{ block []byte }

func (c *keyCopier) copy(key string) string {
	const maxBlock = 4 << 10
	if len(key) > cap(c.block)-len(c.block) {
		if len(key) > maxBlock/4 {
			return strings.Clone(key)
		}
		c.block = make([]byte, 0, min(2*(cap(c.block)+len(key)), maxBlock))
	}
	c.block = append(c.block, key...)
	return mem.StringOf(c.block[len(c.block)-len(key):])
}
