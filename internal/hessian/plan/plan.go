// Package plan maps Go types to Hessian values, for both the encoder and the decoder.
package plan

import (
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
	"github.com/taut/taut/internal/kernel/slab"
)

// Kind is how a type is encoded or decoded.
type Kind uint8

// The kinds. Int32 and Int64 also serve int, and Integer is any other integer type.
const (
	Unsupported Kind = iota
	Bool
	Int32
	Int64
	Integer
	Float32
	Float64
	String
	Bytes
	Time
	Any
	Interface
	Pointer
	Slice
	Array
	Map
	Struct
	IntEnum
	StringEnum
	Custom
)

// Plan says how to encode and decode one type. It does not change once it is made.
type Plan struct {
	// Encode and Decode differ for a type that has only one of the two methods.
	Encode, Decode Kind
	// Direct is set if an interface holds the type in its data word.
	Direct bool
	// Pinned is set if a user's method may see an address within a value.
	Pinned bool
	Size   int
	// ID stands for the plan where a pointer would burden the collector. It is not 0.
	ID uint32

	// Elem is the plan of what a pointer, list or map holds; for an enum, that of its object.
	Elem, Key *Plan
	// Class is the name of a struct's or an enum's class, or of a list's or a map's type if it has one.
	Class *Symbol

	Fields []Field
	// ClassField and RestField have the options class and rest.
	ClassField, RestField *Field
	byName                map[string]*Field
	// Code is zero unless generated code serves the struct.
	Code Code

	Type   reflect.Type
	Word   mem.Type // of an interface that holds the type
	Ref    mem.Ref
	Slab   *slab.Kind
	Access *slab.MapKind
	Methods
	enum *enum
}

// Symbol is a class, or the type of a list or map. A stream defines it once, and then uses its number.
type Symbol struct {
	Name   string
	Fields []string
	// Definition is the class as it is written, once an encoder has done so.
	Definition atomic.Pointer[string]
}

// Methods are a type's own encoding. p is the address of a value.
type Methods struct {
	Marshal   func(p mem.Pointer) (any, error)
	Unmarshal func(p mem.Pointer, decode func(any) error) error
}

type (
	marshaler   interface{ MarshalHessian() (any, error) }
	unmarshaler interface {
		UnmarshalHessian(decode func(any) error) error
	}
)

// compile returns the plan for t. The caller holds the registry's lock.
func (s *Set) compile(t reflect.Type) *Plan {
	if pl := s.compiled[t]; pl != nil {
		return pl
	}
	registry.plans++
	pl := &Plan{ID: registry.plans, Type: t, Size: int(t.Size()), Ref: mem.RefTo(t), Methods: methodsOf(t), Pinned: isPinned(t)}
	s.compiled[t] = pl
	if pl.Pinned {
		pl.Slab = slab.NewUnsharedKind(t)
	} else {
		pl.Slab = slab.NewKind(t)
	}
	if t.Kind() != reflect.Interface {
		pl.Word, pl.Direct = mem.TypeOf(t), mem.IsDirect(t)
	}
	kind := kindOf(t)
	pl.Encode, pl.Decode = kind, kind
	if pl.Marshal != nil {
		pl.Encode = Custom
	}
	if pl.Unmarshal != nil {
		pl.Decode = Custom
	}
	switch kind {
	case Pointer:
		pl.Elem = s.compile(t.Elem())
	case Slice, Array, Bytes:
		pl.Elem, pl.Class = s.compile(t.Elem()), s.typeSymbol(listType(t, 0))
	case Map:
		pl.Key, pl.Elem = s.compile(t.Key()), s.compile(t.Elem())
		pl.Class, pl.Access = s.typeSymbol(declaredClass(t)), slab.NewMapKind(t, accessTo(t))
		pl.Access.Unshared = pl.Key.Pinned || pl.Elem.Pinned
	case Struct:
		s.compileStruct(pl)
	case IntEnum, StringEnum:
		pl.Elem = s.compile(reflect.TypeFor[struct{ Name string }]())
		pl.Class, pl.enum = &Symbol{Name: classOf(t), Fields: []string{"name"}}, enumOf(t)
	}
	return pl
}

