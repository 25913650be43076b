package slab

import "github.com/taut/taut/internal/kernel/mem"

const (
	// ShortText is the longest text that [Group.ShortString] takes.
	ShortText = 64
	// arenaScale is how many times larger an arena's blocks of text are, and what they take.
	arenaScale = 8
	// maxReach is how many blocks of text one block of boxes may keep alive.
	maxReach = 3
)

// textBlock holds strings and bytes. Not even an arena reuses it.
type textBlock struct {
	base       mem.Pointer
	next, size int
}

// HasRoom reports whether [Group.ShortString] may be called.
func (g *Group) HasRoom() bool { return g.text.next+ShortText <= g.text.size }

// ShortString copies the n bytes at src, where n <= ShortText. It reads ShortText
// bytes whatever n is, which spares it every branch.
func (g *Group) ShortString(src mem.Pointer, n int) string {
	dst := mem.Add(g.text.base, g.text.next)
	g.text.next += n
	mem.Copy64(dst, src)
	return mem.TrustedString(dst, n)
}

// String returns a copy of b. inputLeft, the input expected from b on, bounds a new block.
func (g *Group) String(b []byte, inputLeft int) string {
	if len(b) == 0 {
		return ""
	}
	return mem.StringOf(g.Clone(b, inputLeft))
}

// Clone returns a copy of b that is not nil, and is never reused. inputLeft is as for [Group.String].
func (g *Group) Clone(b []byte, inputLeft int) []byte {
	if !g.sharesText(len(b)) {
		return clone(b)
	}
	dst := g.takeText(len(b), inputLeft)
	copy(dst, b)
	return dst
}

// Bytes returns n bytes for the caller to overwrite, which an arena reuses. inputLeft is as for [Group.String].
func (g *Group) Bytes(n, inputLeft int) []byte {
	if g.isArena && n > 0 {
		return mem.Bytes(g.Slab(Bytes).Array(n), 0, n)
	}
	if !g.sharesText(n) {
		return make([]byte, n)
	}
	return g.takeText(n, inputLeft)
}

func clone(b []byte) []byte {
	own := make([]byte, len(b))
	copy(own, b) // next to make, this spares zeroing
	return own
}

// sharesText reports whether n bytes of text go in a block.
func (g *Group) sharesText(n int) bool {
	return uint(n-1) < MaxShared || g.isArena && uint(n-1) < arenaScale*MaxShared
}

func (g *Group) takeText(n, inputLeft int) []byte {
	t := &g.text
	// The end of a block is given up if much text may follow, since ShortString cannot use it.
	if room := t.size - t.next; n > room || room < ShortText && (g.isArena || g.textUse.expected(inputLeft) >= BlockSize) {
		size := arenaScale * BlockSize
		if !g.isArena {
			size = g.textUse.nextBlock(t.next, n, inputLeft)
			if most := max(n, inputLeft); most < max(size, minCounted) {
				size = most
			}
		}
		*t = textBlock{base: mem.Data(make([]byte, size)), size: size}
		if mem.Checked {
			mem.Declare("block of text", t.base, size)
		}
		g.openedText()
	}
	t.next += n
	return mem.Bytes(t.base, t.next-n, n)
}

// openedText notes a new block or window, and closes the block of boxes if that would reach too many.
func (g *Group) openedText() {
	if g.reach++; g.reach > maxReach && !g.isArena {
		g.boxes.end = g.boxes.next
	}
}

// HasBox reports whether [Group.ShortBox] may be called.
func (g *Group) HasBox() bool { return !g.boxes.Full() }

// ShortBox is [Group.Box] for a string of up to MaxShared bytes.
func (g *Group) ShortBox(s string) mem.Pointer {
	p := g.boxes.Take()
	*(*string)(p) = s
	return p
}

// Box returns the address of a copy of s, for an interface to hold. s must be the
// last text that this call has made.
func (g *Group) Box(s string) mem.Pointer {
	if len(s) > MaxShared && !g.isArena {
		return mem.Pointer(new(s))
	}
	if !g.HasBox() {
		if g.reach = 1; g.hasWindow {
			g.reach++
		}
		g.boxes.refill(g.boxes.size)
	}
	return g.ShortBox(s)
}
