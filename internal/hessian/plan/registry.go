package plan

import (
	"cmp"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
)

// registry holds what programs have declared. Its lock also guards compiling.
var registry = struct {
	sync.Mutex
	types       map[string]reflect.Type
	classes     map[reflect.Type]string
	substitutes map[reflect.Type]Methods
	plans       uint32 // how many have been made
	foreign     Foreign
	object      reflect.Type
}{
	object: reflect.TypeFor[*map[string]any](),
	types:  map[string]reflect.Type{}, classes: map[reflect.Type]string{}, substitutes: map[reflect.Type]Methods{},
}

// Set holds the plans for one state of the registry. Each change starts a new Set.
type Set struct {
	plans       plancache.Cache[*Plan]
	compiled    map[reflect.Type]*Plan
	typeSymbols map[string]*Symbol

	// These are what values become in an interface.
	Int32, Int64, Float64, String, Bytes, Time, Any, AnyList, AnyMap, FieldMap *Plan
	// AnyKey is Any for the key of a map. Object is for an object whose class must not be lost.
	AnyKey, Object *Plan
}

var current atomic.Pointer[Set]

// Current returns the plans that are in force.
func Current() *Set {
	if s := current.Load(); s != nil {
		return s
	}
	return newSet()
}

func newSet() *Set {
	registry.Lock()
	defer registry.Unlock()
	if s := current.Load(); s != nil {
		return s
	}
	s := &Set{compiled: map[reflect.Type]*Plan{}, typeSymbols: map[string]*Symbol{}}
	of := func(v any) *Plan { return s.compile(reflect.TypeOf(v)) }
	s.Int32, s.Int64, s.Float64, s.String, s.Bytes, s.Time = of(int32(0)), of(int64(0)), of(0.0), of(""), of([]byte{}), of(time.Time{})
	s.AnyList, s.AnyMap, s.FieldMap = of([]any{}), of(map[any]any{}), of(map[string]any{})
	s.Any, s.AnyKey, s.Object = s.AnyList.Elem, of([]anyKey{}).Elem, s.compile(registry.object)
	s.AnyKey.Decode = AnyKey
	current.Store(s)
	return s
}

// Of returns the plan for the dynamic type of v, which must not be nil.
func (s *Set) Of(v any) *Plan { return *s.plans.Get(v, s.ofType) }

// OfType is [Set.Of] for a type that is not an interface.
func (s *Set) OfType(t reflect.Type) *Plan { return s.Of(mem.Pack(mem.TypeOf(t), nil)) }

func (s *Set) ofType(t reflect.Type) *Plan {
	registry.Lock()
	defer registry.Unlock()
	return s.compile(t)
}

// Register gives t, or what it points to, a class.
func Register(t reflect.Type, class string) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if class == "" || t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer || t.PkgPath() == "" && t.Kind() != reflect.Struct {
		panic("hessian: Register needs a class name, and a struct or another declared type that is not an interface; got " + t.String())
	}
	registry.Lock()
	defer registry.Unlock()
	if registry.types[class] != t || registry.classes[t] != class {
		registry.types[class], registry.classes[t] = t, class
		current.Store(nil)
	}
}

// SetObject names the type that keeps any object whole, which package hessian declares.
func SetObject(t reflect.Type) {
	registry.Lock()
	defer registry.Unlock()
	registry.object = t
	current.Store(nil)
}

// Substitute gives T, a type of another package, an encoding of its own.
func Substitute[T any](marshal func(*T) (any, error), unmarshal func(*T, func(any) error) error) {
	registry.Lock()
	defer registry.Unlock()
	registry.substitutes[reflect.TypeFor[T]()] = Methods{
		Marshal:   func(p mem.Pointer) (any, error) { return marshal((*T)(p)) },
		Unmarshal: func(p mem.Pointer, decode func(any) error) error { return unmarshal((*T)(p), decode) },
	}
	current.Store(nil)
}

// Foreign lets an adapter bring in what a program has declared to another library.
// Either function may be nil. Neither may call this package, and their answers are kept.
type Foreign struct {
	// TypeOf returns the type of a class that is not registered, or nil.
	TypeOf func(class string) reflect.Type
	// MethodsOf returns an encoding for a type that has none, or the zero Methods.
	MethodsOf func(t reflect.Type) Methods
}

// SetForeign installs f.
func SetForeign(f Foreign) {
	registry.Lock()
	defer registry.Unlock()
	registry.foreign = f
	current.Store(nil)
}

// DeclaredClass returns the class that t was registered with or names itself, if any.
func DeclaredClass(t reflect.Type) string {
	registry.Lock()
	defer registry.Unlock()
	return declaredClass(t)
}

// Registered returns the plan of what a class becomes in an interface, or nil if it is not registered.
func (s *Set) Registered(class string) *Plan {
	registry.Lock()
	defer registry.Unlock()
	t := registry.types[class]
	if t == nil && registry.foreign.TypeOf != nil {
		t = registry.foreign.TypeOf(class)
	}
	if t == nil {
		return nil
	}
	if t.Kind() == reflect.Struct || t.Kind() == reflect.Array && mem.IsDirect(t) {
		t = reflect.PointerTo(t)
	}
	return s.compile(t)
}

var arrayItems = map[string]reflect.Type{
	"boolean": reflect.TypeFor[bool](), "short": reflect.TypeFor[int16](), "int": reflect.TypeFor[int32](),
	"long": reflect.TypeFor[int64](), "float": reflect.TypeFor[float32](), "double": reflect.TypeFor[float64](),
	"string": reflect.TypeFor[string](), "date": reflect.TypeFor[time.Time](), "byte": reflect.TypeFor[byte](),
}

// JavaArray returns the plan of the slice that an array of the given type becomes in an interface, or nil.
func (s *Set) JavaArray(name string) *Plan {
	const maxDimensions = 3 // input must not make types without end
	item := strings.TrimLeft(name, "[")
	t, dimensions := arrayItems[item], len(name)-len(item)
	if t == nil && dimensions == 1 {
		if pl := s.Registered(item); pl != nil {
			t = pl.Type
		}
	}
	if t == nil || dimensions == 0 || dimensions > maxDimensions {
		return nil
	}
	for range dimensions {
		t = reflect.SliceOf(t)
	}
	return s.ofType(t)
}

func declaredClass(t reflect.Type) string {
	type named interface{ JavaClassName() string }
	if class := registry.classes[t]; class != "" || !reflect.PointerTo(t).Implements(reflect.TypeFor[named]()) {
		return class
	}
	sample := reflect.New(t)
	fillEmbedded(sample.Elem(), 0)
	return callForName(sample.Interface().(named).JavaClassName)
}

// fillEmbedded sets embedded pointers, through which a method may be promoted.
func fillEmbedded(v reflect.Value, depth int) {
	const maxDepth = 4 // a struct can embed a pointer to itself
	if v.Kind() != reflect.Struct || depth > maxDepth {
		return
	}
	for f := range v.Type().Fields() {
		if !f.Anonymous {
			continue
		}
		field := mem.RefTo(f.Type).Value(mem.Add(v.Addr().UnsafePointer(), int(f.Offset)))
		if field.Kind() == reflect.Pointer {
			field.Set(reflect.New(f.Type.Elem()))
		}
		fillEmbedded(reflect.Indirect(field), depth+1)
	}
}

// callForName calls a JavaClassName method. One that is promoted from an embedded
// interface has no receiver on a zero value, and names no class.
func callForName(method func() string) string {
	defer func() { _ = recover() }()
	return method()
}

func classOf(t reflect.Type) string { return cmp.Or(declaredClass(t), t.Name(), "struct") }
