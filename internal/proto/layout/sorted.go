package layout

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/keysort"
	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
)

// MapSource says how to copy the entries of one type of map to an [Entry].
type MapSource struct {
	access     mapaccess.Access
	keyKind    reflect.Kind
	key, value int // offsets
}

// SourceOf returns the MapSource of the map f.
func SourceOf(f *Field) *MapSource {
	fields := EntryOf(f).Fields
	return &MapSource{mapaccess.To(f.Type), f.Type.Key().Kind(), fields[0].Offset, fields[1].Offset}
}

// Each copies each entry of the map at m to entry, and calls v.
func (s *MapSource) Each(m mem.Pointer, entry *Entry, v mapaccess.Visitor) {
	s.access.Each(m, mem.Add(mem.Pointer(entry), s.key), mem.Add(mem.Pointer(entry), s.value), v)
}

// MapSorter puts the entries of maps in the order of their keys. It keeps copies of
// them on a stack, since a map's values may hold further maps.
type MapSorter struct {
	current Entry
	order   []uint64
	keys    []string
	entries []SortedEntry
}

// SortedEntry is a value, with its key if that is a number or a bool.
type SortedEntry struct {
	Key   uint64 // as in Cell.Number
	Value Cell
}

// Visit collects the current entry, for [MapSorter.Push].
func (s *MapSorter) Visit() {
	s.keys = append(s.keys, s.current.Key.String)
	s.entries = append(s.entries, SortedEntry{s.current.Key.Number, s.current.Value})
}

// Push copies and sorts the map at m. order has the indexes into keys and entries, least
// key first; keys is for those that are strings. All are good until their [MapSorter.Pop]:
// a later Push may move the stack, but leaves the old memory as it is.
func (s *MapSorter) Push(source *MapSource, m mem.Pointer) (order []uint64, keys []string, entries []SortedEntry) {
	first := len(s.entries)
	current := mem.Pointer(&s.current)
	source.access.Each(m, mem.Add(current, source.key), mem.Add(current, source.value), s) // source.Each would not inline
	s.current = Entry{}
	keys, entries = s.keys[first:], s.entries[first:]
	count := len(entries)
	s.order = slices.Grow(s.order, 2*count)[:first+count] // keysort needs as much again
	order = s.order[first:]
	switch source.keyKind {
	case reflect.String:
		keysort.Order(keys, order, order[count:2*count])
	case reflect.Int32:
		orderNumbers[int32](entries, order)
	case reflect.Uint32:
		orderNumbers[uint32](entries, order)
	case reflect.Int64:
		orderNumbers[int64](entries, order)
	case reflect.Uint64:
		orderNumbers[uint64](entries, order)
	default: // a bool
		orderNumbers[uint8](entries, order)
	}
	return order, keys, entries
}

// Pop lets go of the last map that was pushed, which had count entries.
func (s *MapSorter) Pop(count int) {
	first := len(s.entries) - count
	clear(s.keys[first:])
	clear(s.entries[first:])
	s.order, s.keys, s.entries = s.order[:first], s.keys[:first], s.entries[:first]
}

// Trim drops a stack that has grown large, unless a map is still on it.
func (s *MapSorter) Trim() {
	const maxKept = 1 << 10
	if cap(s.entries) > maxKept && len(s.entries) == 0 {
		*s = MapSorter{}
	}
}

// orderNumbers is [keysort.Order] for keys of type T.
func orderNumbers[T cmp.Ordered](entries []SortedEntry, order []uint64) {
	for k := range order {
		order[k] = uint64(k)
	}
	slices.SortFunc(order, func(a, b uint64) int {
		return cmp.Compare(*(*T)(mem.Pointer(&entries[a].Key)), *(*T)(mem.Pointer(&entries[b].Key)))
	})
}
