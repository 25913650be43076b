package encode

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// What an Encoder writes in place of calling a user's method, if [Encoder.SkipMethods] is set.
const (
	// Hole stands for a value that has a marshal method, or a whole map whose keys have one.
	Hole = `"taut:hole:7c1e5a90d3b64f28"`
	// OptionalHole stands for the value of a field that its IsZero method might leave out.
	OptionalHole = `"taut:optional:7c1e5a90d3b64f28"`
)

// isUsers reports whether the methods of t, if it has any, are a user's code.
func isUsers(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t != timeType && t != numberType && t != reflect.TypeFor[json.RawMessage]()
}

// skips reports whether the marshal method of pl must not be called.
func (e *Encoder) skips(pl *plan) bool { return e.SkipMethods && isUsers(pl.typ) }

// optionalPlan returns the plan for a field that a user's IsZero may leave out.
func optionalPlan(value *plan) *plan {
	return &plan{encode: encodeOptional, elem: value, weight: value.weight}
}

func encodeOptional(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	if e.SkipMethods {
		return e.Write(n, OptionalHole)
	}
	return pl.elem.encode(e, pl.elem, p, n)
}
