//go:build goexperiment.jsonv2

package dialect

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
)

const v2, name = true, v2Name

// HasV2Marshaler reports whether t has a marshal method that only encoding/json can call.
func HasV2Marshaler(t reflect.Type) bool {
	_, ok := t.MethodByName("MarshalJSONTo")
	return ok
}

// HasV2Unmarshaler reports whether t has an unmarshal method that only encoding/json can call.
func HasV2Unmarshaler(t reflect.Type) bool {
	_, ok := t.MethodByName("UnmarshalJSONFrom")
	return ok
}

// IsV2Key reports whether a map key of type t follows rules that only encoding/json knows.
func IsV2Key(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface:
		return true
	case reflect.String:
		return false
	}
	appender := reflect.TypeFor[encoding.TextAppender]()
	return t.Implements(appender) && !t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// SortsRepairedKey reports whether map keys of type t are sorted after their
// invalid UTF-8 is replaced, not before.
func SortsRepairedKey(t reflect.Type) bool {
	t = reflect.PointerTo(t)
	return HasV2Marshaler(t) || HasV2Unmarshaler(t) || slices.ContainsFunc([]reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextAppender](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
	}, t.Implements)
}
