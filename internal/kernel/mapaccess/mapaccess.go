// Package mapaccess works on maps whose type is only known at run time: by typed
// code where there is some, and otherwise through reflect.
package mapaccess

import (
	"maps"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
)

// Access works on maps of one type. m is the address of a variable of that type,
// and key and value those of the map's key and element types.
type Access interface {
	Make(m mem.Pointer, size int)
	Clear(m mem.Pointer)
	Len(m mem.Pointer) int
	// Shrink replaces the map with a copy that has no more room than it needs.
	Shrink(m mem.Pointer)
	Put(m, key, value mem.Pointer)
	// Each copies each entry to key and value, and calls v.
	Each(m, key, value mem.Pointer, v Visitor)
	// Match reports whether m and other have the same keys, with values that match. It copies
	// the two values to value and otherValue, and asks matcher. It may overwrite key.
	Match(m, other, key, value, otherValue mem.Pointer, matcher Matcher) bool
}

// Matcher is a [Visitor] that gives an answer.
type Matcher interface{ Matches() bool }

// Visitor is a callback that needs no closure to be allocated.
type Visitor interface{ Visit() }

var typedAccess sync.Map // of reflect.Type to Access

// Register spares maps from K to V the cost of reflect.
func Register[K comparable, V any]() {
	typedAccess.Store(reflect.TypeFor[map[K]V](), Typed[K, V]())
}

// Typed returns the access to maps from K to V that needs no reflect.
func Typed[K comparable, V any]() Access { return typedMap[K, V]{} }

var registerCommonMaps = sync.OnceFunc(func() {
	Register[string, string]()
	Register[string, []byte]()
	Register[string, bool]()
	Register[string, int32]()
	Register[string, int64]()
	Register[string, float64]()
	Register[string, any]()
	Register[any, any]()
})

// To returns the fastest access to maps of type t.
func To(t reflect.Type) Access {
	registerCommonMaps()
	if access, ok := typedAccess.Load(t); ok {
		return access.(Access)
	}
	return &reflectedMap{t, mem.RefTo(t), mem.RefTo(t.Key()), mem.RefTo(t.Elem())}
}

type typedMap[K comparable, V any] struct{}

func (typedMap[K, V]) Make(m mem.Pointer, size int) { *(*map[K]V)(m) = make(map[K]V, size) }
func (typedMap[K, V]) Clear(m mem.Pointer)          { clear(*(*map[K]V)(m)) }
func (typedMap[K, V]) Len(m mem.Pointer) int        { return len(*(*map[K]V)(m)) }
func (typedMap[K, V]) Put(m, key, value mem.Pointer) {
	(*(*map[K]V)(m))[*(*K)(key)] = *(*V)(value)
}

func (typedMap[K, V]) Shrink(m mem.Pointer) {
	large := *(*map[K]V)(m)
	small := make(map[K]V, len(large))
	maps.Copy(small, large)
	*(*map[K]V)(m) = small
}

func (typedMap[K, V]) Each(m, key, value mem.Pointer, v Visitor) {
	for *(*K)(key), *(*V)(value) = range *(*map[K]V)(m) {
		v.Visit()
	}
}

func (typedMap[K, V]) Match(m, other, _, value, otherValue mem.Pointer, matcher Matcher) (ok bool) {
	if len(*(*map[K]V)(m)) != len(*(*map[K]V)(other)) {
		return false
	}
	var key K
	for key, *(*V)(value) = range *(*map[K]V)(m) {
		if *(*V)(otherValue), ok = (*(*map[K]V)(other))[key]; !ok || !matcher.Matches() {
			return false
		}
	}
	return true
}

type reflectedMap struct {
	typ              reflect.Type
	self, key, value mem.Ref
}

func (r *reflectedMap) Make(m mem.Pointer, size int) {
	r.self.Value(m).Set(reflect.MakeMapWithSize(r.typ, size))
}

func (r *reflectedMap) Clear(m mem.Pointer) { r.self.Value(m).Clear() }

func (r *reflectedMap) Len(m mem.Pointer) int { return r.self.Value(m).Len() }

func (r *reflectedMap) Shrink(m mem.Pointer) {
	large := r.self.Value(m)
	small := reflect.MakeMapWithSize(r.typ, large.Len())
	for key, value := range large.Seq2() {
		small.SetMapIndex(key, value)
	}
	large.Set(small)
}

func (r *reflectedMap) Put(m, key, value mem.Pointer) {
	r.self.Value(m).SetMapIndex(r.key.Value(key), r.value.Value(value))
}

func (r *reflectedMap) Each(m, key, value mem.Pointer, v Visitor) {
	keyCell, valueCell := r.key.Value(key), r.value.Value(value)
	var iter reflect.MapIter
	for iter.Reset(r.self.Value(m)); iter.Next(); {
		keyCell.SetIterKey(&iter)
		valueCell.SetIterValue(&iter)
		v.Visit()
	}
}

func (r *reflectedMap) Match(m, other, key, value, otherValue mem.Pointer, matcher Matcher) bool {
	keyCell, valueCell, otherMap, otherCell := r.key.Value(key), r.value.Value(value), r.self.Value(other), r.value.Value(otherValue)
	if r.Len(m) != otherMap.Len() {
		return false
	}
	var iter reflect.MapIter
	for iter.Reset(r.self.Value(m)); iter.Next(); {
		keyCell.SetIterKey(&iter)
		found := otherMap.MapIndex(keyCell)
		if !found.IsValid() {
			return false
		}
		valueCell.SetIterValue(&iter)
		if otherCell.Set(found); !matcher.Matches() {
			return false
		}
	}
	return true
}
