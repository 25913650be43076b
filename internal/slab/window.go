package slab

import "github.com/taut/taut/internal/mem"

// Window is a copy of the input from Start to End. Where a format has no escapes,
// strings are cut from that and need no copy of their own.
type Window struct {
	data       mem.Pointer
	Start, End int
}

// maxCut is the longest value for which a whole window is opened.
const maxCut = ChunkSize / 4

// At returns the address of the copy of the byte at i.
func (w *Window) At(i int) mem.Pointer { return mem.Add(w.data, i-w.Start) }

// Cut returns the input from from to to, which is not empty and lies in the window.
func (w *Window) Cut(from, to int) string { return mem.TrustedString(w.At(from), to-from) }

// Borrow makes the window the whole input itself, for values that do not outlive it.
func (w *Window) Borrow(input []byte) { *w = Window{mem.Data(input), 0, len(input)} }

// Move makes the window start at from and reach to at least. Its bytes count towards the epoch of g.
func (w *Window) Move(g *Group, input []byte, from, to int) {
	if to-from <= maxCut {
		to = from + min(len(input)-from, ChunkSize)
	}
	part := input[from:to]
	own := make([]byte, len(part))
	copy(own, part) // next to make, this spares zeroing
	g.Charge(len(own))
	*w = Window{mem.Data(own), from, to}
	if len(own) > 4*ChunkSize && g.within > 0 { // a value that holds it is not small, and must leave its chunk
		g.Boundary(len(own))
	}
}
