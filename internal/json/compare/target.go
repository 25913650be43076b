package compare

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/switchover"
)

// maxReferences bounds the pointers and maps that a target may hold to begin with.
const maxReferences = 64

// twin is a new target for a trial, with the shape of the user's. There is one if that holds
// no data where JSON looks: only zeros, empty maps, slices with no room, and pointers to such.
type twin struct {
	pointer reflect.Value
	reach
	claimed []span
	// types holds those of the user's values that were there before the call, and its holes'.
	types []reflect.Type
}

// span is a range of addresses.
type span struct{ start, end uintptr }

// imitate makes t the twin of the pointer target.
func (t *twin) imitate(target reflect.Value) switchover.Skip {
	t.pointer = reflect.New(target.Type()).Elem()
	switch {
	case isAllHole(target):
		return switchover.OwnMarshaler
	case !t.copyPointer(t.pointer, target):
		return switchover.FilledTarget
	case t.foreign:
		return switchover.OwnMarshaler
	}
	return switchover.NoSkip
}

// isAllHole reports whether a method would decode all of a value into v, and leave nothing to compare.
func isAllHole(v reflect.Value) bool {
	for range maxReferences { // a pointer may lead to itself
		switch t := v.Type(); {
		case factsOf(t).unmarshals, t.Kind() == reflect.Map && hasHoleKeys(t):
			return true
		case t.Kind() == reflect.Pointer && v.IsNil():
			v = reflect.Zero(t.Elem())
		case t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface && !v.IsNil():
			v = v.Elem()
		default:
			return false
		}
	}
	return false
}

// copy gives dst, which is zero, the shape of src, and reports whether src holds no data.
func (t *twin) copy(dst, src reflect.Value) bool {
	typ := src.Type()
	t.note(typ)
	switch kind := typ.Kind(); {
	case factsOf(typ).unmarshals:
		return true // whatever it holds, which only its methods may read
	case kind == reflect.Struct && typ != timeType:
		return !slices.ContainsFunc(factsOf(typ).fields, func(f field) bool { return !t.copyField(dst, src, f.index) })
	case kind == reflect.Array:
		for i := range src.Len() {
			if !t.copy(dst.Index(i), src.Index(i)) {
				return false
			}
		}
		return true
	case mem.IsZero(src.Addr().UnsafePointer(), int(typ.Size())):
		return true
	case kind == reflect.Pointer:
		return t.copyPointer(dst, src)
	case kind == reflect.Interface && src.Elem().Kind() == reflect.Pointer && !src.Elem().IsNil():
		held := reflect.New(src.Elem().Type()).Elem()
		ok := t.copyPointer(held, src.Elem())
		dst.Set(held)
		return ok
	case kind == reflect.Map && src.Len() == 0:
		dst.Set(reflect.MakeMap(typ))
		return t.claim(src.Pointer(), 1)
	case kind == reflect.Slice && src.Cap() == 0:
		dst.Set(reflect.MakeSlice(typ, 0, 0))
		return true
	}
	return false
}

// copyField copies one field, and the embedded pointers on the way to it.
func (t *twin) copyField(dst, src reflect.Value, index []int) bool {
	for _, i := range index {
		if src.Kind() == reflect.Pointer {
			if src.IsNil() {
				return true
			}
			if dst.IsNil() && !t.allocate(dst, src) {
				return false
			}
			dst, src = dst.Elem(), src.Elem()
		}
		t.note(src.Type())
		dst, src = dst.Field(i), src.Field(i)
	}
	return t.copy(dst, src)
}

func (t *twin) copyPointer(dst, src reflect.Value) bool {
	t.add(reachOf(src.Type()))
	return t.allocate(dst, src) && t.copy(dst.Elem(), src.Elem())
}

// allocate makes the pointer dst, which may be embedded and unexported, point to a zero value.
func (t *twin) allocate(dst, src reflect.Value) bool {
	elem := src.Type().Elem()
	reflect.NewAt(dst.Type(), dst.Addr().UnsafePointer()).Elem().Set(reflect.New(elem))
	return t.claim(src.Pointer(), elem.Size())
}

// claim reports whether the memory at start has been reached for the first time.
// What the user's target reaches in two ways would be two values in the twin.
func (t *twin) claim(start, size uintptr) bool {
	overlaps := slices.ContainsFunc(t.claimed, func(s span) bool { return start < s.end && s.start < start+size })
	t.claimed = append(t.claimed, span{start, start + size})
	return !overlaps && len(t.claimed) <= maxReferences
}

func (t *twin) note(typ reflect.Type) {
	if !slices.Contains(t.types, typ) {
		t.types = append(t.types, typ)
	}
}

// mayMeddle reports whether a hole that was there before the call could have been
// given a way to the values around it. Only its type can be asked.
func (t *twin) mayMeddle() bool {
	search := leadSearch{around: t.types, seen: map[lead]bool{}}
	return slices.ContainsFunc(t.types, func(hole reflect.Type) bool {
		return factsOf(hole).unmarshals && search.finds(lead{typ: hole})
	})
}

// leadSearch looks through a type for a reference to any of the types around it.
type leadSearch struct {
	around []reflect.Type
	seen   map[lead]bool
}

// lead is a type, and whether its value is behind a reference.
type lead struct {
	typ    reflect.Type
	shared bool
}

func (s *leadSearch) finds(l lead) bool {
	if s.seen[l] || !isUsers(l.typ) {
		return false
	}
	s.seen[l] = true
	switch t := l.typ; t.Kind() {
	case reflect.Func, reflect.Interface, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Pointer:
		return s.isAround(t.Elem()) || s.finds(lead{t.Elem(), true})
	case reflect.Map:
		return s.isAround(t) || s.finds(lead{t.Key(), true}) || s.finds(lead{t.Elem(), true})
	case reflect.Slice, reflect.Array:
		return s.finds(lead{t.Elem(), l.shared || t.Kind() == reflect.Slice})
	case reflect.Struct:
		for f := range t.Fields() {
			if s.finds(lead{f.Type, l.shared}) {
				return true
			}
		}
		return l.shared && s.isAround(t)
	}
	return false
}

// isAround allows for a conversion, as to the alias that a method decodes into.
func (s *leadSearch) isAround(t reflect.Type) bool {
	return slices.ContainsFunc(s.around, func(other reflect.Type) bool {
		return other.Kind() == t.Kind() && other.ConvertibleTo(t) && !factsOf(other).unmarshals
	})
}
