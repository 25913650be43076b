// Package slab allocates the results of decoding.
//
// By default, whatever can point elsewhere or take a finalizer is an allocation of
// its own. Only short text and numbers share a block, which is small, holds no
// pointer and serves one call; and the boxes of short strings, which never change.
//
// An arena takes all but text from large chunks, and hands those out again after a reset.
//
// One [Slab] serves both: where nothing is shared, it is always full.
package slab

import "github.com/taut/taut/internal/kernel/mem"

const (
	// BlockSize is the most bytes that values share by default.
	BlockSize = 512
	// MaxShared is the size of the largest value in such a block.
	MaxShared = 128
)

// Group holds the slabs of an arena, or of one call at a time. Between calls it keeps
// no pointer to a result, unless it is an arena. Call [Group.Init] first.
type Group struct {
	text    textBlock
	textUse usage
	boxes   *Slab // of strings in interfaces
	reach   int   // how many blocks of text the current block of boxes may point into

	isArena   bool
	abandoned bool // the next reset must reuse nothing
	hasWindow bool // this call has opened one
	inputSize int  // of this call

	slabs    []*Slab     // by the low bits of Kind.id, as few as tell those in use apart
	open     []*Slab     // those that hold a block or chunk
	maps     []*mapStock // by MapKind.id, in an arena
	openMaps []*mapStock // those that have handed out a map
}

// Init prepares a zero Group.
func (g *Group) Init(isArena bool) {
	g.isArena, g.slabs = isArena, make([]*Slab, 16)
	g.boxes = g.Slab(stringBoxes)
}

// IsArena reports whether the group reuses memory.
func (g *Group) IsArena() bool { return g.isArena }

// Start begins a call. inputSize is the length of its input, or 0 if that is not known.
func (g *Group) Start(inputSize int) { g.inputSize = inputSize }

// Finish ends a call. No list may be open.
func (g *Group) Finish() {
	if g.hasWindow = false; !g.isArena && (g.text.base != nil || len(g.open) > 0) {
		g.closeBlocks()
	}
}

func (g *Group) closeBlocks() {
	if g.text.base != nil {
		g.textUse.finish(g.text.next)
		g.text = textBlock{}
	}
	for _, s := range g.open {
		s.use.finish(s.next)
		s.run, s.allocated = run{}, 0
	}
	g.open = g.open[:0]
}

// Slab returns the group's slab for kind. It is the same in every call.
func (g *Group) Slab(kind *Kind) *Slab { return g.slabOr(kind, (*Group).addSlab) }

// slabOr takes its slow path as an argument, which keeps it cheap enough to inline.
func (g *Group) slabOr(kind *Kind, add func(*Group, *Kind) *Slab) *Slab {
	if s := *mem.Index(g.slabs, kind.id&(len(g.slabs)-1)); s != nil && s.kind == kind {
		return s
	}
	return add(g, kind)
}

func (g *Group) addSlab(kind *Kind) *Slab {
	for g.slabs[kind.id&(len(g.slabs)-1)] != nil {
		wider := make([]*Slab, 2*len(g.slabs))
		for _, s := range g.slabs {
			if s != nil {
				wider[s.kind.id&(len(wider)-1)] = s
			}
		}
		g.slabs = wider
	}
	s := newSlab(g, kind, kind.sharing)
	g.slabs[kind.id&(len(g.slabs)-1)] = s
	return s
}
