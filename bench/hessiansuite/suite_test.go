package hessiansuite

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/taut/taut/bench/hessiansuite/corpus"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/testkit/gentest"
)

func TestEveryContenderGivesTheRightResults(t *testing.T) {
	for _, op := range New().Operations {
		for _, row := range op.Rows {
			t.Run(op.Name+"/"+row.Name, func(t *testing.T) {
				entries, err := row.Load()
				if err != nil {
					t.Fatal(err)
				}
				for _, e := range entries {
					if err := e.Verify(); err != nil {
						t.Errorf("%s: %v", e.Contender, err)
					}
				}
			})
		}
	}
}

func TestChecksFindDifferences(t *testing.T) {
	for name, f := range map[string]format{"Hessian": hessianFormat, "JSON": jsonFormat} {
		in, err := f.load(corpus.Cases()[0])
		if err != nil {
			t.Fatal(err)
		}
		for fault, err := range map[string]error{
			"a changed string": in.checkEncoding(bytes.Replace(in.data, []byte("gateway"), []byte("getaway"), 1)),
			"a doubled output": in.checkEncoding(bytes.Repeat(in.data, 2)),
			"an empty value":   in.checkValue(in.newTarget()),
			"no value":         in.checkValue(nil),
		} {
			if err == nil {
				t.Errorf("%s: %s passes", name, fault)
			}
		}
	}
}

func TestEveryCaseHasCurrentCode(t *testing.T) {
	plan.UseGenerated(true)
	for _, c := range corpus.Cases() {
		if !gentest.HasCode(reflect.TypeOf(c.NewTarget()).Elem()) {
			t.Errorf("%s has none; run taut gen ./hessiansuite/corpus", c.Name)
		}
	}
}