// typeSymbol returns the one Symbol for the type of a list or map, or nil for none.
func (s *Set) typeSymbol(name string) *Symbol {
	if name != "" && s.typeSymbols[name] == nil {
		s.typeSymbols[name] = &Symbol{Name: name}
	}
	return s.typeSymbols[name]
}

// running is the Declarations of this program. Its user holds the registry's lock.
type running struct{}

func (running) HasClass(t model.Type) bool { return declaredClass(model.Reflect(t)) != "" }
func (running) IsEnum(t model.Type) bool   { return enumOf(model.Reflect(t)) != nil }
func (running) IsCustom(t model.Type) bool { return isCustom(model.Reflect(t)) }

func (running) IsSubstituted(t model.Type) bool {
	_, ok := registry.substitutes[model.Reflect(t)]
	return ok
}

func kindOf(t reflect.Type) Kind { return KindOf(model.Of(t), running{}) }

func methodsOf(t reflect.Type) Methods {
	m, ok := registry.substitutes[t]
	if !ok && registry.foreign.MethodsOf != nil {
		m = registry.foreign.MethodsOf(t)
	}
	ref := mem.RefTo(t)
	if reflect.PointerTo(t).Implements(reflect.TypeFor[marshaler]()) {
		m.Marshal = func(p mem.Pointer) (any, error) { return ref.Pointer(p).(marshaler).MarshalHessian() }
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[unmarshaler]()) {
		m.Unmarshal = func(p mem.Pointer, decode func(any) error) error {
			return ref.Pointer(p).(unmarshaler).UnmarshalHessian(decode)
		}
	}
	return m
}

func isCustom(t reflect.Type) bool {
	m := methodsOf(t)
	return m.Marshal != nil || m.Unmarshal != nil
}

func isPinned(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if isPinned(f.Type) {
				return true
			}
		}
	}
	return isCustom(t) || t.Kind() == reflect.Array && isPinned(t.Elem())
}

// itemTypes names the items of Java's arrays: as values, and where Go has pointers to them.
var itemTypes = map[reflect.Kind][2]string{
	reflect.Bool: {"boolean", "java.lang.Boolean"}, reflect.String: {"string", "string"},
	reflect.Int8: shorts, reflect.Int16: shorts, reflect.Uint8: shorts, reflect.Uint16: ints, reflect.Int32: ints,
	reflect.Int: longs, reflect.Int64: longs, reflect.Uint: longs, reflect.Uint32: longs, reflect.Uint64: longs, reflect.Uintptr: longs,
	reflect.Float32: {"float", "java.lang.Float"}, reflect.Float64: {"double", "java.lang.Double"},
}

var (
	shorts = [2]string{"short", "java.lang.Short"}
	ints   = [2]string{"int", "java.lang.Integer"}
	longs  = [2]string{"long", "java.lang.Long"}
)

// listType returns the type that a slice or array is written with. It is empty
// where the class of the items is not known; Java reads such a list as any other.
func listType(t reflect.Type, depth int) string {
	const maxDimensions = 8 // a slice type can hold itself
	if class := declaredClass(t); class != "" || depth > maxDimensions {
		return class
	}
	if isByte(model.Of(t.Elem()), running{}) {
		return "[byte"
	}
	item, boxed := t.Elem(), 0
	if item.Kind() == reflect.Pointer {
		item, boxed = item.Elem(), 1
	}
	name := itemTypes[item.Kind()][boxed]
	switch kindOf(item) {
	case Struct, IntEnum, StringEnum:
		name = declaredClass(item)
	case Time:
		name = "date"
	case Slice, Array, Bytes:
		if name = listType(item, depth+1); !strings.HasPrefix(name, "[") {
			return ""
		}
	}
	if name == "" || isCustom(item) {
		return ""
	}
	return "[" + name
}

// Zero clears the value at p.
func (pl *Plan) Zero(p mem.Pointer) {
	switch pl.Decode {
	case String:
		*(*string)(p) = ""
	case Any:
		*(*any)(p) = nil
	case Int32:
		*(*int32)(p) = 0
	case Int64, Float64:
		*(*uint64)(p) = 0
	default:
		pl.Ref.Value(p).SetZero()
	}
}
