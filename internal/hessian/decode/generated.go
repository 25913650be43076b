package decode

import (
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/mem"
)

// Func is generated code that decodes the fields of an object, from i on, into the struct
// at p. At least minStart bytes lie before i.
type Func = func(d *Decoder, r *Run, p mem.Pointer, i int) int

// minStart lets a head be read as the word that ends with it.
const minStart = 8

// Run is fields that follow each other both in a class and in a struct. So generated
// code goes straight through a class in the struct's order, and jumps in any other.
type Run struct {
	// First and Last are places in Plan.Fields, or both -1 for a field that has none.
	First, Last int
	Next        *Run
	shift       int // from a place in the struct to that in the class
	binding     *binding
}

// runsOf returns the first Run of b.
func runsOf(b *binding) *Run {
	var head Run
	last := &head
	for n, s := range b.steps {
		k := -1
		if s.field != nil {
			k = s.field.Index
		}
		if last != &head && last.First >= 0 && k == last.Last+1 {
			last.Last = k
		} else {
			last.Next = &Run{First: k, Last: k, shift: n - k, binding: b}
			last = last.Next
		}
	}
	return head.Next
}

// Field has the plan decode the kth field, which is in r, into the struct at p.
func (d *Decoder) Field(r *Run, k int, p mem.Pointer, i int) int {
	return d.step(r.binding, r.shift+k, p, i)
}

// Text is Field for a string at p.
func (d *Decoder) Text(r *Run, k int, p *string, i int) int {
	if d.Has(i, wire.String) {
		units, from := d.Number(i)
		i = d.text(p, i, from, int(units))
	} else {
		i = d.value(d.set.String, mem.Pointer(p), i)
	}
	if i < 0 {
		return d.failure.InField(r.binding.class.fields[r.shift+k])
	}
	return i
}

// Has reports whether a head of the given kind is at i, and all there.
func (d *Decoder) Has(i int, kind wire.Kind) bool {
	return uint(i) < uint(len(d.in)) && wire.Forms[d.in[i]].Kind == kind && i+int(wire.Forms[d.in[i]].Size) <= len(d.in)
}

// HasInteger is Has for an int or a long.
func (d *Decoder) HasInteger(i int) bool {
	return uint(i) < uint(len(d.in)) && wire.Forms[d.in[i]].Kind-wire.Int <= wire.Long-wire.Int && i+int(wire.Forms[d.in[i]].Size) <= len(d.in)
}

// Code returns the byte at i, which is within the input.
func (d *Decoder) Code(i int) byte { return mem.Load8(mem.Data(d.in), i) }

// Number returns the number in the head at i, and its end.
func (d *Decoder) Number(i int) (v int64, end int) {
	form := &wire.Forms[d.in[i]]
	end = i + int(form.Size)
	return form.Number(mem.Data(d.in), end), end
}

// HasShortText reports whether the string at i is short, not empty, and in the window if it is ASCII.
func (d *Decoder) HasShortText(i int) bool {
	return uint(i) < uint(len(d.in)) && d.in[i]-1 < wire.ShortBinary-1 && i >= max(d.window.Start, 32) && i+int(d.in[i]) < d.window.End
}

// IsASCII reports whether the short text at i is.
func (d *Decoder) IsASCII(i int) bool {
	size := int(d.in[i])
	return !mem.Overlap32(mem.Add(mem.Data(d.in), i+size-31), mem.Pointer(&lastHighs[size&31]))
}

// Cut returns the string that ShortText found.
func (d *Decoder) Cut(i int) (s string, end int) {
	end = i + 1 + int(d.in[i])
	return d.window.Cut(i+1, end), end
}
