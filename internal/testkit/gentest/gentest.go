// Package gentest compares generated Hessian code with the plans that it stands in for.
package gentest

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing/iotest"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// HasCode reports whether generated code serves the struct t.
func HasCode(t reflect.Type) bool { return planOf(t).Code.Encode != nil }

func planOf(t reflect.Type) *plan.Plan { return plan.Current().Of(reflect.New(t).Interface()).Elem }

// outcome is all that the codec makes of one input.
type outcome struct {
	Values  [2]any // from Unmarshal, and from a Decoder
	Errors  [3]string
	Encoded []byte
}

// Compare decodes random inputs for t, whole, damaged and cut short, and encodes the results. It
// returns how many were accepted, or the first difference in values, sharing, errors or bytes.
// It leaves generated code on.
func Compare(g *hessiantest.Gen, t reflect.Type, rounds int) (accepted int, err error) {
	inputs := make([][]byte, 0, 3*rounds)
	for range rounds {
		m := maker{Gen: g, noise: hessiantest.Pick(g, 10, 100, 10000), made: map[*plan.Plan][]any{}}
		v := m.value(planOf(t), 3)
		data := hessiantest.Pick(g, g.Write, hessiantest.Write)(v)
		inputs = append(inputs, data, g.Damage(data), data[:g.IntN(len(data))])
	}
	want := make([]outcome, 0, len(inputs))
	plan.UseGenerated(false)
	for _, data := range inputs {
		want = append(want, run(t, data))
	}
	plan.UseGenerated(true)
	for i, data := range inputs {
		got := run(t, data)
		if read, _ := hessiantest.Read(want[i].Encoded); len(read) > 0 && hasLargeMap(read[0], map[any]bool{}) {
			got.Encoded = want[i].Encoded
		}
		if err := hessiantest.DiffShared(got, want[i]); err != nil {
			return 0, fmt.Errorf("%v from %x: generated code and plan differ at %w", t, data, err)
		}
		if got.Errors[0] == "<nil>" {
			accepted++
		}
	}
	return accepted, nil
}

func run(t reflect.Type, data []byte) (o outcome) {
	o.Values = [2]any{reflect.New(t).Interface(), reflect.New(t).Interface()}
	o.Errors[0] = fmt.Sprint(hessian.Unmarshal(data, o.Values[0]))
	o.Errors[1] = fmt.Sprint(hessian.NewDecoder(iotest.HalfReader(bytes.NewReader(data))).Decode(o.Values[1]))
	encoded, err := hessian.Marshal(o.Values[0])
	o.Encoded, o.Errors[2] = encoded, fmt.Sprint(err)
	return o
}

// hasLargeMap reports whether the model value holds a map whose entries can come in several orders.
func hasLargeMap(v any, seen map[any]bool) bool {
	var parts []any
	switch v := v.(type) {
	case *hessiantest.List:
		parts = v.Items
	case *hessiantest.Object:
		parts = v.Values
	case *hessiantest.Map:
		if len(v.Entries) != 1 {
			return len(v.Entries) > 1
		}
		parts = []any{v.Entries[0].Key, v.Entries[0].Value}
	}
	if len(parts) == 0 || seen[v] {
		return false
	}
	seen[v] = true
	return slices.ContainsFunc(parts, func(part any) bool { return hasLargeMap(part, seen) })
}
