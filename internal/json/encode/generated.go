package encode

import (
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/registry"
)

// This file has what generated code calls. That code has only fast paths, and
// gives all else to the plan of the same value. Most of this must stay small enough to inline.

type (
	// Plan is what generated code needs of a type beyond its declaration.
	Plan = plan
	// Func is a generated encoder.
	Func = encodeFunc
)

// Generated holds the generated encoders.
var Generated = registry.Registry[Func]{Format: dialect.Format}

// Encode writes a value by the plan, or by the code that was generated for it.
func (pl *plan) Encode(e *Encoder, p mem.Pointer, n int) int { return pl.encode(e, pl, p, n) }

// Field returns the plan of field k of a struct.
func (pl *plan) Field(k int) *plan { return mem.Index(pl.members, k).own }

// Elem returns the plan of what a pointer points to.
func (pl *plan) Elem() *plan { return pl.elem }

// Omits reports whether field k of the struct at p is left out.
func (e *Encoder) Omits(pl *plan, k int, p mem.Pointer) bool { return pl.members[k].guard.holds(e, p) }

// Field writes the value of field k of the struct at p by its plan.
func (e *Encoder) Field(pl *plan, k int, p mem.Pointer, n int) int {
	m := &pl.members[k]
	return m.plan.encode(e, m.plan, mem.Add(p, m.offset), n)
}

// Room makes sure that the output has room for maxText bytes and a number.
func (e *Encoder) Room(n int) {
	if n > e.Limit {
		e.Grow(n, 0)
	}
}

// Enter counts a pointer that may be part of a cycle, unless it is too deep.
func (e *Encoder) Enter() bool {
	if e.depth >= maxDepth {
		return false
	}
	e.depth++
	return true
}

// Leave undoes [Encoder.Enter].
func (e *Encoder) Leave() { e.depth-- }

// Byte writes b.
func (e *Encoder) Byte(n int, b byte) int {
	mem.Store8(e.Base, n, b)
	return n + 1
}

// Pair writes two bytes.
func (e *Encoder) Pair(n int, first, second byte) int {
	mem.Store16(e.Base, n, uint16(first)|uint16(second)<<8)
	return n + 2
}

// Text4 writes a constant text of 4 to 8 bytes.
func (e *Encoder) Text4(n int, text string) int {
	mem.Put4(mem.Add(e.Base, n), text)
	return n + len(text)
}

// Text8 writes a constant text of 8 to 16 bytes.
func (e *Encoder) Text8(n int, text string) int {
	mem.Put8(mem.Add(e.Base, n), text)
	return n + len(text)
}

// Int writes v.
func (e *Encoder) Int(n int, v int64) int { return number.PutInt(e.Base, n, v) }

// Uint writes v.
func (e *Encoder) Uint(n int, v uint64) int { return number.PutUint(e.Base, n, v) }

// Float64 writes f, or returns a negative length if JSON cannot hold it.
func (e *Encoder) Float64(n int, f float64) int { return number.PutFloat64(e.Base, n, f) }

// Float32 is like [Encoder.Float64].
func (e *Encoder) Float32(n int, f float32) int { return number.PutFloat32(e.Base, n, f) }
