// Package slab allocates the many small results of one decoding call from a few chunks.
//
// A kept value keeps its chunk alive, and with it all that its neighbours point
// to. Three rules bound that:
//
//   - No chunk serves two calls.
//   - All typed chunks of a call close together, between list elements. The
//     time between two closings is an epoch.
//   - A value that was under construction when an epoch ended moves to an
//     allocation of its own, so no chunk points into another epoch.
package slab

import "github.com/taut/taut/internal/mem"

const (
	// ChunkSize is the most that a chunk of small values holds.
	ChunkSize = 4 << 10
	// epochSize is how much is allocated before a long list ends the epoch.
	epochSize = 40 << 10
	// maxEpochSize is how much is allocated before any list ends it. The rest of
	// the promised 64 KiB is room for the element that crosses the line.
	maxEpochSize = 50 << 10
	// MaxElement is the most that a small element may add to an epoch that is full.
	MaxElement = 64<<10 - epochSize
	// longList is the input, in bytes, after which a list is no longer part of a small record.
	longList   = 4 << 10
	wholeShare = 64
)

// Group holds the slabs of one call at a time. Between calls it keeps no pointer
// to a result, only how much of each kind the last call used.
type Group struct {
	text       textChunk
	textUsed   int // bytes of text in this call, but for those of the current chunk
	textWanted int // bytes of text that this call is expected to take, or 0
	allocated  int // bytes in this epoch
	limit      int // allocated beyond which a long list ends the epoch
	within     int // lists and values under construction in chunks of this epoch
	epoch      int // number of the current epoch
	maxChunk   int // keeps a small call from taking the chunks of a large one
	minChunk   int // keeps a large call from starting each kind with a few elements
	epochStart int // in the input
	share      int // of a full epoch that the current one is expected to be, up to wholeShare
	recycles   bool
	calls      int          // since the last that was surveyed
	surveyed   *bundleClass // set if this call is
	slabs      []*Slab      // by Kind.id
	open       []*Slab      // those that hold a chunk of this epoch
}

// Start begins a call whose input is expected to be inputSize bytes long.
func (g *Group) Start(inputSize int) {
	g.limit, g.epochStart, g.share = epochSize, 0, wholeShare
	g.maxChunk = 2 * min(inputSize, ChunkSize/2)
	g.minChunk = min(inputSize/128, ChunkSize/12)
}

// Finish ends a call, and returns how many bytes of text it took. No list may be open.
func (g *Group) Finish() (text int) {
	text, g.textUsed, g.textWanted = g.textUsed+g.text.next, 0, 0
	if g.text.base != nil {
		g.text = textChunk{}
	}
	if g.surveyed != nil {
		g.surveyed.note(g)
		g.surveyed = nil
	}
	g.closeChunks()
	return text
}

// Count adds bytes that a result holds outside the slabs, such as a map's, to the epoch.
// They matter only where a chunk can reach them.
func (g *Group) Count(bytes int) {
	if g.within > 0 {
		g.allocated += bytes
	}
}

// Outside is [Group.Count] for a whole value of any size. One that is large ends
// the epoch, so that what holds it leaves its chunk.
func (g *Group) Outside(bytes int) {
	if g.Count(bytes); bytes > 4*ChunkSize {
		g.Boundary(bytes)
	}
}

// Epoch returns a number that changes when the chunks close.
func (g *Group) Epoch() int { return g.epoch }

// Boundary must be called between the elements of every list or map, with the
// number of input bytes that it has taken so far.
func (g *Group) Boundary(listInput int) {
	if g.allocated > g.limit {
		g.endEpoch(listInput)
	}
}

func (g *Group) endEpoch(listInput int) {
	switch {
	case listInput >= longList:
		g.closeChunks()
		g.limit, g.maxChunk = epochSize, ChunkSize
	case g.allocated > maxEpochSize:
		// A small record now holds two epochs, so the second must end with it.
		g.closeChunks()
		g.limit, g.maxChunk = 0, ChunkSize/16
	}
}

// opened notes that s holds a chunk. Calls of one type tend to open the same slabs in
// the same order, and a pointer that is not written again costs no barrier.
func (g *Group) opened(s *Slab) {
	if n := len(g.open); n < cap(g.open) && *mem.Index(g.open, n) == s {
		g.open = g.open[:n+1]
	} else {
		g.open = append(g.open, s)
	}
}

func (g *Group) closeChunks() {
	for _, s := range g.open {
		if g.share == wholeShare {
			s.want = s.used()
			if g.allocated > epochSize/2 {
				// Asking for all of it at once would end the next epoch as it starts.
				s.want -= s.want / 4
			}
		}
		s.allocated = 0
		if s.listing {
			s.mustMove = true
		} else {
			s.run = run{}
		}
	}
	g.open = g.open[:0]
	g.allocated, g.within = 0, 0
	g.epoch++
}

// Slab returns the group's slab for kind. It is the same in every call.
func (g *Group) Slab(kind *Kind) *Slab { return g.slabOr(kind, (*Group).addSlab) }

// slabOr takes its slow path as an argument, which keeps it cheap enough to inline.
func (g *Group) slabOr(kind *Kind, add func(*Group, *Kind) *Slab) *Slab {
	if kind.id < len(g.slabs) && g.slabs[kind.id] != nil {
		return g.slabs[kind.id]
	}
	return add(g, kind)
}

func (g *Group) addSlab(kind *Kind) *Slab {
	if missing := kind.id + 1 - len(g.slabs); missing > 0 {
		g.slabs = append(g.slabs, make([]*Slab, missing)...)
	}
	g.slabs[kind.id] = newSlab(g, kind, 0)
	return g.slabs[kind.id]
}
