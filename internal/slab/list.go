package slab

import (
	"cmp"
	"iter"

	"github.com/taut/taut/internal/mem"
)

const (
	// A list that outgrows its chunk spills into pooled runs, each four times the
	// last up to 32 KiB, so that deep nesting takes little memory at each level.
	firstSpill   = 512
	spillClasses = 4
	// maxSharedList is the longest list, in bytes, that is moved into a chunk.
	maxSharedList = ChunkSize / 2
	// maxLevel is how many inner slabs are kept for later lists.
	maxLevel = 500
)

// Begin opens a list and returns the slab that builds it. Add elements with
// [Slab.Take], after [Slab.Extend] if the slab is full, and close it with
// [Slab.End] or [Slab.Discard]. Elements do not move while the list is open.
func (s *Slab) Begin() *Slab {
	s = s.open()
	s.epoch = s.group.epoch
	s.group.within++
	return s
}

func (s *Slab) open() *Slab {
	if s.listing {
		s = s.innermost()
	}
	if mem.WordSize == 4 {
		s.align()
	}
	s.listing, s.start = true, s.next
	return s
}

// List is [Slab.Begin] on the group's slab for kind.
func (g *Group) List(kind *Kind) *Slab { return g.Slab(kind).Begin() }

// innermost returns the first slab within s that has no open list. It searches from
// the one that it last returned, so deep nesting takes linear time.
func (s *Slab) innermost() *Slab {
	at := cmp.Or(s.latest, s)
	for !at.listing {
		at = at.outer
	}
	for ; at.listing; at = at.inner {
		if at.inner == nil {
			inner := newSlab(s.group, s.kind, at.level+1)
			if inner.level > maxLevel {
				s.latest = at
				return inner
			}
			at.inner, inner.outer = inner, at
		}
	}
	if s.latest != at { // which spares a write barrier
		s.latest = at
	}
	return at
}

// Extend makes room for another element of the open list.
func (s *Slab) Extend() {
	switch {
	case s.next > s.start:
		s.spill()
	case s.kind.pinned:
		s.run, s.mustMove = s.allocate(min(4*s.size, firstSpill)), true
		s.group.Count(s.end)
	default:
		s.newChunk(s.size)
	}
}

func (s *Slab) spill() {
	class := min(len(s.filled), spillClasses-1)
	s.filled = append(s.filled, s.run)
	s.mustMove = true
	bytes := max(firstSpill<<(2*class)/s.size, 1) * s.size
	base, ok := s.kind.spares[class].Get().(mem.Pointer)
	if !ok {
		base = s.allocate(bytes).base
	}
	s.run = run{base: base, end: bytes}
}

// End closes a list that is not empty and returns its first element.
func (s *Slab) End() mem.Pointer {
	s.listing = false
	if s.epoch == s.group.epoch {
		s.group.within--
	}
	if s.mustMove {
		return s.gather()
	}
	return mem.Add(s.base, s.start)
}

// gather moves the list into one piece of memory.
func (s *Slab) gather() mem.Pointer {
	if s.kind.pinned && len(s.filled) == 0 {
		list := s.base
		s.run, s.mustMove = run{}, false
		return list
	}
	s.filled = append(s.filled, s.run)
	total := 0
	for _, r := range s.filled {
		total += r.next - r.start
	}
	var list mem.Pointer
	if s.allocated > 0 && total <= maxSharedList {
		s.newChunk(total)
		list, s.next = s.base, total
	} else {
		list = s.own(total)
		s.run = run{}
		if s.allocated > 0 { // the chunk is still of this epoch
			s.run = s.filled[0]
			s.next = s.start
		}
	}
	at := 0
	for _, r := range s.filled {
		s.move(mem.Add(list, at), mem.Add(r.base, r.start), r.next-r.start)
		at += r.next - r.start
	}
	s.releaseSpills()
	return list
}

// releaseSpills pools the runs after the first, which must be zero again.
func (s *Slab) releaseSpills() {
	if !s.kind.pinned {
		for i, r := range s.filled[1:] {
			s.kind.spares[min(i, spillClasses-1)].Put(r.base)
		}
	}
	clear(s.filled)
	s.filled, s.mustMove = s.filled[:0], false
}

// Scratch opens a list that will be discarded, and returns the slab that builds
// it. Its memory is used again and again, and belongs to no epoch.
func (s *Slab) Scratch() *Slab {
	s = s.open()
	if s.base == nil {
		s.run = s.allocate(firstSpill)
	}
	return s
}

// Runs yields the open list as pairs of a first element and a count.
func (s *Slab) Runs() iter.Seq2[mem.Pointer, int] {
	return func(yield func(mem.Pointer, int) bool) {
		for i := 0; i <= len(s.filled); i++ {
			r := &s.run
			if i < len(s.filled) {
				r = &s.filled[i]
			}
			if !yield(r.base, int(uint32(r.next)/uint32(s.size))) {
				return
			}
		}
	}
}

// Discard closes a list from [Slab.Scratch], whose elements the caller has
// zeroed unless they are pinned.
func (s *Slab) Discard() {
	if s.mustMove {
		s.filled = append(s.filled, s.run)
		s.run = s.filled[0]
		s.releaseSpills()
	}
	s.listing, s.next = false, 0
	if s.kind.pinned {
		s.run = run{}
	}
}
