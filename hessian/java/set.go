package java

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Set is written as a java.util.HashSet, and reads any set or list. It is a
// slice because Java's sets may hold what a Go map cannot, such as lists.
type Set[T any] []T

// JavaClassName returns java.util.HashSet.
func (Set[T]) JavaClassName() string { return "java.util.HashSet" }

// SetOf returns the keys of m, in no particular order. A nil map gives a nil Set, which is null.
func SetOf[T comparable, V any](m map[T]V) Set[T] {
	if m == nil {
		return nil
	}
	return slices.AppendSeq(make(Set[T], 0, len(m)), maps.Keys(m))
}

// Members returns the elements of s as the keys of a map. It fails if one of
// them cannot be a key, as when a Set[any] holds a list.
func Members[T comparable](s Set[T]) (map[T]bool, error) {
	m := make(map[T]bool, len(s))
	for i := range s {
		if !reflect.ValueOf(&s[i]).Elem().Comparable() {
			return nil, fmt.Errorf("element %d of the set, a %T, cannot be a map key", i, s[i])
		}
		m[s[i]] = true
	}
	return m, nil
}

// EnumSet is java.util.EnumSet. T is the enum's Go type, or [Enum], which an
// interface receives. The zero value is null.
//
// Caucho's library has no such class: send it a [Set].
type EnumSet[T any] struct {
	Class  string // the enum's; without it the values are written as a Set
	Values []T
}

type enumSetWire[T any] struct {
	header
	Objects objectArray[T]
	Type    Class
}

type objectArray[T any] []T

func (objectArray[T]) JavaClassName() string { return "[object" }

// MarshalHessian implements hessian.Marshaler.
func (s EnumSet[T]) MarshalHessian() (any, error) {
	switch {
	case s.Class == "" && s.Values == nil:
		return nil, nil
	case s.Class == "":
		return Set[T](s.Values), nil
	case s.Values == nil:
		s.Values = []T{}
	}
	return enumSetWire[T]{header{classEnumSet}, s.Values, Class{s.Class}}, nil
}

// UnmarshalHessian also reads any other set, because a field declared as a Set
// may hold either. Class is then that of the first element, if there is one.
func (s *EnumSet[T]) UnmarshalHessian(decode func(any) error) error {
	var w enumSetWire[T]
	err := read(decode, &w, classEnumSet)
	if err == nil {
		*s = EnumSet[T]{w.Type.Name, w.Objects}
		return nil
	}
	var constants []Enum
	if decode(&constants) != nil {
		return err
	}
	*s = EnumSet[T]{}
	if len(constants) > 0 {
		s.Class = constants[0].Class
	}
	return decode(&s.Values)
}
