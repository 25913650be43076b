package model

import (
	"encoding"
	"fmt"
	"reflect"
)

// Methods is a set of the methods that change how a type is encoded or decoded.
type Methods uint32

// The methods. Their order is part of every fingerprint, so add at the end.
const (
	MarshalJSON Methods = 1 << iota
	UnmarshalJSON
	MarshalJSONTo
	UnmarshalJSONFrom
	MarshalText
	AppendText
	UnmarshalText
	IsZero
	MarshalHessian
	UnmarshalHessian
	JavaClassName
	EnumValue
	String
)

// Has reports whether m has any of wanted.
func (m Methods) Has(wanted Methods) bool { return m&wanted != 0 }

// Signature says how to recognize one of the [Methods].
type Signature struct {
	Method Methods
	// Interface has just that method.
	Interface reflect.Type
	// Name and has stand for Interface where the method's type may vary. The name
	// is a constant in has, or else the linker would keep all methods of all types.
	Name string
	has  func(reflect.Type) (reflect.Method, bool)
}

// Signatures describes all the [Methods].
var Signatures = []Signature{
	declared[interface{ MarshalJSON() ([]byte, error) }](MarshalJSON),
	declared[interface{ UnmarshalJSON([]byte) error }](UnmarshalJSON),
	declared[encoding.TextMarshaler](MarshalText),
	declared[encoding.TextAppender](AppendText),
	declared[encoding.TextUnmarshaler](UnmarshalText),
	declared[interface{ IsZero() bool }](IsZero),
	declared[interface{ MarshalHessian() (any, error) }](MarshalHessian),
	declared[interface{ UnmarshalHessian(func(any) error) error }](UnmarshalHessian),
	declared[interface{ JavaClassName() string }](JavaClassName),
	declared[fmt.Stringer](String),
	{Method: MarshalJSONTo, Name: "MarshalJSONTo", has: func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalJSONTo") }},
	{Method: UnmarshalJSONFrom, Name: "UnmarshalJSONFrom", has: func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalJSONFrom") }},
	{Method: EnumValue, Name: "EnumValue", has: func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("EnumValue") }},
}

func declared[Interface any](method Methods) Signature {
	return Signature{Method: method, Interface: reflect.TypeFor[Interface]()}
}

func (s Signature) isOn(t reflect.Type) bool {
	if s.Interface != nil {
		return t.Implements(s.Interface)
	}
	_, ok := s.has(t)
	return ok
}
