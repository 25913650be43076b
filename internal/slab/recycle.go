package slab

import "math"

// maxKeptChunk is the size to which the chunks of a recycling group grow. One
// of them is cleared at a time, just before its use, and should stay in the cache.
const maxKeptChunk = 16 << 10

// Recycle makes an unused group keep its chunks, and hand out their memory again
// after each [Group.Reset]. Such a group has no epochs, and takes the place of
// Start and Finish with Reset. Memory is only ever reused as the same type.
func (g *Group) Recycle() { g.recycles, g.limit = true, math.MaxInt }

// Reset makes all that a recycling group has handed out free for reuse.
func (g *Group) Reset() {
	for _, s := range g.open {
		s.kept[s.inUse-1].next = s.next
		used := 0
		for _, chunk := range s.kept[:s.inUse] {
			used += chunk.next
		}
		if s.budget.Overrun(used) {
			s.kept = nil
		}
		// Chunks that this round left out would keep the strings of earlier ones alive.
		for k := s.inUse; k < min(s.lastInUse, len(s.kept)); k++ {
			s.Clear(s.kept[k].base, s.kept[k].next/s.size)
			s.kept[k].next = 0
		}
		s.lastInUse = s.inUse
		s.run, s.inUse, s.allocated = run{}, 0, 0
	}
	g.open, g.allocated = g.open[:0], 0
}

// recycleChunk moves on to a kept chunk of at least least bytes, or makes one.
func (s *Slab) recycleChunk(least int) {
	if s.inUse > 0 {
		s.kept[s.inUse-1].next = s.next
	}
	if s.inUse == len(s.kept) {
		s.kept = append(s.kept, run{})
	}
	chunk := &s.kept[s.inUse]
	if chunk.end < least {
		// Growing by half at least bounds the work when sizes creep up.
		larger := s.allocate(max(least, chunk.end+chunk.end/2, min(s.allocated+firstSpill, maxKeptChunk)))
		s.budget.Held += larger.end - chunk.end
		*chunk = larger
	} else if chunk.next > 0 {
		s.Clear(chunk.base, chunk.next/s.size)
	}
	s.run = run{base: chunk.base, end: chunk.end}
	s.inUse++
	s.allocated += s.end
}

// Budget bounds memory that is reused in the order of its last use. Each place in
// that order keeps the largest size that it has served, so the sum can grow far
// beyond what any one round needs.
type Budget struct {
	// Held is the bytes that are kept.
	Held int
	peak int
}

// Overrun ends a round that used the given bytes. If it reports true, the caller
// must drop all that it holds.
func (b *Budget) Overrun(used int) bool {
	if b.peak = max(b.peak, used); b.Held <= 4*(b.peak+maxKeptChunk) {
		return false
	}
	b.Held = 0
	return true
}
