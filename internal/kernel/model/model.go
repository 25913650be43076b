// Package model is the one view of a Go type that the codecs' rules are written
// against. Plans get it from reflect, with [Of], and the generator from go/types.
package model

import "reflect"

// Type is a Go type. Types of one origin are == if they are identical.
type Type interface {
	Kind() reflect.Kind
	// IsNamed is false for a type literal.
	IsNamed() bool
	// Known says whether it is one of the types that codecs have built in.
	Known() Known
	// Elem is for a pointer, slice, array or map, Key for a map, and Len for an array.
	Elem() Type
	Key() Type
	Len() int
	// Fields returns all that a struct declares.
	Fields() []Field
	// Methods returns those of its method set that a codec looks for.
	Methods() Methods
	// PointerMethods is Methods for a pointer to it.
	PointerMethods() Methods
	// String is for messages, and differs between origins.
	String() string
}

// Field is a declared field of a struct.
type Field struct {
	Owner, Type        Type
	Name               string
	Tag                reflect.StructTag
	Index              int
	Embedded, Exported bool
	// Offset is set only by reflect, so no rule may depend on it.
	Offset int
}

// Known names the types that have rules of their own.
type Known uint8

// The known types.
const (
	Ordinary Known = iota
	Time           // time.Time
	LikeTime       // a type defined from time.Time
	Number         // json.Number
	Any            // an interface without methods
)

// IsInteger reports whether kind is that of a signed or unsigned integer.
func IsInteger(kind reflect.Kind) bool { return kind >= reflect.Int && kind <= reflect.Uintptr }

// IsSigned reports whether kind is that of a signed integer.
func IsSigned(kind reflect.Kind) bool { return kind >= reflect.Int && kind <= reflect.Int64 }
