package encode

import (
	"reflect"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
)

// guard decides whether a field is left out. Its offsets start at the struct. The zero guard never does.
type guard struct {
	blank   probe                                // leaves it out if zero
	omitted func(e *Encoder, p mem.Pointer) bool // if not nil, is asked otherwise
}

func (g guard) exists() bool { return g.blank.size != 0 || g.omitted != nil }

func (g guard) holds(e *Encoder, p mem.Pointer) bool {
	return g.blank.isZero(p) || g.omitted != nil && g.omitted(e, p)
}

// probe names 1, 4 or 8 bytes of a struct. With any other size it never finds zeros.
type probe struct{ offset, size int }

func wordAt(offset int) probe { return probe{offset, mem.WordSize} }

func (b probe) isZero(p mem.Pointer) bool {
	if b.size == 8 {
		return *mem.At[uint64](p, b.offset) == 0
	}
	return b.size == 1 && *mem.At[uint8](p, b.offset) == 0 || b.size == 4 && *mem.At[uint32](p, b.offset) == 0
}

// when returns a guard that gives test the address of the field at offset.
func when(offset int, test func(p mem.Pointer) bool) guard {
	return guard{omitted: func(_ *Encoder, p mem.Pointer) bool { return test(mem.Add(p, offset)) }}
}

// omissionOf returns the guard of f, which lies at offset and has the plan pl.
func (c *compiler) omissionOf(f fields.Field, pl *plan, offset int) guard {
	var empty, zero guard
	if f.OmitEmpty && c.omitsByOutput() {
		empty = ifStrictlyEmpty(pl, offset)
	} else if f.OmitEmpty {
		empty = ifEmpty(pl, offset)
	}
	if f.OmitZero {
		zero = ifZero(pl, offset)
		if ask := zero.omitted; asksUser(f) {
			zero.omitted = func(e *Encoder, p mem.Pointer) bool { return !e.SkipMethods && ask(e, p) }
		}
	}
	switch {
	case !zero.exists():
		return empty
	case !empty.exists():
		return zero
	case dialect.ZeroBeforeEmpty:
		empty, zero = zero, empty
	}
	return guard{empty.blank, func(e *Encoder, p mem.Pointer) bool { return empty.holds(e, p) || zero.holds(e, p) }}
}

func ifEmpty(pl *plan, offset int) guard {
	switch pl.typ.Kind() {
	case reflect.Slice:
		return guard{blank: wordAt(offset + mem.LenOffset)}
	case reflect.Map:
		return guard{wordAt(offset), func(_ *Encoder, p mem.Pointer) bool { return pl.ref.Value(mem.Add(p, offset)).Len() == 0 }}
	case reflect.Array:
		if pl.typ.Len() == 0 {
			return when(0, func(mem.Pointer) bool { return true })
		}
		return guard{}
	case reflect.Struct, reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return guard{}
	}
	return ifZeroValue(pl, offset)
}

func ifZeroValue(pl *plan, offset int) guard {
	switch kind := pl.typ.Kind(); {
	case kind == reflect.String:
		return guard{blank: wordAt(offset + mem.LenOffset)}
	case kind == reflect.Float64: // which has a second zero, with a sign
		return guard{probe{offset, pl.size}, func(_ *Encoder, p mem.Pointer) bool { return *mem.At[float64](p, offset) == 0 }}
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Slice, kind == reflect.Interface:
		return guard{blank: wordAt(offset)}
	case kind == reflect.Int16, kind == reflect.Uint16:
		return when(offset, func(p mem.Pointer) bool { return *(*uint16)(p) == 0 })
	case kind <= reflect.Uintptr:
		return guard{blank: probe{offset, pl.size}}
	}
	return when(offset, func(p mem.Pointer) bool { return pl.ref.Value(p).IsZero() })
}

type zeroer interface{ IsZero() bool }

var zeroerType = reflect.TypeFor[zeroer]()

// asksUser reports whether a user's IsZero decides if f is left out.
func asksUser(f fields.Field) bool {
	t := model.Reflect(f.Declared().Type)
	return f.OmitZero && isUsers(t) && (t.Implements(zeroerType) || reflect.PointerTo(t).Implements(zeroerType))
}

// beforeIsZero writes nothing, and ends a strict call that must not get as far as a user's IsZero.
func beforeIsZero(e *Encoder, _ *plan, _ mem.Pointer, n int) int {
	if e.writeByte(n, ','); !e.mayCall(n) { // the comma ends a number for the trail
		return failed
	}
	return n
}

func ifZero(pl *plan, offset int) guard {
	t := pl.typ
	switch indirect := t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface; {
	case t == timeType:
		return when(offset, func(p mem.Pointer) bool { return (*time.Time)(p).IsZero() })
	case indirect && t.Implements(zeroerType):
		return when(offset, func(p mem.Pointer) bool {
			v := reflect.ValueOf(pl.ref.Value(p).Interface())
			return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || v.Interface().(zeroer).IsZero()
		})
	case !reflect.PointerTo(t).Implements(zeroerType):
		return ifZeroValue(pl, offset)
	case pl.addressable || t.Implements(zeroerType):
		return when(offset, func(p mem.Pointer) bool { return pl.ref.Pointer(p).(zeroer).IsZero() })
	}
	// The method takes a pointer, and the value may be read-only or shared.
	return when(offset, func(p mem.Pointer) bool {
		own := reflect.New(t)
		own.Elem().Set(pl.ref.Value(p))
		return own.Interface().(zeroer).IsZero()
	})
}

// behindPointers turns the guard, plan and offset of a field behind embedded
// pointers into ones that start at the struct. A nil pointer leaves the field out.
func behindPointers(hops []fields.Hop, inner guard, value *plan, offset int) (guard, *plan, int) {
	follow := func(p mem.Pointer) mem.Pointer {
		for _, hop := range hops {
			if p = *mem.At[mem.Pointer](p, hop.Offset); p == nil {
				break
			}
		}
		return p
	}
	outer := guard{wordAt(hops[0].Offset), func(e *Encoder, p mem.Pointer) bool {
		p = follow(p)
		return p == nil || inner.holds(e, p)
	}}
	return outer, &plan{weight: value.weight, encode: func(e *Encoder, _ *plan, p mem.Pointer, n int) int {
		return value.encode(e, value, mem.Add(follow(p), offset), n)
	}}, 0
}
