package encode

import (
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/mem"
)

// Func is generated code that writes the fields of the struct at p.
type Func = func(e *Encoder, n int, pl *plan.Plan, p mem.Pointer) int

func (e *Encoder) Reserve(n, heads int)         { e.reserve(n, heads*wire.MaxHead) }
func (e *Encoder) Bool(n int, v bool) int       { return e.boolean(n, v) }
func (e *Encoder) Int(n int, v int32) int       { return wire.PutInt(e.base, n, v) }
func (e *Encoder) Long(n int, v int64) int      { return wire.PutLong(e.base, n, v) }
func (e *Encoder) Double(n int, v float64) int  { return wire.PutDouble(e.base, n, v) }
func (e *Encoder) Text(n int, v string) int     { return e.text(n, v) }
func (e *Encoder) Date(n int, v *time.Time) int { return e.date(n, v) }
func (e *Encoder) Pointer(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.pointer(n, pl.Fields[k].Plan, p)
}
func (e *Encoder) Slice(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.slice(n, pl.Fields[k].Plan, (*mem.Slice)(p))
}
func (e *Encoder) Value(n int, pl *plan.Plan, k int, p mem.Pointer) int {
	return e.value(n, pl.Fields[k].Plan, p)
}
func (e *Encoder) InField(pl *plan.Plan, k int) int { return e.failure.InField(pl.Fields[k].Name) }
