package slab

import "github.com/taut/taut/internal/mem"

// A format that declares lengths knows beforehand which values are large. If it
// takes those from [Slab.Own], and ends epochs only directly within them, nothing
// ever has to move.

// Array returns n > 0 consecutive elements.
func (s *Slab) Array(n int) mem.Pointer {
	bytes := n * s.size
	if bytes > s.end-s.next {
		if bytes > maxSharedValue && !s.group.recycles {
			s.group.allocated += bytes
			return s.allocate(bytes).base
		}
		s.newChunk(bytes)
	}
	s.next += bytes
	return mem.Add(s.base, s.next-bytes)
}

// Own returns n > 0 consecutive elements that share no chunk, unless the group recycles.
func (s *Slab) Own(n int) mem.Pointer {
	if s.group.recycles {
		return s.Array(n)
	}
	return s.allocate(n * s.size).base
}

// Charge adds bytes that a result holds outside the slabs to the epoch.
func (g *Group) Charge(bytes int) { g.allocated += bytes }

// Outgrew reports whether more than an epoch has been allocated since the given one began.
// Little input can do that within a value that was taken for small, and a bundle that
// holds such a value would let each of its parts keep all the others alive.
func (g *Group) Outgrew(epoch int) bool { return g.epoch != epoch || g.allocated > maxEpochSize }

// LargeBoundary is [Group.Boundary] where every value under construction is from
// [Slab.Own]. at is the position in the input, and size its length.
func (g *Group) LargeBoundary(at, size int) {
	if g.allocated > g.limit {
		g.endSizedEpoch(at, size)
	}
}

func (g *Group) endSizedEpoch(at, size int) {
	// The last epoch is a short one, and must not start with the chunks of a full one.
	taken := max(at-g.epochStart, 1)
	g.closeChunks()
	g.epochStart, g.maxChunk = at, ChunkSize
	g.share = int(min(int64(size-at)*wholeShare/int64(taken), wholeShare))
}
