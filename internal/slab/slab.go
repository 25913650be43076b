package slab

import (
	"reflect"

	"github.com/taut/taut/internal/mem"
)

// run is memory for consecutive elements, zero from next on. Offsets are in bytes.
type run struct {
	base             mem.Pointer
	start, next, end int // start is where the open list begins
}

// Slab hands out zeroed elements of one kind.
type Slab struct {
	run
	size     int
	listing  bool  // a list is open
	epoch    int   // in which the open list began
	mustMove bool  // the open list cannot stay where it is
	inner    *Slab // serves a list inside the open one
	outer    *Slab // whose inner this one is
	latest   *Slab // the inner one, at any level, that last opened a list
	level    int   // how many slabs this one is inside
	filled   []run // the open list's earlier runs; the first lies in the chunk
	kind     *Kind
	group    *Group

	allocated int    // bytes of chunks in this epoch
	kept      []run  // the chunks of a group that recycles; next is how much may be dirty
	inUse     int    // how many of kept
	lastInUse int    // inUse at the last Reset
	budget    Budget // of kept
	want      int    // bytes that this epoch is expected to use

	// Slices through which reflect allocates, copies and clears typed memory.
	from, to           mem.Slice
	fromValue, toValue reflect.Value
}

func newSlab(g *Group, kind *Kind, level int) *Slab {
	s := &Slab{size: kind.size, kind: kind, group: g, level: level}
	s.fromValue = kind.slice.Value(mem.Pointer(&s.from))
	s.toValue = kind.slice.Value(mem.Pointer(&s.to))
	return s
}

// used returns the bytes of chunks that this epoch has taken or passed over.
func (s *Slab) used() int { return s.allocated - (s.end - s.next) }

// Full reports whether the slab needs [Slab.Prepare] or [Slab.Extend] before [Slab.Take].
func (s *Slab) Full() bool { return s.next == s.end }

// Take returns the next element of a slab that is not full.
func (s *Slab) Take() mem.Pointer {
	s.next += s.size
	return mem.Add(s.base, s.next-s.size)
}

// align passes over an element that a 32-bit machine has put at an odd word. Programs may
// use 64-bit atomics on the first word of any allocated struct or slice.
func (s *Slab) align() {
	if s.kind.wide && s.next%8 != 0 && !s.Full() {
		s.next += s.size
	}
}

// New returns a single value, for the caller to fill and then to pass to [Slab.Settle].
func (s *Slab) New() (p mem.Pointer, epoch int) {
	if mem.WordSize == 4 {
		s.align()
	}
	if s.Full() {
		if s.kind.pinned || s.size > maxSharedValue {
			return s.apart(s.size), noEpoch
		}
		s.newChunk(s.size)
	}
	s.group.within++
	return s.Take(), s.group.epoch
}

// noEpoch stands for a value that lies in no chunk.
const noEpoch = -1

// maxSharedValue is the size of the largest single value that is put in a chunk.
const maxSharedValue = ChunkSize / 4

// Prepare makes sure that a slab of single values is not full.
func (s *Slab) Prepare() {
	if s.next == s.end {
		s.newChunk(s.size)
	}
}

// NewArray is [Slab.New] for n > 0 consecutive values, which go to [Slab.SettleArray].
func (s *Slab) NewArray(n int) (p mem.Pointer, epoch int) {
	if s.kind.pinned || n > maxSharedValue || n*s.size > maxSharedValue {
		return s.apart(n * s.size), noEpoch
	}
	if mem.WordSize == 4 {
		s.align()
	}
	s.group.within++
	return s.Array(n), s.group.epoch
}

// Settle takes the results of New once the value is complete. If the epoch has
// ended since, it moves the value that p points to to an allocation of its own.
func (s *Slab) Settle(p *mem.Pointer, epoch int) {
	if epoch == s.group.epoch {
		s.group.within--
	} else {
		s.detach(p, 1, epoch)
	}
}

// SettleArray is [Slab.Settle] for the results of NewArray.
func (s *Slab) SettleArray(p *mem.Pointer, n, epoch int) {
	if epoch == s.group.epoch {
		s.group.within--
	} else {
		s.detach(p, n, epoch)
	}
}

// Leave takes the place of Settle for a value that cannot move.
func (s *Slab) Leave(epoch int) {
	if epoch == s.group.epoch {
		s.group.within--
	}
}

func (s *Slab) detach(p *mem.Pointer, n, epoch int) {
	if epoch != noEpoch {
		own := s.own(n * s.size)
		s.move(own, *p, n*s.size)
		*p = own
	}
}

// allocatorHeader is what Go adds to a larger allocation that holds pointers. A full
// chunk leaves room for it, or it would fall into a size class that wastes a tenth.
const allocatorHeader = 8

// newChunk starts a chunk of at least least bytes: as much as the last epoch
// used, and beyond that a third of what this one has. That step is capped, since the
// end of the last chunk is wasted.
func (s *Slab) newChunk(least int) {
	g := s.group
	if s.allocated == 0 {
		g.opened(s)
	}
	if g.recycles {
		s.recycleChunk(least)
		return
	}
	step := max(min(s.allocated/3, ChunkSize/4), s.allocated/12, g.minChunk>>(s.level/4))
	s.run = s.allocate(max(least, min(max(s.want*g.share/wholeShare-s.allocated, step), g.maxChunk-allocatorHeader)))
	s.allocated += s.end
	g.allocated += s.end
}

// own allocates bytes outside the chunks.
func (s *Slab) own(bytes int) mem.Pointer {
	s.group.Count(bytes)
	return s.allocate(bytes).base
}

// apart is own for a new value. One that is large makes what points to it leave its chunk.
func (s *Slab) apart(bytes int) mem.Pointer {
	s.group.Outside(bytes)
	return s.allocate(bytes).base
}

// allocate returns as many elements as fit in bytes, or in its size class.
func (s *Slab) allocate(bytes int) run {
	n := 1
	if bytes > s.size {
		n = bytes / s.size
	}
	const small = 256 // up to which size classes leave little over
	if bytes <= small && s.kind.make != nil {
		return run{base: s.kind.make(n), end: n * s.size}
	}
	s.toValue.Grow(n)
	r := run{base: s.to.Data, end: s.to.Cap * s.size}
	s.to = mem.Slice{}
	return r
}

// move copies elements and, unless they are pinned, clears their old place.
func (s *Slab) move(dst, src mem.Pointer, bytes int) {
	s.Copy(dst, src, bytes/s.size)
	if !s.kind.pinned {
		s.Clear(src, bytes/s.size)
	}
}

// Copy copies n elements.
func (s *Slab) Copy(dst, src mem.Pointer, n int) {
	s.to = mem.Slice{Data: dst, Len: n, Cap: n}
	s.from = mem.Slice{Data: src, Len: n, Cap: n}
	reflect.Copy(s.toValue, s.fromValue)
	s.to, s.from = mem.Slice{}, mem.Slice{}
}

// Clear zeroes n elements.
func (s *Slab) Clear(p mem.Pointer, n int) {
	s.to = mem.Slice{Data: p, Len: n, Cap: n}
	s.toValue.Clear()
	s.to = mem.Slice{}
}
