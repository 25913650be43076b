package slab

import "github.com/taut/taut/internal/kernel/mem"

// Window is a block that holds a copy of the input from Start to End. Where a format has
// no escapes, short strings are cut from that and need no copy of their own.
type Window struct {
	data       mem.Pointer
	Start, End int
}

// Cut returns the input from from to to, which is not empty and lies in the window.
func (w *Window) Cut(from, to int) string {
	return mem.TrustedString(mem.Add(w.data, from-w.Start), to-from)
}

// Borrow makes the window the whole input itself, for values that do not outlive it.
func (w *Window) Borrow(input []byte) { *w = Window{mem.Data(input), 0, len(input)} }

// Copy returns a copy of the input from from to to, which is not empty and does not
// start before the window. It moves the window on if that is needed.
func (w *Window) Copy(g *Group, input []byte, from, to int) string {
	if !g.sharesText(to - from) {
		return mem.StringOf(clone(input[from:to]))
	}
	if to > w.End {
		if rest := input[from:]; g.isArena {
			own := g.Clone(rest[:min(len(rest), arenaScale*BlockSize)], 0) // a short one shares a block with other calls'
			*w = Window{mem.Data(own), from, from + len(own)}
		} else {
			w.Open(input, from)
		}
		g.hasWindow = true
		g.openedText()
	}
	return w.Cut(from, to)
}

// Open makes the window a block of its own, with the input from from on.
func (w *Window) Open(input []byte, from int) {
	own := clone(input[from:min(len(input), from+BlockSize)])
	*w = Window{mem.Data(own), from, from + len(own)}
	if mem.Checked {
		mem.Declare("window", w.data, len(own))
	}
}
