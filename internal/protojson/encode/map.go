package encode

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/kernel/keysort"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/plan"
)

// entries is a stack of copies of the entries of the maps that are being written.
type entries struct {
	current layout.Entry
	keys    []string // if they are strings
	cells   []cell
	order   []uint64
}

type cell struct {
	key   uint64 // if it is a number
	value layout.Cell
}

// Visit collects the current entry.
func (s *entries) Visit() {
	s.keys = append(s.keys, s.current.Key.String)
	s.cells = append(s.cells, cell{s.current.Key.Number, s.current.Value})
}

// trim drops a stack that has grown large.
func (s *entries) trim() {
	const maxKept = 1 << 10
	if cap(s.cells) > maxKept {
		*s = entries{}
	}
}

// entriesOf writes the map at m, in the order of its keys.
func (e *encoder) entriesOf(pl *plan.Map, m mem.Pointer, start int) int {
	s := &e.entries
	first, current := len(s.cells), mem.Pointer(&s.current)
	pl.Each(m, mem.Add(current, pl.Key.Offset), mem.Add(current, pl.Value.Offset), s)
	s.current = layout.Entry{}
	// An inner map may move the stack, but leaves these as they are.
	keys, cells := s.keys[first:], s.cells[first:]
	s.order = slices.Grow(s.order, 2*len(cells))[:first+len(cells)]
	order := s.order[first:]
	if pl.Key.Kind == plan.String {
		keysort.Order(keys, order, order[len(order):2*len(order)])
	} else {
		orderNumbers(pl.Key.Kind, cells, order)
	}

	n := start
	for _, k := range order {
		e.Reserve(n, 0)
		mem.Store8(e.Base, n, ',')
		key := n + 1
		switch number := mem.Pointer(&cells[k].key); pl.Key.Kind {
		case plan.String:
			n = e.quote(&pl.Key, keys[k], key)
		case plan.Int64, plan.Uint64:
			n = e.value(&pl.Key, number, key)
		default:
			n = e.quotes(key, e.value(&pl.Key, number, key+1))
		}
		if n < 0 {
			break
		}
		colon := n
		mem.Store8(e.Base, colon, ':')
		if n = e.value(&pl.Value, mem.Add(mem.Pointer(&cells[k].value), pl.Value.Offset-layout.ValueOffset), colon+1); n < 0 {
			e.err.InMap(e.Bytes[key:colon])
			break
		}
	}

	clear(s.keys[first:])
	clear(s.cells[first:])
	s.keys, s.cells, s.order = s.keys[:first], s.cells[:first], s.order[:first]
	if n < 0 {
		return failed
	}
	return e.Enclose(start, n, '{')
}

// orderNumbers is [keysort.Order] for keys that are not strings.
func orderNumbers(kind plan.Kind, cells []cell, order []uint64) {
	for k := range order {
		order[k] = uint64(k)
	}
	switch kind {
	case plan.Int32:
		orderBy[int32](cells, order)
	case plan.Uint32:
		orderBy[uint32](cells, order)
	case plan.Int64:
		orderBy[int64](cells, order)
	case plan.Uint64:
		orderBy[uint64](cells, order)
	default:
		orderBy[uint8](cells, order)
	}
}

func orderBy[T cmp.Ordered](cells []cell, order []uint64) {
	slices.SortFunc(order, func(a, b uint64) int {
		return cmp.Compare(*(*T)(mem.Pointer(&cells[a].key)), *(*T)(mem.Pointer(&cells[b].key)))
	})
}
