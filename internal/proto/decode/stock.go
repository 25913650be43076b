package decode

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/slab"
)

// mapStock holds the maps that an arena has made for one field.
type mapStock struct {
	plan      *mapPlan
	maps      []stockedMap
	inUse     int
	lastInUse int // inUse at the last reset
	budget    slab.Budget
}

type stockedMap struct {
	value mem.Pointer
	cost  int // at its fullest, since a map never shrinks
}

// take sets the nil map at m to an empty one, for n entries.
func (s *mapStock) take(pl *mapPlan, m *mem.Pointer, n int) {
	if s.inUse == len(s.maps) {
		s.plan, s.maps = pl, append(s.maps, stockedMap{})
	}
	kept, cost := &s.maps[s.inUse], pl.cost(n)
	s.inUse++
	const maxOversize = 8 // a larger map is slower to clear and to read than a new one
	if kept.value != nil && kept.cost <= maxOversize*cost {
		*m = kept.value
		pl.access.Clear(mem.Pointer(m))
		return
	}
	pl.access.Make(mem.Pointer(m), n)
	s.budget.Held += cost - kept.cost
	*kept = stockedMap{*m, cost}
}

// reset makes the maps free for reuse.
func (s *mapStock) reset() {
	used := 0
	for i := range s.maps[:s.inUse] {
		kept := &s.maps[i]
		cost := s.plan.cost(s.plan.access.Len(mem.Pointer(&kept.value)))
		used += cost
		s.budget.Held += max(cost-kept.cost, 0)
		kept.cost = max(cost, kept.cost)
	}
	if s.budget.Overrun(used) {
		s.maps = nil
	}
	// Maps that this round left out would keep the strings of earlier ones alive.
	for i := s.inUse; i < min(s.lastInUse, len(s.maps)); i++ {
		s.plan.access.Clear(mem.Pointer(&s.maps[i].value))
	}
	s.inUse, s.lastInUse = 0, s.inUse
}
