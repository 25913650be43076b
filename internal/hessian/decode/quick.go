package decode

import (
	"bytes"
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// These are the fast paths of both plans and generated code, small enough to inline.
// A method named Has tests for a value that needs no more input, and another reads it.

// minStart is where the fast paths start, since a head is read as the word that ends with it.
const minStart = 8

// Has reports whether a head of the given kind is at i.
func (d *Decoder) Has(i int, kind wire.Kind) bool {
	return uint(i) < uint(len(d.in)) && wire.Forms[d.in[i]].Kind == kind && int(wire.Forms[d.in[i]].Size) <= len(d.in)-i
}

// HasInteger is Has for an int or a long.
func (d *Decoder) HasInteger(i int) bool {
	return uint(i) < uint(len(d.in)) && wire.Forms[d.in[i]].Kind-wire.Int <= wire.Long-wire.Int && int(wire.Forms[d.in[i]].Size) <= len(d.in)-i
}

// HasObject reports whether an object of one of the first classes is at i.
func (d *Decoder) HasObject(i int) bool {
	return uint(i) < uint(len(d.in)) && d.in[i]&^15 == wire.ShortObject
}

// Number returns the number in the head at i, and the end of that.
func (d *Decoder) Number(i int) (v int64, end int) {
	form := &wire.Forms[d.in[i]]
	end = i + int(form.Size)
	return form.Number(mem.Data(d.in), end), end
}

// Bool returns the boolean at i, and its end.
func (d *Decoder) Bool(i int) (v bool, end int) { return d.in[i] == 'T', i + 1 }

// Double returns the double at i, whose head holds v.
func (d *Decoder) Double(i int, v int64) float64 { return wire.DoubleOf(d.in[i], v) }

// Date sets the time.Time at p to the date at i, and returns its end.
func (d *Decoder) Date(p mem.Pointer, i int) int {
	v, end := d.Number(i)
	*(*time.Time)(p) = time.UnixMilli(wire.MillisOf(d.in[i], v))
	return end
}

// maxShort is the most units that a string with a head of one byte has.
const maxShort = wire.ShortBinary - 1

// HasShortText reports whether a short string that is not empty is at i, and lies in the window if it is ASCII.
func (d *Decoder) HasShortText(i int) bool {
	return uint(i) < uint(len(d.in)) && d.in[i]-1 < maxShort && i >= d.window.Start && i >= maxShort && i+int(d.in[i]) < d.window.End
}

// lastHighs has the high bit of its last 32 bytes set. At offset n, it has that of the last n of 32.
var lastHighs = [64]byte(append(make([]byte, 32), bytes.Repeat([]byte{utf8.RuneSelf}, 32)...))

// IsASCII reports whether the short string at i is.
func (d *Decoder) IsASCII(i int) bool {
	return !mem.Overlap32(mem.Pointer(&d.in[i+int(d.in[i])-maxShort]), mem.Pointer(&lastHighs[d.in[i]&maxShort]))
}

// Cut returns the short ASCII string at i, and its end.
func (d *Decoder) Cut(i int) (s string, end int) {
	end = i + 1 + int(d.in[i])
	return d.window.Cut(i+1, end), end
}
