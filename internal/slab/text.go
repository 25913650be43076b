package slab

import "github.com/taut/taut/internal/mem"

// maxSharedText is the longest text for which the rest of a chunk is given up.
const maxSharedText = ChunkSize / 8

// ShortText is the longest text that [Group.ShortString] takes.
const ShortText = 64

// textChunk holds strings and bytes. It has no pointers, so it outlives epochs.
type textChunk struct {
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

// String returns a copy of b. inputLeft, the input expected from b on, bounds a new chunk.
func (g *Group) String(b []byte, inputLeft int) string {
	if len(b) == 0 {
		return ""
	}
	return mem.StringOf(g.Clone(b, inputLeft))
}

// Clone returns a copy of b that is not nil. inputLeft is as for [Group.String].
func (g *Group) Clone(b []byte, inputLeft int) []byte {
	if !g.reserve(len(b), inputLeft) {
		own := make([]byte, len(b))
		copy(own, b) // next to make, this spares zeroing
		return own
	}
	dst := g.text.take(len(b))
	copy(dst, b)
	return dst
}

// Bytes returns n bytes for the caller to overwrite. inputLeft is as for [Group.String].
func (g *Group) Bytes(n, inputLeft int) []byte {
	if !g.reserve(n, inputLeft) {
		return make([]byte, n)
	}
	return g.text.take(n)
}

// reserve makes room for n bytes, or reports that they need an allocation of their own.
func (g *Group) reserve(n, inputLeft int) bool {
	return uint(n-1) < uint(g.text.size-g.text.next) || g.newText(n, inputLeft)
}

func (g *Group) newText(n, inputLeft int) bool {
	if n == 0 || n > maxSharedText || n >= inputLeft {
		g.allocated += n
		if n <= ChunkSize/2 {
			g.textUsed += n // it may share a chunk that is made for it in advance
		}
		if n > 4*ChunkSize { // a value that holds it is not small, and must leave its chunk
			g.Boundary(n)
		}
		return false
	}
	size := min(inputLeft, ChunkSize)
	if used := g.textUsed + g.text.next; g.textWanted > 0 {
		size = min(size, max(g.textWanted-used, used/2)+n+2*ShortText)
	}
	g.startText(size)
	return true
}

// ExpectText says that this call will take about size > 0 bytes of text.
func (g *Group) ExpectText(size int) {
	if g.textWanted = size; size <= ChunkSize {
		g.startText(size)
	}
}

func (g *Group) startText(size int) {
	g.textUsed += g.text.next
	g.allocated += size
	g.text = textChunk{base: mem.Data(make([]byte, size)), size: size}
}

func (t *textChunk) take(n int) []byte {
	t.next += n
	return mem.Bytes(t.base, t.next-n, n)
}
