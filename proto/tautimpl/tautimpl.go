// Package tautimpl supports the code that protoc-gen-go-taut writes. Only generated
// code may use it: it checks no bounds, and it changes without notice. Regenerate
// with the plugin of the version of taut in use.
package tautimpl

import (
	"reflect"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/registry"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/decode"
	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/proto/layout"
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
	// Entry is the code of one message type, with its fingerprint.
	Entry = registry.Entry[layout.Code]
)

// Checked and Unchecked say whether a string must be UTF-8.
const (
	Checked   = encode.Checked
	Unchecked = encode.Unchecked
)

// Register adds the code of one file. An entry is used only if its fingerprint has the
// revision of this version of taut and still matches its type, and the same holds for
// each entry whose code it calls.
func Register(entries ...Entry) { layout.Generated.Register(entries) }

// EntryOf returns the Entry for the message type T. Any of the functions may be nil.
func EntryOf[T any](fingerprint string, encode encode.Func, size encode.SizeFunc, decode decode.Func) Entry {
	code := layout.Code{Encode: encode, Size: size, Decode: decode, New: func() Pointer { return Pointer(new(T)) }}
	return Entry{Name: reflect.TypeFor[T]().Name(), Type: (*T)(nil), Fingerprint: fingerprint, Code: code}
}

// RegisterMap spares maps from K to V the cost of reflect.
func RegisterMap[K comparable, V any]() { mapaccess.Register[K, V]() }

// Zigzag maps a signed number to the varint of a sint32 or sint64.
func Zigzag(v int64) uint64 { return simd.Zigzag(v) }

// Unzigzag is the inverse of [Zigzag].
func Unzigzag(v uint64) int64 { return simd.Unzigzag(v) }

// View returns b as a string, without copying it.
func View(b []byte) string { return mem.StringOf(b) }

// VarintSize returns the length of the varint for v.
func VarintSize(v uint64) int { return encode.VarintSize(v) }

// WithLength returns the size of n bytes and their length.
func WithLength(n int) int { return encode.WithLength(n) }
