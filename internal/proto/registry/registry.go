// Package registry holds the code that protoc-gen-go-taut has generated.
package registry

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
)

// Code is the generated code of one message type. Its functions have the types
// that packages encode and decode give them, and may be nil.
type Code struct {
	Fingerprint          string
	Encode, Size, Decode any
	// New allocates a message, at less cost than reflect.
	New func() mem.Pointer
	// Calls has a nil pointer to each type whose functions these call directly.
	Calls []any
}

var codes sync.Map // of a struct's reflect.Type to Code

// Register adds the code for the type that message points to. Plans that were
// built before stay as they are.
func Register(message any, code Code) { codes.Store(reflect.TypeOf(message).Elem(), code) }

// Find returns the code for s, unless that or any code that it calls was generated from another schema.
func Find(s *layout.Struct) Code {
	seen := map[reflect.Type]bool{s.Type: true}
	for queue := []reflect.Type{s.Type}; len(queue) > 0; queue = queue[1:] {
		code := codeOf(queue[0])
		if code.Fingerprint == "" || code.Fingerprint != fingerprintOf(queue[0]) {
			return Code{}
		}
		for _, callee := range code.Calls {
			if t := reflect.TypeOf(callee).Elem(); !seen[t] {
				seen[t], queue = true, append(queue, t)
			}
		}
	}
	return codeOf(s.Type)
}

func codeOf(t reflect.Type) Code {
	stored, _ := codes.Load(t)
	code, _ := stored.(Code)
	return code
}

func fingerprintOf(t reflect.Type) string {
	if s := layout.Of(t); s != nil {
		return s.Fingerprint
	}
	return ""
}

// Current reports whether the type that message points to has code that will be used.
func Current(message any) bool {
	s := layout.Of(reflect.TypeOf(message).Elem())
	return s != nil && Find(s).Fingerprint != ""
}

// Clear drops all code, so that tests can run the same types by their plans.
func Clear() { codes.Clear() }
