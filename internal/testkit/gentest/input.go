package gentest

import (
	"reflect"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// Input returns a random input for the struct t, which most often suits it.
func Input(g *hessiantest.Gen, t reflect.Type) []byte {
	m := maker{Gen: g, noise: 10000, made: map[*plan.Plan][]any{}}
	return g.Write(m.container(planOf(t), 4))
}
