package encode

import (
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/mem"
)

// Func is generated code that writes the fields of the struct at p. The methods of this file are its kernels.
type Func = func(e *Encoder, n int, pl *plan.Plan, p mem.Pointer) int

// Reserve makes room for that many booleans, numbers and dates, and then for a call of any other kernel.
func (e *Encoder) Reserve(n, heads int) { e.reserve(n, heads*wire.MaxHead) }

// Int writes an int.
func (e *Encoder) Int(n int, v int32) int { return wire.PutInt(e.base, n, v) }

// Long writes a long.
func (e *Encoder) Long(n int, v int64) int { return wire.PutLong(e.base, n, v) }

// Double writes a double.
func (e *Encoder) Double(n int, v float64) int { return wire.PutDouble(e.base, n, v) }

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

// Field has the plan write the kth field of the struct at p.
func (e *Encoder) Field(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.field(n, &pl.Fields[k], p)
}

// InField adds the kth field of pl to the path of a failure.
func (e *Encoder) InField(pl *plan.Plan, k int) int { return e.failure.InField(pl.Fields[k].Name) }
