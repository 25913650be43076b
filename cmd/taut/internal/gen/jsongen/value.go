package jsongen

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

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
	elem     *value         // of a pointer or list; nil if only its nil is taken here
	length   int            // of an array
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
	case reflect.Pointer, reflect.Slice, reflect.Array:
		elem := w.valueOf(t.Elem(), append(outer, t)...)
		isBytes := v.kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8
		if elem.isWhole() && !isBytes {
			v.elem = elem
		}
		if v.kind == reflect.Array {
			if v.length = t.Len(); v.length == 0 || v.elem == nil {
				return &value{}
			}
		}
	case reflect.Map, reflect.Interface:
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

// name tells apart all whole values that need different code.
func (v *value) name() string {
	switch v.kind {
	case reflect.Struct:
		return "_" + v.code.Name
	case reflect.Pointer:
		return "Pointer" + v.elem.name()
	case reflect.Slice:
		return "Slice" + v.elem.name()
	case reflect.Array:
		return "Array" + strconv.Itoa(v.length) + v.elem.name()
	}
	return strings.ToUpper(v.kind.String()[:1]) + v.kind.String()[1:]
}
