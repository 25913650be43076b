package compare

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/switchover"
)

// diffDecoded returns where two decoded values differ, or nil. It reads neither holes nor
// fields that JSON does not see. A trial makes no cycles.
func diffDecoded(got, want reflect.Value) *switchover.Path {
	if !got.IsValid() || !want.IsValid() || got.Type() != want.Type() {
		return switchover.HereIf(got.IsValid() || want.IsValid())
	}
	facts := factsOf(want.Type())
	switch {
	case facts.unmarshals:
		return nil
	case want.Type() == timeType:
		return switchover.HereIf(!sameTime(got.Interface().(time.Time), want.Interface().(time.Time)))
	}
	switch want.Kind() {
	case reflect.Pointer, reflect.Interface:
		return diffDecoded(got.Elem(), want.Elem())
	case reflect.Struct:
		for _, f := range facts.fields {
			if path := diffDecoded(f.in(got), f.in(want)); path != nil {
				return path.InField(f.name)
			}
		}
		return nil
	case reflect.Slice, reflect.Array, reflect.Map:
		return diffElements(got, want)
	case reflect.Float32, reflect.Float64:
		return switchover.HereIf(math.Float64bits(got.Float()) != math.Float64bits(want.Float()))
	case reflect.Func:
		return nil
	}
	return switchover.HereIf(!got.Equal(want))
}

func sameTime(got, want time.Time) bool {
	_, gotOffset := got.Zone()
	_, wantOffset := want.Zone()
	return got.Equal(want) && gotOffset == wantOffset && got.Location().String() == want.Location().String()
}

func diffElements(got, want reflect.Value) *switchover.Path {
	switch {
	case want.Kind() != reflect.Array && got.IsNil() != want.IsNil():
		return switchover.Here()
	case want.Kind() == reflect.Map && hasHoleKeys(want.Type()):
		return nil
	case got.Len() != want.Len():
		return switchover.Here()
	case want.Kind() == reflect.Map:
		for key, elem := range want.Seq2() {
			// A key that is a NaN, or holds a pointer as a time may, equals no key of another call.
			if other := got.MapIndex(key); other.IsValid() || key.Kind() == reflect.String || key.CanInt() || key.CanUint() {
				if path := diffDecoded(other, elem); path != nil {
					return path.InMap()
				}
			}
		}
	case want.Type().Elem() == reflect.TypeFor[byte]() && want.Kind() == reflect.Slice:
		return switchover.HereIf(!bytes.Equal(got.Bytes(), want.Bytes()))
	default:
		for i := range want.Len() {
			if path := diffDecoded(got.Index(i), want.Index(i)); path != nil {
				return path.InList(i)
			}
		}
	}
	return nil
}

// diffEncoded returns the part of v where two encodings of it start to differ, or nil.
func diffEncoded(got, want []byte, layout Layout, v reflect.Value) *switchover.Path {
	switch {
	case bytes.Equal(got, want):
		return nil
	case string(got) == encode.Hole: // which agrees with anything, and so must not count as agreement
		return switchover.Here()
	}
	compact := layout.undo(want)
	at, differs := mismatch(layout.undo(got), compact)
	if !differs {
		return switchover.HereIf(!hasHoles(got) || !layout.gives(want, compact))
	}
	d := decode.Get()
	defer d.Release()
	if d.Load(compact); !d.Valid() { // nested too deeply
		return switchover.Here()
	}
	return follow(v, d.PathTo(0, at))
}

// follow turns steps through JSON into steps through the value that it encodes.
// A key is kept only as the name of a declared field.
func follow(v reflect.Value, steps []scan.Step) *switchover.Path {
	if len(steps) == 0 || !v.IsValid() {
		return switchover.Here()
	}
	step, rest := steps[0], steps[1:]
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.Kind() == reflect.Pointer && v.IsNil() && v.Type().Elem().Kind() == reflect.Struct {
			return follow(reflect.Zero(v.Type().Elem()), steps)
		}
		return follow(v.Elem(), steps)
	case reflect.Struct:
		visible := factsOf(v.Type()).fields
		if i := slices.IndexFunc(visible, func(f field) bool { return f.key == step.Key }); i >= 0 {
			return follow(visible[i].in(v), rest).InField(visible[i].name)
		}
	case reflect.Slice, reflect.Array:
		if step.Index < v.Len() && v.Type().Elem().Kind() != reflect.Uint8 {
			return follow(v.Index(step.Index), rest).InList(step.Index)
		}
	case reflect.Map:
		elem := reflect.Zero(v.Type().Elem())
		if key := v.Type().Key(); key.Kind() == reflect.String {
			elem = v.MapIndex(reflect.ValueOf(step.Key).Convert(key))
		}
		return follow(elem, rest).InMap()
	}
	return switchover.Here()
}
