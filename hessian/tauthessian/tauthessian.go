// Package tauthessian supports the Hessian code that taut gen writes. Only generated
// code may use it: it checks no bounds, and it changes without notice. Generate
// again with the command of the version of taut in use.
package tauthessian

import (
	"reflect"

	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/registry"
)

type (
	// Pointer is the address of a struct or of a field.
	Pointer = mem.Pointer
	// Encoder has the kernels for encoding.
	Encoder = encode.Encoder
	// Plan has what an encoder needs of a type beyond its declaration.
	Plan = plan.Plan
	// Decoder has the kernels for decoding.
	Decoder = decode.Decoder
	// Run is fields that come in the input as they do in the struct.
	Run = decode.Run
	// Entry is the code of one struct, with the fingerprint that its type must still have.
	Entry = registry.Entry[Code]
	// Code has the functions of one struct, and what they assume.
	Code = plan.Code
	// TypedMap spares one map type the cost of reflect.
	TypedMap = plan.TypedMap
)

// The kinds of value that a Decoder tests for.
const (
	Bool   = wire.Bool
	Double = wire.Double
	Date   = wire.Date
	String = wire.String
	List   = wire.List
	Map    = wire.Map
)

// Register adds the code of one file.
func Register(entries ...Entry) { plan.RegisterCode(entries) }

// MapOf returns the TypedMap for map[K]V.
func MapOf[K comparable, V any]() TypedMap {
	return TypedMap{Type: reflect.TypeFor[map[K]V](), Access: mapaccess.Typed[K, V]()}
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

// Fits takes the results of Decoder.Number, and reports whether a T can hold the number.
func Fits[T integer](v int64, _ int) bool { return int64(T(v)) == v && (^T(0) < 0 || v >= 0) }
