package decode

import (
	"github.com/taut/taut/internal/gen/registry"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
	"github.com/taut/taut/internal/slab"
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

// Token passes some white space. It does not always reach a token.
func (d *Decoder) Token(i int) int {
	if d.Byte(i) <= ' ' {
		return d.HopSpace(i)
	}
	return i
}

// Blank passes the space that often follows a colon.
func (d *Decoder) Blank(i int) int {
	if d.Byte(i) == ' ' {
		i++
	}
	return i
}

// Enter opens an array or object, if i is at its first element and the depth allows.
func (d *Decoder) Enter(i int, closer byte) bool {
	if c := d.Byte(i); c > ' ' && c != closer && d.Depth < scan.MaxDepth {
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

// Is4 reports whether the input at i starts with a constant text of 4 to 8 bytes.
func (d *Decoder) Is4(i int, text string) bool {
	return mem.Starts4(mem.Add(d.Base, i), text)
}

// Is8 is [Decoder.Is4] for 8 to 16 bytes.
func (d *Decoder) Is8(i int, text string) bool {
	return mem.Starts8(mem.Add(d.Base, i), text)
}

// MaxKey is the longest text that generated code may compare at one index.
const MaxKey = 8 * keyWords

// Guess returns the field whose key last stood where field k was expected.
func (d *Decoder) Guess(pl *plan, k int) *field {
	return pl.object.at(min(int(d.leaps[(pl.object.slot+k)&(leapSlots-1)]), len(pl.object.fields)))
}

// Here returns the address of the input at i.
func (d *Decoder) Here(i int) mem.Pointer { return mem.Add(d.Base, i) }

// Found returns the number of f, and the index after its key, which is at i.
func (f *field) Found(i int) (k, next int) { return f.index, i + f.keyLen }

// Member reads from a key on, past unknown ones, to the value of some field k.
// If the object ends or is bad, k is negative and next is the result of decoding it.
func (d *Decoder) Member(pl *plan, expected, i int) (k, next int) {
	for f, more := pl.object.at(expected), true; more; {
		if text := d.Here(i); f.HeadIs(text) && f.TailIs(text) {
			return f.Found(i)
		}
		var found *field
		if found, i = d.otherMember(&pl.object, f, i); found != nil {
			return found.index, i
		}
		if i >= 0 && d.Byte(i) == ',' {
			i = d.Token(i + 1)
		} else {
			i, more = d.Next(i, '}')
		}
	}
	return -1, i
}

// Struct decodes a whole struct by its plan.
func (d *Decoder) Struct(pl *plan, p mem.Pointer, i int) int { return decodeStruct(d, pl, p, i) }

// Field decodes field k by its plan, given the struct and the index of its object.
func (d *Decoder) Field(pl *plan, k int, p mem.Pointer, start, i int) int {
	return d.embeddedField(pl, pl.object.at(k), p, start, i)
}

// IsNil reports whether i is at null, and the pointer, slice, map or interface at p is nil already.
func (d *Decoder) IsNil(p mem.Pointer, i int) bool {
	return d.Word(i) == scan.Null && *(*mem.Pointer)(p) == nil
}

// IsEmptyList reports whether i is at [].
func (d *Decoder) IsEmptyList(i int) bool {
	return mem.Load16(d.Base, i) == '['|']'<<8 && d.Depth < scan.MaxDepth
}

// IsShort reports whether i and end are at quotes, and [Decoder.Short] has room.
func (d *Decoder) IsShort(i, end int) bool {
	return d.Byte(i) == '"' && d.Byte(end) == '"' && d.slabs.HasRoom()
}

// Texts returns what copies short strings.
func (d *Decoder) Texts() *slab.Group { return &d.slabs }

// String decodes a value that is not a short string into the string at p.
func (d *Decoder) String(pl *plan, p mem.Pointer, i int) (next int) {
	if d.Byte(i) != '"' {
		return d.unexpected(pl, p, i)
	}
	*(*string)(p), next = d.longString(i)
	return next
}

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

// Boundary must be called between elements, with the input that the list has taken.
func (d *Decoder) Boundary(size int) { d.slabs.Boundary(size) }

// RestOfArray takes over an array after its first n elements, which end at i.
func (d *Decoder) RestOfArray(pl *plan, p mem.Pointer, start, n, i int) int {
	i, more := d.Next(i, ']')
	if more {
		d.slabs.Boundary(i - start)
	}
	return d.fillArray(pl, p, start, n, i, more)
}
