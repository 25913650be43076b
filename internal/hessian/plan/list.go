package plan

import (
	"cmp"
	"reflect"
	"strings"
)

// itemTypes names the items of Java's arrays: as values, and where Go has pointers to them.
var itemTypes = map[reflect.Kind][2]string{
	reflect.Bool: {"boolean", "java.lang.Boolean"}, reflect.String: {"string", "string"},
	reflect.Int8: {"byte", "java.lang.Byte"}, reflect.Int16: shorts, reflect.Uint8: shorts, reflect.Uint16: ints, reflect.Int32: ints,
	reflect.Int: longs, reflect.Int64: longs, reflect.Uint: longs, reflect.Uint32: longs, reflect.Uint64: longs, reflect.Uintptr: longs,
	reflect.Float32: {"float", "java.lang.Float"}, reflect.Float64: {"double", "java.lang.Double"},
}

var (
	shorts = [2]string{"short", "java.lang.Short"}
	ints   = [2]string{"int", "java.lang.Integer"}
	longs  = [2]string{"long", "java.lang.Long"}
)

// listTypes returns the types that a slice or array is written with: where Java can see
// a declaration, and inside a list or map, where erased generics hide it. A list of no
// type becomes what is declared, and otherwise an ArrayList.
func listTypes(t reflect.Type) (declared, erased string) {
	if class := declaredClass(t); class != "" {
		return class, class
	}
	if IsJavaArray(t) {
		name := cmp.Or(arrayType(t, 0), "[object")
		return name, name
	}
	item := pointee(t.Elem())
	if kind := kindOf(item); kind == Slice || kind == Array || isCustom(item) {
		return "", ""
	}
	return arrayType(t, 0), ""
}

// IsJavaArray reports whether the slice type t asks to be an array wherever it stands.
func IsJavaArray(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[interface{ JavaArray() }]())
}

// arrayType returns the type of the Java array that t stands for, or "" if the class of its items is not known.
func arrayType(t reflect.Type, depth int) string {
	const maxDimensions = 8 // a slice type can hold itself
	if class := declaredClass(t); class != "" || depth > maxDimensions {
		return class
	}
	if kindOf(t) == Bytes {
		return "[byte"
	}
	item, boxed := pointee(t.Elem()), 0
	if item != t.Elem() {
		boxed = 1
	}
	name := itemTypes[item.Kind()][boxed]
	switch kind := kindOf(item); {
	case kind == Struct, kind == IntEnum, kind == StringEnum, isCustom(item):
		name = declaredClass(item)
	case kind == Time:
		name = "date"
	case kind == Slice, kind == Array, kind == Bytes:
		if name = arrayType(item, depth+1); !strings.HasPrefix(name, "[") {
			return ""
		}
	}
	if name == "" {
		return ""
	}
	return "[" + name
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// isSet reports whether the map type t has keys only.
func isSet(t reflect.Type) bool {
	item := t.Elem()
	return item.Kind() == reflect.Struct && item.NumField() == 0 && declaredClass(item) == "" && !isCustom(item)
}
