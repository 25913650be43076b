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
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/clone"
	"github.com/taut/taut/internal/proto/decode"
	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/proto/equal"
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
	// EqualPlan has what a comparison needs of a type beyond its declaration.
	EqualPlan = equal.Plan
	// ClonePlan has what a copy needs of a type beyond its declaration.
	ClonePlan = clone.Plan
	// Blocks has the memory for the numbers and bytes of a copy.
	Blocks = slab.Blocks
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
func EntryOf[T any](fingerprint string, encode encode.Func, flat encode.FlatFunc, size encode.SizeFunc, decode decode.Func, equal equal.Func, clone clone.Func) Entry {
	code := layout.Code{Encode: encode, Flat: flat, Size: size, Decode: decode, Equal: equal, Clone: clone, New: func() Pointer { return Pointer(new(T)) }}
	return Entry{Name: reflect.TypeFor[T]().Name(), Type: (*T)(nil), Fingerprint: fingerprint, Code: code}
}

// RegisterMap spares maps from K to V the cost of reflect.
func RegisterMap[K comparable, V any]() { mapaccess.Register[K, V]() }

// SameMaps compares two maps of messages that have the plan pl.
func SameMaps[K comparable, M any](pl *EqualPlan, x, y map[K]*M) bool {
	if len(x) != len(y) {
		return false
	}
	for key, a := range x {
		if b, ok := y[key]; !ok || !pl.Same(Pointer(a), Pointer(b)) {
			return false
		}
	}
	return true
}

// CloneMap copies a map of messages that have the plan pl. The copy of an empty one is nil.
func CloneMap[K comparable, M any](pl *ClonePlan, b *Blocks, m map[K]*M) map[K]*M {
	if len(m) == 0 {
		return nil
	}
	own := make(map[K]*M, len(m))
	for key, value := range m {
		own[key] = (*M)(pl.Clone(b, Pointer(value)))
	}
	return own
}

// Zigzag maps a signed number to the varint of a sint32 or sint64.
func Zigzag(v int64) uint64 { return simd.Zigzag(v) }

// Unzigzag is the inverse of [Zigzag].
func Unzigzag(v uint64) int64 { return simd.Unzigzag(v) }

// View returns b as a string, without copying it.
func View(b []byte) string { return mem.StringOf(b) }

// SameFloat is ==, but takes any two NaNs as the same.
func SameFloat(a, b float64) bool { return equal.SameFloat(a, b) }

// VarintSize returns the length of the varint for v.
func VarintSize(v uint64) int { return encode.VarintSize(v) }

// WithLength returns the size of n bytes and their length.
func WithLength(n int) int { return encode.WithLength(n) }
