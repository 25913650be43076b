package compare

import (
	"bytes"
	"math"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/switchover"
)

// diffDecoded returns where two decoded values differ, or nil. Decoding makes no cycles.
func diffDecoded(got, want reflect.Value) *switchover.Path {
	if !got.IsValid() || !want.IsValid() || got.Type() != want.Type() {
		return switchover.HereIf(got.IsValid() || want.IsValid())
	}
	switch want.Kind() {
	case reflect.Pointer:
		if got.UnsafePointer() == want.UnsafePointer() { // such as time.Local, which others may be writing
			return nil
		}
		return diffDecoded(got.Elem(), want.Elem())
	case reflect.Interface:
		return diffDecoded(got.Elem(), want.Elem())
	case reflect.Struct:
		for i := range want.NumField() {
			if path := diffDecoded(got.Field(i), want.Field(i)); path != nil {
				if declared := want.Type().Field(i); declared.IsExported() || declared.Anonymous {
					return path.InField(declared.Name)
				}
				return switchover.Here()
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

func diffElements(got, want reflect.Value) *switchover.Path {
	switch {
	case got.Len() != want.Len(), want.Kind() != reflect.Array && got.IsNil() != want.IsNil():
		return switchover.Here()
	case want.Kind() == reflect.Map:
		for key, elem := range want.Seq2() {
			// A key that holds a pointer, as a time may, equals no key of another call.
			if other := got.MapIndex(key); other.IsValid() || key.Kind() == reflect.String || key.CanInt() || key.CanUint() {
				if path := diffDecoded(other, elem); path != nil {
					return path.InMap()
				}
			}
		}
	case want.Type().Elem().Kind() == reflect.Uint8 && want.Kind() == reflect.Slice:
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
func diffEncoded(got, want []byte, v reflect.Value) *switchover.Path {
	if bytes.Equal(got, want) {
		return nil
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	d := decode.Get()
	defer d.Release()
	if d.Load(want); !d.Valid() { // indented with other than white space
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
		visible, _ := fieldsOf(v.Type())
		if i := slices.IndexFunc(visible, func(f field) bool { return f.key == step.Key }); i >= 0 {
			value, _ := v.FieldByIndexErr(visible[i].index)
			return follow(value, rest).InField(v.Type().FieldByIndex(visible[i].index).Name)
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
