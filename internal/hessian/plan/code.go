package plan

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/model"
	generated "github.com/taut/taut/internal/kernel/registry"
)

// Format is what generated code depends on in a type.
var Format = &model.Format{
	Name: "hessian", Revision: 3,
	Methods: model.MarshalHessian | model.UnmarshalHessian | model.JavaClassName | model.EnumValue | model.String,
}

// Code is what taut gen has written for a struct.
type Code struct {
	// Encode is an encode.Func.
	Encode any
	// Selectors has that of each field, or "" if the code leaves the field to the plan.
	Selectors []string
	// Maps serve map types that the fields hold.
	Maps []TypedMap
}

// TypedMap spares one map type the cost of reflect.
type TypedMap struct {
	Type   reflect.Type
	Access mapaccess.Access
}

var (
	codes     = generated.Registry[Code]{Format: Format}
	typedMaps = map[reflect.Type]mapaccess.Access{} // under the registry's lock
	plansOnly atomic.Bool
)

// RegisterCode adds the code of one generated file.
func RegisterCode(entries []generated.Entry[Code]) {
	registry.Lock()
	defer registry.Unlock()
	codes.Register(entries)
	for _, entry := range entries {
		for _, m := range entry.Code.Maps {
			typedMaps[m.Type] = m.Access
		}
	}
	current.Store(nil)
}

// Census returns how many structs have code that matches their declaration, and the names of those whose code is stale.
func Census() (current int, stale []string) { return codes.Census() }

// UseGenerated turns generated code on or off, for tests and benchmarks that compare it with the plans.
func UseGenerated(use bool) {
	if plansOnly.Load() == use {
		registry.Lock()
		defer registry.Unlock()
		plansOnly.Store(!use)
		current.Store(nil)
	}
}

// HasFastPath reports whether generated code may touch a field of this kind itself.
func (k Kind) HasFastPath() bool {
	return k >= Bool && k <= String || k == Time || k == Pointer || k == Slice || k == Map
}

// codeFor returns the code for the struct of pl, if it has any that is right. Its
// fingerprint vouches for the declaration, but not for what the program has registered.
func codeFor(pl *Plan) Code {
	code, ok := codes.Find(pl.Type)
	if !ok || plansOnly.Load() || !slices.EqualFunc(code.Selectors, pl.Fields, func(selector string, f Field) bool {
		return selector == "" || selector == f.selector && f.Plan.Encode.HasFastPath()
	}) {
		return Code{}
	}
	return code
}

func accessTo(t reflect.Type) mapaccess.Access {
	if access := typedMaps[t]; access != nil && !plansOnly.Load() {
		return access
	}
	registerNumberedMaps()
	return mapaccess.To(t)
}

// registerNumberedMaps adds Java's Map<Integer, V> and Map<Long, V> to the maps that need no reflect.
var registerNumberedMaps = sync.OnceFunc(func() {
	registerMapsFrom[int32]()
	registerMapsFrom[int64]()
})

func registerMapsFrom[K comparable]() {
	mapaccess.Register[K, string]()
	mapaccess.Register[K, bool]()
	mapaccess.Register[K, int32]()
	mapaccess.Register[K, int64]()
	mapaccess.Register[K, float64]()
	mapaccess.Register[K, any]()
}
