package decode

import (
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

func decodePointer(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if c := d.Byte(i); c == 'n' || c <= ' ' {
		return d.unexpected(pl, p, i)
	}
	return pl.elem.decode(d, pl.elem, d.pointee(pl, p), i)
}

// decodeStringPointer is a short way for the optional fields of API clients.
func decodeStringPointer(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if target := (**string)(p); d.Byte(i) == '"' && *target == nil && !d.slabs.IsArena() {
		if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
			*target = new(d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1))
			return end + 1
		}
	}
	return decodePointer(d, pl, p, i)
}

// pointee returns what the pointer at p points to, and makes that if it is nil.
func (d *Decoder) pointee(pl *plan, p mem.Pointer) mem.Pointer {
	target := *(*mem.Pointer)(p)
	if target == nil {
		target = d.slabs.Slab(pl.kind).New()
		*(*mem.Pointer)(p) = target
	}
	return target
}

// decodeInterface decodes into the pointer that an interface holds, if it holds one.
func decodeInterface(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if i = d.settle(i); i < 0 {
		return i
	}
	v := pl.ref.Value(p)
	held, isNull := v.Elem(), d.Byte(i) == 'n'
	switch {
	case held.Kind() == reflect.Pointer && !held.IsNil() && (!isNull || held.Elem().Kind() == reflect.Pointer) && !loops(held):
	case isNull:
		v.SetZero()
		return i + len("null")
	case v.NumMethod() > 0:
		return d.noImplementation(pl, v, i)
	default:
		return d.replaceAny(p, i)
	}

	inner := lenient.targetOf(held.Interface())
	next := d.into(inner, held.UnsafePointer(), i)
	if d.failure.err != nil && d.failure.at >= i {
		d.failure.detours = append(d.failure.detours, detour{i, inner.plan})
	}
	return next
}

// loops reports whether following pointers and interfaces from v leads back to v.
func loops(v reflect.Value) bool {
	const patience = 1000 // ends the walk where it runs into a loop that v is not on
	w := v.Elem()
	for range patience {
		if w.Kind() != reflect.Pointer && w.Kind() != reflect.Interface {
			break
		}
		if w.Kind() == reflect.Pointer && w.Equal(v) {
			return true
		}
		w = w.Elem()
	}
	return false
}
