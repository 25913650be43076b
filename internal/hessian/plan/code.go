package plan

import (
	"reflect"
	"sync/atomic"
)

type Code struct{ Encode, Decode any }

var codes = map[reflect.Type]Code{}
var plansOnly atomic.Bool

func RegisterCode(t reflect.Type, c Code) { codes[t] = c }
func codeFor(pl *Plan) Code {
	if plansOnly.Load() {
		return Code{}
	}
	return codes[pl.Type]
}

// UseGenerated says whether generated code is used, for tests and benchmarks that compare it with the plans.
func UseGenerated(use bool) {
	if plansOnly.Load() == use {
		registry.Lock()
		defer registry.Unlock()
		plansOnly.Store(!use)
		current.Store(nil)
	}
}
