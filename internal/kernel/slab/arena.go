package slab

// maxChunk is the size to which an arena's chunks grow. One of them is cleared at a
// time, just before its use, and should stay in the cache.
const maxChunk = 16 << 10

// Arena keeps a decoder, whose group is an arena, between calls. A call takes it out, since
// users' code may panic, or use the same Arena meanwhile. The zero Arena is ready.
type Arena[Decoder any] struct {
	decoder *Decoder
	group   *Group
}

// Take returns the decoder, or if that is out, a new one.
func (a *Arena[Decoder]) Take(newDecoder func(isArena bool) *Decoder) *Decoder {
	d := a.decoder
	if d == nil {
		return newDecoder(true)
	}
	a.decoder = nil
	return d
}

// Put ends a call that d has served from g.
func (a *Arena[Decoder]) Put(d *Decoder, g *Group) { a.decoder, a.group = d, g }

// Reset makes all that has been decoded free for reuse, as the same type.
func (a *Arena[Decoder]) Reset() {
	if a.decoder != nil {
		a.group.reset()
	}
}

func (g *Group) reset() {
	for _, s := range g.open {
		if s.reset(); g.abandoned {
			s.chunks = chunkStock{}
		}
	}
	for _, stock := range g.openMaps {
		if stock.reset(); g.abandoned {
			*stock = mapStock{kind: stock.kind}
		}
	}
	g.open, g.openMaps, g.abandoned = g.open[:0], g.openMaps[:0], false
}

// Abandon makes the next reset reuse nothing that has been handed out.
func (g *Group) Abandon() { g.abandoned = true }

// chunkStock holds the chunks that an arena has made for one slab.
type chunkStock struct {
	kept      []run // next is how much of each may be dirty
	inUse     int
	lastInUse int // inUse at the last reset
	budget    budget
}

func (s *Slab) reset() {
	c := &s.chunks
	c.kept[c.inUse-1].next = s.next
	used := 0
	for _, chunk := range c.kept[:c.inUse] {
		used += chunk.next
	}
	if c.budget.overrun(used) {
		c.kept = nil
	}
	// Chunks that this round left out would keep the strings of earlier ones alive.
	for k := c.inUse; k < min(c.lastInUse, len(c.kept)); k++ {
		s.Clear(c.kept[k].base, c.kept[k].next/s.size)
		c.kept[k].next = 0
	}
	c.inUse, c.lastInUse = 0, c.inUse
	s.run, s.allocated = run{}, 0
}

// nextChunk moves on to a kept chunk of at least least bytes, or makes one.
func (s *Slab) nextChunk(least int) {
	c := &s.chunks
	if c.inUse > 0 {
		c.kept[c.inUse-1].next = s.next
	}
	if c.inUse == len(c.kept) {
		c.kept = append(c.kept, run{})
	}
	chunk := &c.kept[c.inUse]
	if chunk.end < least {
		// Growing by half at least bounds the work when sizes creep up.
		larger := s.allocate(max(least, chunk.end+chunk.end/2, min(s.allocated+BlockSize, maxChunk)))
		c.budget.held += larger.end - chunk.end
		*chunk = larger
	} else if chunk.next > 0 {
		s.Clear(chunk.base, chunk.next/s.size)
	}
	s.run = run{base: chunk.base, end: chunk.end}
	c.inUse++
}

// budget bounds memory that is reused in the order of its last use. Each place in
// that order keeps the largest size that it has served, so the sum can grow far
// beyond what any one round needs.
type budget struct {
	held int // bytes that are kept
	peak int // the most that one round has used
}

// overrun ends a round that used the given bytes. If it reports true, the caller
// must drop all that it holds.
func (b *budget) overrun(used int) bool {
	if b.peak = max(b.peak, used); b.held <= 4*(b.peak+maxChunk) {
		return false
	}
	b.held = 0
	return true
}
