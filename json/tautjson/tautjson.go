// Package tautjson supports the JSON encoders that taut gen writes. Only generated
// code may use it: it checks no bounds, and it changes without notice. Generate
// with the command of the version of taut in use.
package tautjson

import (
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/registry"
)

type (
	// Pointer is the address of a value.
	Pointer = mem.Pointer
	// Slice is a slice of any type.
	Slice = mem.Slice
	// Encoder has the kernels for encoding.
	Encoder = encode.Encoder
	// EncodePlan has what an encoder needs of a type beyond its declaration.
	EncodePlan = encode.Plan
	// Entry is the encoder of one struct type, with that type's fingerprint.
	Entry = registry.Entry[encode.Func]
)

// Register adds the code of one file. An entry is used only if its type still
// has its fingerprint, and the same holds for each entry whose code it may call.
func Register(entries ...Entry) { encode.Generated.Register(entries) }

// RegisterMap spares the decoding of maps from K to V the cost of reflect.
func RegisterMap[K comparable, V any]() { mapaccess.Register[K, V]() }
