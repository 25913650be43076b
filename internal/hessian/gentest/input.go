package gentest

import (
	"reflect"

	"github.com/taut/taut/internal/hessian/hessiantest"
	"github.com/taut/taut/internal/hessian/plan"
)

// Input returns a random input for the struct t, which most often suits it.
func Input(g *hessiantest.Gen, t reflect.Type) []byte {
	m := maker{Gen: g, noise: 10000, made: map[*plan.Plan][]any{}}
	return g.Write(m.container(planOf(t), 4))
}
