// Package tautimpl supports the code that protoc-gen-go-taut writes. Only generated
// code may use it: it checks no bounds, and it changes without notice. Regenerate
// with the plugin of the version of taut in use.
package tautimpl

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/decode"
	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/registry"
	"github.com/taut/taut/internal/proto/wire"
)

type (
	// Pointer is the address of a message or of a value in one.
	Pointer = mem.Pointer
	// Encoder has the kernels for encoding.
	Encoder = encode.Encoder
	// EncodePlan has what an encoder needs of a type beyond its declaration.
	EncodePlan = encode.Plan
	// Decoder has the kernels for decoding.
	Decoder = decode.Decoder
	// DecodePlan has what a decoder needs of a type beyond its declaration.
	DecodePlan = decode.Plan
)

// Register adds the code for the type of message. It is used only if that type
// still has the given fingerprint. Either function may be nil.
func Register(message any, fingerprint string, encode encode.Func, decode decode.Func) {
	registry.Register(message, registry.Code{Fingerprint: fingerprint, Encode: encode, Decode: decode})
}

// RegisterMap spares maps from K to V the cost of reflect.
func RegisterMap[K comparable, V any]() { layout.RegisterMap[K, V]() }

// Zigzag maps a signed number to the varint of a sint32 or sint64.
func Zigzag(v int64) uint64 { return wire.Zigzag(v) }

// Unzigzag is the inverse of [Zigzag].
func Unzigzag(v uint64) int64 { return wire.Unzigzag(v) }
