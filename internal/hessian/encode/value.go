package encode

import (
	"math"
	"reflect"
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// value writes the value at p.
func (e *Encoder) value(n int, pl *plan.Plan, p mem.Pointer) int {
	e.out.Reserve(n, 0)
	switch pl.Encode {
	case plan.Bool:
		return e.Bool(n, *(*bool)(p))
	case plan.Int32:
		return wire.PutInt(e.out.Base, n, *(*int32)(p))
	case plan.Int64:
		return wire.PutLong(e.out.Base, n, *(*int64)(p))
	case plan.Integer:
		return e.integer(n, pl, p)
	case plan.Float32:
		return e.Float(n, *(*float32)(p))
	case plan.Float64:
		return wire.PutDouble(e.out.Base, n, *(*float64)(p))
	case plan.String:
		return e.Text(n, *(*string)(p))
	case plan.Bytes:
		return e.binary(n, pl, p)
	case plan.Time:
		return e.date(n, (*time.Time)(p))
	case plan.Any:
		return e.dynamic(n, *(*any)(p))
	case plan.Interface:
		return e.dynamic(n, pl.Ref.Value(p).Interface())
	case plan.Pointer:
		return e.pointer(n, pl, *(*mem.Pointer)(p))
	case plan.Slice:
		return e.slice(n, pl, (*mem.Slice)(p))
	case plan.Array:
		return e.list(n, pl, e.listType(pl), p, pl.Type.Len())
	case plan.Map:
		return e.mapOf(n, pl, *(*mem.Pointer)(p))
	case plan.Struct:
		return e.object(n, pl, p)
	case plan.IntEnum, plan.StringEnum:
		return e.enum(n, pl, p)
	case plan.Custom:
		return e.custom(n, pl, p)
	}
	return e.fail("cannot encode %v%s", pl.Type, pl.Advice)
}

// dynamic writes what an interface holds.
func (e *Encoder) dynamic(n int, v any) int {
	e.out.Reserve(n, 0)
	switch v := v.(type) {
	case nil:
		return e.null(n)
	case string:
		return e.Text(n, v)
	case int:
		return e.Long(n, int64(v))
	case int64:
		return e.Long(n, v)
	case int32:
		return e.Int(n, v)
	case float64:
		return e.Double(n, v)
	case bool:
		return e.Bool(n, v)
	}
	_, word := mem.Unpack(v)
	return e.boxed(n, e.set.Of(v), word)
}

// boxed writes the value of pl that an interface holds in its data word.
func (e *Encoder) boxed(n int, pl *plan.Plan, word mem.Pointer) int {
	switch {
	case !pl.Direct:
		return e.value(n, pl, detached(pl, word)) // a method must not change what an interface holds
	case pl.Encode == plan.Pointer:
		return e.pointer(n, pl, word)
	case pl.Encode == plan.Map:
		return e.mapOf(n, pl, word)
	}
	return e.value(n, pl, mem.Pointer(new(word)))
}

// detached returns p, or the address of a copy if a user's method may see it.
func detached(pl *plan.Plan, p mem.Pointer) mem.Pointer {
	if !pl.Pinned {
		return p
	}
	return clone(pl, p)
}

func clone(pl *plan.Plan, p mem.Pointer) mem.Pointer {
	own := reflect.New(pl.Type)
	own.Elem().Set(pl.Ref.Value(p))
	return own.UnsafePointer()
}

func (e *Encoder) null(n int) int { return wire.PutCode(e.out.Base, n, 'N') }

// Bool writes a boolean.
func (e *Encoder) Bool(n int, v bool) int {
	code := byte('F')
	if v {
		code = 'T'
	}
	return wire.PutCode(e.out.Base, n, code)
}

func (e *Encoder) integer(n int, pl *plan.Plan, p mem.Pointer) int {
	v, fits := pl.Integer(p)
	switch {
	case !fits:
		return e.Unsigned(n, uint64(v))
	case pl.Size < 4:
		return wire.PutInt(e.out.Base, n, int32(v))
	}
	return wire.PutLong(e.out.Base, n, v)
}

// Unsigned writes a long, if v fits one.
func (e *Encoder) Unsigned(n int, v uint64) int {
	if v > math.MaxInt64 {
		return e.fail("%d does not fit a long", v)
	}
	return wire.PutLong(e.out.Base, n, int64(v))
}

func (e *Encoder) date(n int, t *time.Time) int {
	const limit = math.MaxInt64/1000 + 1
	seconds, millis := t.Unix(), t.UnixMilli()
	switch {
	case t.IsZero():
		return e.null(n)
	case seconds < -limit || seconds > limit || (seconds < 0) != (millis < 0):
		return e.fail("the year %d does not fit a date", t.Year())
	}
	return wire.PutDate(e.out.Base, n, millis)
}

// repeat writes a reference if id has been written, and otherwise gives it the
// next number and returns 0.
func (e *Encoder) repeat(n int, id identity) int {
	known := e.find(id)
	if e.isNew(known) {
		return 0
	}
	return e.reference(n, known)
}

// isNew reports whether known has not been written, and then gives it the next number.
func (e *Encoder) isNew(known *entry) bool {
	if uint32(known.number) < uint32(e.references) {
		return false
	}
	known.number = e.references
	return true
}

func (e *Encoder) reference(n int, known *entry) int {
	return wire.PutInt(e.out.Base, wire.PutCode(e.out.Base, n, 'Q'), known.number)
}

func (e *Encoder) pointer(n int, pl *plan.Plan, p mem.Pointer) int {
	switch elem := pl.Elem; {
	case p == nil:
		return e.null(n)
	case elem.Encode == plan.Struct:
		if known := e.find(identity{p, 0, elem.ID}); !e.isNew(known) {
			return e.reference(n, known)
		}
		return e.object(n, elem, p)
	case elem.Encode == plan.Custom:
		id, before := identity{p, 0, elem.ID}, e.mark()
		if next := e.repeat(n, id); next != 0 {
			return next
		}
		if n = e.custom(n, elem, p); e.references == before.references {
			e.undo(before) // it was not a list, map or object
		}
		return n
	}
	return e.nested(n, pl.Elem, p)
}

// nested is value one level down, for the steps that can form a cycle without any container.
func (e *Encoder) nested(n int, pl *plan.Plan, p mem.Pointer) int {
	if e.indirections++; e.indirections > wire.MaxIndirections {
		return e.failWith(wire.ErrTooDeep)
	}
	n = e.value(n, pl, p)
	e.indirections--
	return n
}

func (e *Encoder) custom(n int, pl *plan.Plan, p mem.Pointer) int {
	v, err := pl.Marshal(p)
	e.keeps = true
	if err != nil {
		return e.failWith(err)
	}
	return e.nested(n, e.set.Any, mem.Pointer(&v))
}
