package jsongen

import (
	"reflect"
	"slices"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/model"
)

// value is how generated code treats a type.
type value struct {
	// kind is Invalid for a type that is wholly left to its plan.
	kind     reflect.Kind
	quoted   bool           // an integer with the string option
	isFilled bool           // omitempty has let it pass
	code     *source.Struct // of a struct
	elem     *value         // of a pointer; nil if only its nil is taken here
}

// valueOf classifies t. A type that has a marshal method is left to its plan, which
// knows whether that is in reach.
func (w writer) valueOf(t model.Type, outer ...model.Type) *value {
	v := &value{kind: t.Kind()}
	if v.kind != reflect.Pointer && methodsOf(t).Has(dialect.Marshalers) || t.Known() == model.Number || slices.Contains(outer, t) {
		return &value{}
	}
	switch v.kind {
	case reflect.Struct:
		if v.code = w.Struct(t); v.code == nil {
			return &value{}
		}
	case reflect.Pointer:
		if elem := w.valueOf(t.Elem(), append(outer, t)...); elem.isWhole() {
			v.elem = elem
		}
	case reflect.Slice, reflect.Map, reflect.Interface:
	default:
		if !v.isScalar() {
			return &value{}
		}
	}
	return v
}

// fieldValue is valueOf for a field, with its options.
func (w writer) fieldValue(m member) *value {
	v := w.valueOf(m.Declared().Type)
	if v.quoted = m.Quoted; v.quoted && !model.IsInteger(v.kind) {
		return &value{}
	}
	return v
}

func (v *value) isScalar() bool {
	return v.kind >= reflect.Bool && v.kind <= reflect.Float64 || v.kind == reflect.String
}

// isWhole reports whether generated code does more for the type than test for nil.
func (v *value) isWhole() bool { return v.isScalar() || v.code != nil || v.elem != nil }

// holdsStruct reports whether a whole value leads to a struct, and so perhaps back to itself.
func (v *value) holdsStruct() bool { return v.code != nil || v.elem != nil && v.elem.holdsStruct() }
