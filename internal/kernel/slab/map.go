package slab

import (
	"reflect"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
)

// MapKind describes one type of map.
type MapKind struct {
	mapaccess.Access
	// Unshared is set if not even an arena may reuse such a map.
	Unshared  bool
	id        int
	entryCost int // an estimate of the bytes that a map takes for an entry
}

var mapKinds atomic.Int32

// NewMapKind returns a MapKind for maps of type t.
func NewMapKind(t reflect.Type, access mapaccess.Access) *MapKind {
	return &MapKind{Access: access, id: int(mapKinds.Add(1)) - 1, entryCost: 2 * int(t.Key().Size()+t.Elem().Size())}
}

// leastEntries is how many entries any map has room for.
const leastEntries = 8

// cost estimates the bytes of a map of n entries.
func (k *MapKind) cost(n int) int { return max(n, leastEntries) * k.entryCost }

// MakeMap sets the nil map at m to an empty one with room for n entries.
func (g *Group) MakeMap(k *MapKind, m mem.Pointer, n int) {
	if !g.isArena || k.Unshared {
		k.Make(m, n)
		return
	}
	if k.id >= len(g.maps) || g.maps[k.id] == nil {
		g.maps = append(g.maps, make([]*mapStock, max(k.id+1-len(g.maps), 0))...)
		g.maps[k.id] = &mapStock{kind: k}
	}
	stock := g.maps[k.id]
	if stock.inUse == 0 {
		g.openMaps = append(g.openMaps, stock)
	}
	stock.take(m, n)
}

// Fit follows MakeMap once n entries have been put in the map. If most of their keys
// were repeats, it replaces the map with one of the right size.
func (k *MapKind) Fit(m mem.Pointer, n int) {
	if n > leastEntries {
		k.fit(m, n)
	}
}

func (k *MapKind) fit(m mem.Pointer, n int) {
	if k.Len(m) < n-n/4 {
		k.Shrink(m)
	}
}

// mapStock holds the maps that an arena has made of one kind.
type mapStock struct {
	kind      *MapKind
	maps      []stockedMap
	inUse     int
	lastInUse int // inUse at the last reset
	budget    budget
}

type stockedMap struct {
	value    mem.Pointer
	cost     int // at its fullest, since a map never shrinks
	lastCost int // of what it held at the last reset
}

func (s *mapStock) take(m mem.Pointer, n int) {
	k := s.kind
	if s.inUse == len(s.maps) {
		s.maps = append(s.maps, stockedMap{})
	}
	kept, cost := &s.maps[s.inUse], k.cost(n)
	s.inUse++
	const maxOversize = 8 // a larger map is slower to clear and to read than a new one
	if kept.value != nil && kept.cost <= maxOversize*max(cost, kept.lastCost) {
		*(*mem.Pointer)(m) = kept.value
		k.Clear(m)
		return
	}
	k.Make(m, n)
	s.budget.held += cost - kept.cost
	*kept = stockedMap{value: *(*mem.Pointer)(m), cost: cost}
}

// reset makes the maps free for reuse.
func (s *mapStock) reset() {
	used := 0
	for i := range s.maps[:s.inUse] {
		kept := &s.maps[i]
		kept.lastCost = s.kind.cost(s.kind.Len(mem.Pointer(&kept.value)))
		used += kept.lastCost
		s.budget.held += max(kept.lastCost-kept.cost, 0)
		kept.cost = max(kept.lastCost, kept.cost)
	}
	if s.budget.overrun(used) {
		s.maps = nil
	}
	// Maps that this round left out would keep the strings of earlier ones alive.
	for i := s.inUse; i < min(s.lastInUse, len(s.maps)); i++ {
		s.kind.Clear(mem.Pointer(&s.maps[i].value))
	}
	s.inUse, s.lastInUse = 0, s.inUse
}
