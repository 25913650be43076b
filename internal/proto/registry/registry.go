// Package registry holds the code that protoc-gen-go-taut has generated.
package registry

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/proto/layout"
)

// Code is the generated code of one message type. Its functions have the types
// that packages encode and decode give them, and may be nil.
type Code struct {
	Fingerprint    string
	Encode, Decode any
}

var codes sync.Map // of a struct's reflect.Type to Code

// Register adds the code for the type that message points to. Plans that were
// built before stay as they are.
func Register(message any, code Code) { codes.Store(reflect.TypeOf(message).Elem(), code) }

// Find returns the code for s, unless that was generated from another schema.
func Find(s *layout.Struct) Code {
	if code, ok := codes.Load(s.Type); ok && code.(Code).Fingerprint == s.Fingerprint {
		return code.(Code)
	}
	return Code{}
}

// Current reports whether the type that message points to has code that will be used.
func Current(message any) bool {
	s := layout.Of(reflect.TypeOf(message).Elem())
	return s != nil && Find(s).Fingerprint != ""
}

// Clear drops all code, so that tests can run the same types by their plans.
func Clear() { codes.Clear() }
