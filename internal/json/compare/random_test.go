package compare_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/switchtest"
)

// The fault is in the last field, so the comparison must get past every hole to find it.
func TestAFaultIsFoundBesideRandomTypes(t *testing.T) {
	found, calls, compared := switchtest.Compare(t), uint64(0), uint64(0)
	check := func(call func() error) error {
		*found = nil
		var err error
		counts := switchtest.Count(func() {
			defer func() { _ = recover() }() // the reference panics on some nil map keys
			err = call()
		})
		if err != nil {
			return nil //nolint:nilerr // the fault may lie past the error
		}
		calls, compared = calls+1, compared+counts.Compared
		if counts.Compared > 0 && !slices.ContainsFunc(*found, func(d switchover.Difference) bool { return d.Path == "Last" }) {
			return fmt.Errorf("found %+v", *found)
		}
		return nil
	}
	seeds.Run(t, "JSON", 600, func(seed uint64) error {
		g := jsontest.New(seed)
		inner := g.Type()
		typ := reflect.StructOf([]reflect.StructField{
			{Name: "Own", Type: reflect.TypeFor[own]()}, {Name: "Inner", Type: inner}, {Name: "Last", Type: reflect.TypeFor[int]()},
		})
		start := `{"Own":0,"Inner":` + string(g.Document(inner)) + `,"Last":`
		if err := check(func() error { return decodeBoth(start+"2}", start+"1}", reflect.New(typ).Interface()) }); err != nil {
			return fmt.Errorf("decoding: %w", err)
		}
		right, wrong := reflect.ValueOf(g.Value(typ)), reflect.New(typ)
		wrong.Elem().Set(right.Elem())
		wrong.Elem().Field(2).SetInt(right.Elem().Field(2).Int() ^ 1)
		return check(func() error {
			_, err := compare.Encode("encode", right.Interface(), compare.Layout{}, func() ([]byte, error) {
				e := encode.Get()
				defer e.Release()
				e.SkipMethods = true
				out, err := e.Encode(wrong.Interface(), true)
				return slices.Clone(out), err
			}, func() ([]byte, error) { return json.Marshal(right.Interface()) })
			return err
		})
	})
	if compared < calls*3/4 {
		t.Errorf("compared only %d of %d calls", compared, calls)
	}
}
