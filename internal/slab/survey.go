package slab

import (
	"cmp"
	"slices"
	"sync"
)

// survey notes what some calls used, and then picks the bundle that would have served them best.
type survey struct {
	mu    sync.Mutex
	calls int
	uses  []use
	made  int // bundles
}

// use is the bytes of one kind in each call of a survey.
type use struct {
	kind  *Kind
	bytes [surveyCalls]int
}

const (
	surveyCalls = 16
	// maxBundles bounds the layouts for one type and size, since reflect never frees a type.
	maxBundles = 8
	// maxBundle is the size of the largest bundle, and maxPart that of a part.
	maxBundle, maxPart = 4 * ChunkSize, ChunkSize / 2

	// Costs are in bytes of garbage.
	chunkCost = 128
	partCost  = 10
	// A new layout must save this much in each call.
	leastSaving = chunkCost / 2
)

// note adds the call that g is ending. It passes over one that would have to wait.
func (class *bundleClass) note(g *Group) {
	if class.survey.Load() == nil {
		class.survey.CompareAndSwap(nil, new(survey))
	}
	v := class.survey.Load()
	if !v.mu.TryLock() {
		return
	}
	defer v.mu.Unlock()
	for _, s := range g.open {
		if s.level > 0 || s.kind.alone {
			continue
		}
		k := slices.IndexFunc(v.uses, func(u use) bool { return u.kind == s.kind })
		if k < 0 {
			k, v.uses = len(v.uses), append(v.uses, use{kind: s.kind})
		}
		v.uses[k].bytes[v.calls] = s.used()
	}
	if v.calls++; v.calls == surveyCalls {
		if current := class.current.Load(); current != &retired {
			class.current.CompareAndSwap(current, v.choose(cmp.Or(current, &noBundle)))
		}
		v.calls, v.uses = 0, v.uses[:0]
	}
}

var noBundle bundle

// choose returns current, unless no bundle or a new one would have cost less.
func (v *survey) choose(current *bundle) *bundle {
	if v.cost(nil) < v.cost(current.parts) {
		current = &noBundle
	}
	var parts []part
	size := 0
	for _, u := range v.uses {
		best := 0
		for _, bytes := range u.bytes {
			if bytes <= min(maxPart, maxBundle-size) && u.cost(bytes) < u.cost(best) {
				best = bytes
			}
		}
		if best > 0 {
			parts, size = append(parts, part{kind: u.kind, bytes: best}), size+best
		}
	}
	if v.made == maxBundles || v.cost(parts)+surveyCalls*leastSaving > v.cost(current.parts) {
		return current
	}
	v.made++
	return newBundle(parts)
}

// cost returns what the surveyed calls would have wasted with a bundle of parts.
func (v *survey) cost(parts []part) (cost int) {
	if parts != nil {
		cost = surveyCalls * chunkCost
	}
	for _, u := range v.uses {
		cost += u.cost(0)
	}
	for _, p := range parts {
		var u use
		if k := slices.IndexFunc(v.uses, func(u use) bool { return u.kind == p.kind }); k >= 0 {
			u = v.uses[k]
		}
		cost += u.cost(p.bytes) - u.cost(0)
	}
	return cost
}

// cost is [survey.cost] for one kind, with a part of the given size.
func (u *use) cost(part int) (cost int) {
	for _, used := range u.bytes {
		if part > 0 {
			cost += partCost
		}
		if used > part {
			cost += chunkCost + part/2 // a list that does not fit leaves the rest unused
		} else {
			cost += part - used
		}
	}
	return cost
}
