package slab

import (
	"math"
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// run is memory for consecutive elements, zero from next on. Offsets are in bytes.
type run struct {
	base             mem.Pointer
	start, next, end int // start is where the open list begins
}

// Slab hands out zeroed elements of one kind.
type Slab struct {
	run
	size      int
	maxShared int   // bytes of the largest array that is not an allocation of its own
	allocated int   // bytes of blocks in this call, or of chunks since the last reset
	use       usage // of its blocks
	kind      *Kind
	group     *Group
	builder
	chunks chunkStock

	// Slices through which reflect allocates, copies and clears typed memory.
	from, to           mem.Slice
	fromValue, toValue reflect.Value
}

func newSlab(g *Group, kind *Kind, sharing sharing) *Slab {
	s := &Slab{size: kind.size, kind: kind, group: g}
	s.outermost = s
	switch {
	case sharing != never && g.isArena:
		s.maxShared = math.MaxInt
	case sharing == always:
		s.maxShared = MaxShared
	}
	s.fromValue = kind.slice.Value(mem.Pointer(&s.from))
	s.toValue = kind.slice.Value(mem.Pointer(&s.to))
	return s
}

// Full reports whether the slab has nothing for [Slab.Take].
func (s *Slab) Full() bool { return s.next == s.end }

// Take returns the next element of a slab that is not full.
func (s *Slab) Take() mem.Pointer {
	s.next += s.size
	return mem.Add(s.base, s.next-s.size)
}

// New returns a single value.
func (s *Slab) New() mem.Pointer { return s.takeOr((*Slab).make) }

// takeOr takes its slow path as an argument, which keeps it cheap enough to inline.
func (s *Slab) takeOr(slow func(*Slab) mem.Pointer) mem.Pointer {
	if s.next == s.end || mem.WordSize == 4 {
		return slow(s)
	}
	s.next += s.size
	return mem.Add(s.base, s.next-s.size)
}

func (s *Slab) make() mem.Pointer {
	switch {
	case s.maxShared > 0:
		return s.Array(1)
	case s.kind.one != nil:
		return s.kind.one()
	}
	return reflect.New(s.kind.typ).UnsafePointer()
}

// Array returns n > 0 consecutive elements, whose size must fit an int.
func (s *Slab) Array(n int) mem.Pointer {
	bytes := n * s.size
	if bytes > s.maxShared {
		return s.own(n)
	}
	if s.align(); bytes > s.end-s.next {
		s.refill(bytes)
	}
	s.next += bytes
	return mem.Add(s.base, s.next-bytes)
}

// align passes over an element that a 32-bit machine has put at an odd word. Programs may
// use 64-bit atomics on the first word of any allocated struct or slice.
func (s *Slab) align() {
	if mem.WordSize == 4 && s.kind.wide && s.next%8 != 0 && !s.Full() {
		s.next += s.size
	}
}

// refill moves on to a block or chunk of at least least bytes.
func (s *Slab) refill(least int) {
	g := s.group
	if s.allocated == 0 {
		g.open = append(g.open, s)
	}
	if g.isArena {
		s.nextChunk(least)
	} else {
		s.run = s.allocate(s.use.nextBlock(s.next, least, g.inputSize))
	}
	s.allocated += s.end
}

// allocate returns a new run of as many elements as fit in bytes, and at least one.
func (s *Slab) allocate(bytes int) run {
	n := max(bytes/s.size, 1)
	return run{base: s.own(n), end: n * s.size}
}

// own returns an allocation of n elements.
func (s *Slab) own(n int) mem.Pointer {
	if s.kind.array != nil {
		p := s.kind.array(n)
		if mem.Checked {
			mem.Declare("slab's array", p, n*s.size)
		}
		return p
	}
	s.toValue.Grow(n)
	p := s.to.Data
	s.to = mem.Slice{}
	if mem.Checked {
		mem.Declare("slab's array", p, n*s.size)
	}
	return p
}

// move copies n elements, and clears their old place.
func (s *Slab) move(dst, src mem.Pointer, n int) {
	if s.kind.move != nil {
		s.kind.move(dst, src, n)
		return
	}
	s.Copy(dst, src, n)
	s.Clear(src, n)
}

// Copy copies n elements.
func (s *Slab) Copy(dst, src mem.Pointer, n int) {
	if mem.Checked {
		mem.Check(dst, 0, n*s.size)
		mem.Check(src, 0, n*s.size)
	}
	s.to = mem.Slice{Data: dst, Len: n, Cap: n}
	s.from = mem.Slice{Data: src, Len: n, Cap: n}
	reflect.Copy(s.toValue, s.fromValue)
	s.to, s.from = mem.Slice{}, mem.Slice{}
}

// Clear zeroes n elements.
func (s *Slab) Clear(p mem.Pointer, n int) {
	if mem.Checked {
		mem.Check(p, 0, n*s.size)
	}
	s.to = mem.Slice{Data: p, Len: n, Cap: n}
	s.toValue.Clear()
	s.to = mem.Slice{}
}
