package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// These are the fast paths, small enough to inline.
// A method whose name starts with has tests for a value that needs no more input, and another reads it.

// minStart is where the fast paths start, since a head is read as the word that ends with it.
const minStart = 8

// has reports whether a head of the given kind is at i.
func (d *Decoder) has(i int, kind wire.Kind) bool {
	return uint(i) < uint(len(d.in)) && wire.Forms[d.in[i]].Kind == kind && int(wire.Forms[d.in[i]].Size) <= len(d.in)-i
}

// hasObject reports whether an object of one of the first classes is at i.
func (d *Decoder) hasObject(i int) bool {
	return uint(i) < uint(len(d.in)) && d.in[i]&^15 == wire.ShortObject
}

// number returns the number in the head at i, and the end of that.
func (d *Decoder) number(i int) (v int64, end int) {
	form := &wire.Forms[d.in[i]]
	end = i + int(form.Size)
	return form.Number(mem.Data(d.in), end), end
}

// maxShort is the most units that a string with a head of one byte has.
const maxShort = wire.ShortBinary - 1

// hasShortText reports whether a short string that is not empty is at i, and lies in the window if it is ASCII.
func (d *Decoder) hasShortText(i int) bool {
	return uint(i) < uint(len(d.in)) && d.in[i]-1 < maxShort && i >= d.window.Start && i >= maxShort && i+int(d.in[i]) < d.window.End
}

// lastHighs has the high bit of its last 32 bytes set. At offset n, it has that of the last n of 32.
var lastHighs = [64]byte(append(make([]byte, 32), bytes.Repeat([]byte{utf8.RuneSelf}, 32)...))

// isASCII reports whether the short string at i is.
func (d *Decoder) isASCII(i int) bool {
	return !mem.Overlap32(mem.Pointer(&d.in[i+int(d.in[i])-maxShort]), mem.Pointer(&lastHighs[d.in[i]&maxShort]))
}

// cut returns the short ASCII string at i, and its end.
func (d *Decoder) cut(i int) (s string, end int) {
	end = i + 1 + int(d.in[i])
	return d.window.Cut(i+1, end), end
}
