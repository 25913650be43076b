package encode

import (
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// Func is generated code that writes the fields of the struct at p. The methods of this file are its kernels.
type Func = func(e *Encoder, n int, pl *plan.Plan, p mem.Pointer) int

// Reserve makes room for that many booleans, numbers and dates, and then for a call of any other kernel.
func (e *Encoder) Reserve(n, heads int) { e.out.Reserve(n, heads*wire.MaxHead) }

// Int writes an int.
func (e *Encoder) Int(n int, v int32) int { return wire.PutInt(e.out.Base, n, v) }

// Long writes a long.
func (e *Encoder) Long(n int, v int64) int { return wire.PutLong(e.out.Base, n, v) }

// Double writes a double.
func (e *Encoder) Double(n int, v float64) int { return wire.PutDouble(e.out.Base, n, v) }

// Float writes a float32 as the double of its decimal digits.
func (e *Encoder) Float(n int, v float32) int { return e.Double(n, wire.Decimal(v)) }

// IsWords reports whether s has a head of one byte, fills a word, and may be ASCII.
func (e *Encoder) IsWords(s string) bool {
	return len(s) >= 8 && len(s) < wire.ShortBinary && s[0] < utf8.RuneSelf
}

// Word copies the word at the given place in such a string, or its last one, to behind
// the head at n, and returns the high bits. So four calls copy it without a branch.
func (e *Encoder) Word(n int, s string, at int) uint64 {
	at = min(at, len(s)-8)
	w := mem.Load64(mem.StringData(s), at)
	mem.Store64(e.out.Base, n+1+at, w)
	return w & wire.Highs
}

// Copied writes the head for an ASCII string that Word has copied.
func (e *Encoder) Copied(n int, s string) int {
	return wire.PutCode(e.out.Base, n, byte(len(s))) + len(s)
}

// Date writes the time.Time at p.
func (e *Encoder) Date(n int, p mem.Pointer) int { return e.date(n, (*time.Time)(p)) }

// Pointer writes the pointer at p, which is the kth field of pl.
func (e *Encoder) Pointer(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.pointer(n, pl.Fields[k].Plan, *(*mem.Pointer)(p))
}

// Slice is Pointer for a slice.
func (e *Encoder) Slice(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.slice(n, pl.Fields[k].Plan, (*mem.Slice)(p))
}

// Map is Pointer for a map.
func (e *Encoder) Map(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.mapOf(n, pl.Fields[k].Plan, *(*mem.Pointer)(p))
}

// Field has the plan write the kth field of the struct at p.
func (e *Encoder) Field(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.field(n, &pl.Fields[k], p)
}

// InField adds the kth field of pl to the path of a failure.
func (e *Encoder) InField(pl *plan.Plan, k int) int { return e.failure.InField(pl.Fields[k].Name) }
