package decode

import (
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/registry"
	"github.com/taut/taut/internal/kernel/slab"
)

// This file has what generated code calls. That code has only fast paths, and
// gives all else to the plan of the same value. Most of this must stay small enough to inline.

type (
	// Plan is what generated code needs of a type beyond its declaration.
	Plan = plan
	// Func is a generated decoder.
	Func = decodeFunc
)

// Generated holds the generated decoders.
var Generated = registry.Registry[Func]{Format: dialect.Format}

// Decode reads a value by the plan, or by the code that was generated for it.
func (pl *plan) Decode(d *Decoder, p mem.Pointer, i int) int { return pl.decode(d, pl, p, i) }

// Field returns the plan of field k of a struct.
func (pl *plan) Field(k int) *plan { return pl.object.at(k).plan }

// Elem returns the plan of what a pointer or list holds.
func (pl *plan) Elem() *plan { return pl.elem }

// At returns the address of element n of the array at p.
func (pl *plan) At(p mem.Pointer, n int) mem.Pointer { return mem.Add(p, n*pl.elem.size) }

// Blank passes the space that often follows a colon. With one test the compiler
// would add its result to i, and all that follows would wait for the load.
func (d *Decoder) Blank(i int) int {
	if d.Byte(i) == ' ' && d.Byte(i+1) != 0 {
		i++
	}
	return i
}

// Enter opens the array or object at start, if its first element follows at once and the depth allows.
func (d *Decoder) Enter(start int, closer byte) bool {
	if c := d.Byte(start + 1); c > ' ' && c != closer && d.Depth < scan.MaxDepth {
		d.Depth++
		return true
	}
	return false
}

// Leave passes the closer at i.
func (d *Decoder) Leave(i int) int {
	d.Depth--
	return i + 1
}

// IsKeyNext reports whether i is at a comma and a quote.
func (d *Decoder) IsKeyNext(i int) bool { return mem.Load16(d.Base, i) == ','|'"'<<8 }

// Unexpected takes a value that does not start as those of pl do.
func (d *Decoder) Unexpected(pl *plan, p mem.Pointer, i int) int { return d.unexpected(pl, p, i) }

// Is4 reports whether the input at i starts with a constant text of 4 to 8 bytes.
func (d *Decoder) Is4(i int, text string) bool { return mem.Starts4(mem.Add(d.Base, i), text) }

// Is8 is [Decoder.Is4] for 8 to 16 bytes.
func (d *Decoder) Is8(i int, text string) bool { return mem.Starts8(mem.Add(d.Base, i), text) }

// Member decodes by plan the member whose key is at i, given the struct and the
// index of its object. It returns as [Decoder.Separator] does.
func (d *Decoder) Member(pl *plan, p mem.Pointer, start, i int) (next int, more bool) {
	first, text := pl.object.at(0), mem.Add(d.Base, i)
	if first.HeadIs(text) && first.TailIs(text) && d.HopSpace(start+1) == i {
		// The first key is in another case, so the others will be too. One hop, since any key may come here.
		d.Depth--
		return decodeStruct(d, pl, p, start), false
	}
	_, i = d.member(pl, first, p, i)
	return d.Separator(i, '}')
}

// Members is [Decoder.Member] for all the rest of the object.
func (d *Decoder) Members(pl *plan, p mem.Pointer, i int) int {
	for expected, more := pl.object.at(0), true; more; i, more = d.Separator(i, '}') {
		expected, i = d.member(pl, expected, p, i)
	}
	return i
}

func (d *Decoder) member(pl *plan, expected *field, p mem.Pointer, i int) (following *field, next int) {
	f := expected
	if text := mem.Add(d.Base, i); f.HeadIs(text) && f.TailIs(text) {
		i += f.Len
	} else if f, i = d.otherMember(&pl.object, f, nil, i); f == nil {
		return expected, i
	}
	if i = d.Blank(i); f.hops != nil {
		return f.following, d.embeddedField(pl, f, p, i)
	}
	return f.following, f.plan.decode(d, f.plan, mem.Add(p, f.offset), i)
}

// Field decodes field k by its plan, given the struct.
func (d *Decoder) Field(pl *plan, k int, p mem.Pointer, i int) int {
	return d.embeddedField(pl, pl.object.at(k), p, i)
}

// IsNil reports whether i is at null, and the pointer, slice, map or interface at p is nil already.
func (d *Decoder) IsNil(p mem.Pointer, i int) bool {
	return d.Word(i) == scan.Null && *(*mem.Pointer)(p) == nil
}

// IsEmptyList reports whether i is at [].
func (d *Decoder) IsEmptyList(i int) bool {
	return mem.Load16(d.Base, i) == '['|']'<<8 && d.Depth < scan.MaxDepth
}

// String decodes into the string at p. A call is no slower than this much code
// in each field, which would crowd the processor's caches.
func (d *Decoder) String(pl *plan, p mem.Pointer, i int) int { return decodeString(d, pl, p, i) }

// Uint reads a common integer without a sign. next is 0 for all else.
func (d *Decoder) Uint(i int) (v uint64, next int) { return number.ParseUint(d.Base, i) }

// Float reads a common number. next is 0 for all else.
func (d *Decoder) Float(i int) (f float64, next int) { return number.ParseFloat(d.Base, i) }

// Float32 is [Decoder.Float] for that type.
func (d *Decoder) Float32(i int) (f float32, next int) {
	wide, next := number.ParseFloat(d.Base, i)
	if f, ok := number.Narrow(wide); ok {
		return f, next
	}
	return 0, 0
}

// Slab returns where the targets of a pointer, or the elements of a slice, are made.
func (d *Decoder) Slab(pl *plan) *slab.Slab { return d.slabs.Slab(pl.kind) }

// Builds reports whether the slice at p is to be built in its slab, and not in place.
func (pl *plan) Builds(p mem.Pointer) bool { return (*mem.Slice)(p).Cap == 0 && !pl.holdsPinned }

// RestOfArray takes over an array after its first n elements, which end at i.
func (d *Decoder) RestOfArray(pl *plan, p mem.Pointer, n, i int) int {
	i, more := d.Next(i, ']')
	return d.fillArray(pl, p, n, i, more)
}
