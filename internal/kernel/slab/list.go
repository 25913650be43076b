package slab

import (
	"iter"

	"github.com/taut/taut/internal/kernel/mem"
)

// A list whose length is not known starts in the slab's block or chunk, and stays there if
// it fits. A slab that shares nothing has a scratch run instead, from which each
// list is moved to an allocation of its exact size.

const (
	// A list that outgrows its run spills into pooled ones, each four times the
	// last up to 32 KiB, so that deep nesting takes little memory at each level.
	firstSpill   = 512
	spillClasses = 4
	// A scratch run grows to fit its lists, from the first size to the second.
	firstScratch, maxScratch = 128, 8 << 10
	// maxInner is how many inner slabs are kept for later lists.
	maxInner = 500
)

// builder is the part of a Slab that builds lists.
type builder struct {
	outermost *Slab
	inner     []*Slab // of the outermost: they serve the lists inside its own, by depth
	lists     int     // of the outermost: how many are open
	filled    []run   // the open list's earlier runs
	singles   int     // of the outermost: how many lists in a row have had one element
}

// Begin opens a list and returns the slab that builds it. Give it elements with
// [Slab.Add], and close it with [Slab.End] or [Slab.Discard].
// Elements do not move while the list is open,
// but users' code must not learn their addresses.
func (s *Slab) Begin() *Slab {
	if s.lists++; s.lists > 1 {
		s = s.innerSlab(s.lists - 2)
	}
	s.align()
	s.start = s.next
	return s
}

// ExpectsSingle reports whether the next list is likely to have one element, which costs much to
// move. That is then best built in [Slab.Single], and given to [Slab.AddMoved] if another follows.
func (s *Slab) ExpectsSingle() bool { return s.singles >= 2 && s.kind.move == nil && s.maxShared == 0 }

// Single returns an allocation of one element, apart from any list.
func (s *Slab) Single() mem.Pointer { return s.make() }

// AddMoved is [Slab.Add] for an element that has been built elsewhere.
func (s *Slab) AddMoved(element mem.Pointer) { s.Copy(s.Add(), element, 1) }

// List is [Slab.Begin] on the group's slab for kind.
func (g *Group) List(kind *Kind) *Slab { return g.Slab(kind).Begin() }

func (s *Slab) innerSlab(level int) *Slab {
	if level < len(s.inner) {
		return s.inner[level]
	}
	var inner *Slab
	if level < maxInner {
		inner = newSlab(s.group, s.kind, s.kind.sharing)
		s.inner = append(s.inner, inner)
	} else {
		inner = newSlab(s.group, s.kind, never)
	}
	inner.outermost = s
	return inner
}

// Add returns another element of the open list. A hot loop does the same in line.
func (s *Slab) Add() mem.Pointer {
	if s.Full() {
		s.Extend()
	}
	return s.Take()
}

// Extend makes room for another element of the open list.
func (s *Slab) Extend() {
	switch {
	case s.next > s.start:
		s.spill()
	case s.maxShared > 0:
		s.refill(s.size)
	default:
		s.run = s.allocate(firstScratch)
	}
}

func (s *Slab) spill() {
	class := min(len(s.filled), spillClasses-1)
	s.filled = append(s.filled, s.run)
	n := max(firstSpill<<(2*class)/s.size, 1)
	base, ok := s.kind.spares[class].Get().(mem.Pointer)
	if !ok {
		base = s.own(n)
	}
	s.run = run{base: base, end: n * s.size}
}

// End closes a list of n > 0 elements, and returns the first.
func (s *Slab) End(n int) mem.Pointer {
	outermost := s.outermost
	if outermost.lists--; n == 1 {
		outermost.singles++
	} else {
		outermost.singles = 0
	}
	if len(s.filled) > 0 {
		return s.gather(n)
	}
	built := mem.Add(s.base, s.start)
	if s.next-s.start <= s.maxShared {
		return built
	}
	list := s.own(n)
	s.move(list, built, n)
	s.next = s.start
	return list
}

// gather moves a list of n elements that has spilled into one piece of memory.
func (s *Slab) gather(n int) mem.Pointer {
	if s.unspill(); n*s.size > s.maxShared {
		s.next = s.start // the first run will be free again
	}
	list, at := s.Array(n), 0
	for _, r := range s.filled {
		count := min((r.next-r.start)/s.size, n-at)
		if count > 0 {
			s.move(mem.Add(list, at*s.size), mem.Add(r.base, r.start), count)
		}
		at += count
	}
	s.releaseSpills()
	return list
}

// unspill returns to the run in which the open list began, and leaves all of its runs in filled.
func (s *Slab) unspill() {
	s.filled = append(s.filled, s.run)
	s.run = s.filled[0]
}

// releaseSpills pools the runs after the first, which must be zero again.
func (s *Slab) releaseSpills() {
	for i, r := range s.filled[1:] {
		s.kind.spares[min(i, spillClasses-1)].Put(r.base)
	}
	clear(s.filled)
	s.filled = s.filled[:0]
	if s.maxShared == 0 && 2*s.end <= maxScratch {
		s.run = s.allocate(2 * s.end)
	}
}

// Runs yields the open list, of an unshared kind, as pairs of a first element and a count.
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

// Discard closes a list whose elements are all zero.
func (s *Slab) Discard() {
	s.outermost.lists--
	if len(s.filled) > 0 {
		s.unspill()
		s.releaseSpills()
	}
	s.next = s.start
}
