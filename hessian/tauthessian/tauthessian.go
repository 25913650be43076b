// Package tauthessian supports the Hessian code that taut gen writes. Only generated
// code may use it: it checks no bounds, and it changes without notice. Generate
// again with the command of the version of taut in use.
package tauthessian

import (
	"reflect"

	"github.com/taut/taut/internal/hessian/encode"
	"github.com/taut/taut/internal/hessian/plan"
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
	// Entry is the code of one struct, with the fingerprint that its type must still have.
	Entry = registry.Entry[Code]
	// Code has the encoder of one struct, and what it assumes.
	Code = plan.Code
	// TypedMap spares one map type the cost of reflect.
	TypedMap = plan.TypedMap
)

// Register adds the code of one file.
func Register(entries ...Entry) { plan.RegisterCode(entries) }

// MapOf returns the TypedMap for map[K]V.
func MapOf[K comparable, V any]() TypedMap {
	return TypedMap{Type: reflect.TypeFor[map[K]V](), Access: mapaccess.Typed[K, V]()}
}
