// Package plan maps Go types to Hessian values, for both the encoder and the decoder.
package plan

import (
	"cmp"
	"reflect"
	"strings"
	"sync"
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
	// AnyKey is an any that must be hashable.
	AnyKey
)

// Plan says how to encode and decode one type. What it says does not change once it is made.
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
	// ErasedClass is the type of a list that is inside a list or map.
	ErasedClass *Symbol
	// KeepsArrays marks []any and map[any]any. Decoding puts Java's arrays in those as slices, which must go back as arrays.
	KeepsArrays bool
	// IsSet marks a map that has keys only, and is a list on the wire.
	IsSet bool

	Fields []Field
	// IsFlat marks a struct of booleans, numbers, strings and dates, whose objects need no table of references.
	IsFlat bool
	// ClassField and RestField have the options class and rest.
	ClassField, RestField *Field
	byName                map[string]*Field
	// Code is zero unless generated code serves the struct.
	Code Code
	// Advice ends the errors about a struct for which there is a better type.
	Advice string

	Type   reflect.Type
	Word   mem.Type // of an interface that holds the type
	Ref    mem.Ref
	Slab   *slab.Kind
	Access *slab.MapKind
	Methods
	enum    *enum
	holders sync.Map // of *StandIn to *Plan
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
	pl.Encode, pl.Decode, pl.KeepsArrays = kind, kind, t == reflect.TypeFor[[]any]() || t == reflect.TypeFor[map[any]any]()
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
		declared, erased := listTypes(t)
		pl.Elem, pl.Class, pl.ErasedClass = s.compile(t.Elem()), s.typeSymbol(declared), s.typeSymbol(erased)
	case Map:
		pl.Key, pl.Elem = s.compile(t.Key()), s.compile(t.Elem())
		pl.Class, pl.Access = s.typeSymbol(declaredClass(t)), slab.NewMapKind(t, accessTo(t))
		pl.Access.Unshared = pl.Key.Pinned || pl.Elem.Pinned
		if pl.IsSet = isSet(t); pl.IsSet {
			pl.Class = s.typeSymbol(cmp.Or(declaredClass(t), "java.util.HashSet"))
		}
	case Struct:
		s.compileStruct(pl)
		checkLibraryClass(pl)
		pl.IsFlat = isFlat(pl)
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

func kindOf(t reflect.Type) Kind {
	kind := KindOf(model.Of(t), running{})
	if kind == Bytes && strings.HasPrefix(declaredClass(t), "java.util.") { // a collection of Bytes
		return plainKinds[t.Kind()]
	}
	return kind
}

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
