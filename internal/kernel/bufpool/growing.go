package bufpool

// Growing is the output buffer of a pooled encoder. It holds on to a small buffer
// between calls, and borrows a large one for a call that needs it.
type Growing struct {
	current  *Buffer
	small    *Buffer // set aside while current is large
	lastSize int     // what the last call that borrowed needed
}

// IsLarge reports whether the buffer is borrowed.
func (g *Growing) IsLarge() bool { return g.small != nil }

// Grow moves to a buffer of at least size bytes. It calls move with that while
// the old one is still valid.
func (g *Growing) Grow(size int, move func(buffer []byte)) {
	old := g.current
	if size > MaxHeld && g.small == nil {
		// Large outputs tend to be alike, and each step of growth is a copy. The guess
		// serves once, or calls that make no new one would keep a huge buffer in use.
		size, g.small, g.lastSize = max(size, g.lastSize), old, 0
	}
	g.current = Get(size)
	move(g.current.Bytes)
	if old != g.small {
		old.Release()
	}
}

// Needed notes the size that would have been enough for this call.
func (g *Growing) Needed(size int) {
	if g.small != nil {
		g.lastSize = size
	}
}

// Reset gives back a borrowed buffer, and returns the small one.
func (g *Growing) Reset() []byte {
	if g.small != nil {
		g.current.Release()
		g.current, g.small = g.small, nil
	} else if g.current == nil {
		g.current = Get(0)
	}
	return g.current.Bytes
}

// Trim is [Growing.Reset], but also gives back a small buffer that has grown.
func (g *Growing) Trim() []byte {
	if len(g.Reset()) > 1<<minShift {
		g.current.Release()
		g.current = Get(0)
	}
	return g.current.Bytes
}
