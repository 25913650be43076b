package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/json"
)

type valueTree struct {
	Name string
	Kids []valueTree
}

func TestEndlessNestingIsRefused(t *testing.T) {
	for _, open := range []string{`[`, `{"Next":`, `{"Kids":[`} {
		doc := []byte(strings.Repeat(open, seeds.Scaled(300000)))
		errs := []error{
			json.Compact(new(bytes.Buffer), doc),
			json.NewDecoder(&endless{text: []byte(open)}).Decode(new(any)),
		}
		if open == `[` && !testing.Short() {
			errs = append(errs, json.Indent(new(bytes.Buffer), doc, "", ""))
		}
		for _, target := range []target{zero[any], zero[chain], zero[nestedList], zero[nestedMap], zero[valueTree], zero[Echo]} {
			errs = append(errs, json.Unmarshal(doc, target()))
		}
		for i, err := range errs {
			if _, ok := errors.AsType[*std.SyntaxError](err); !ok {
				t.Errorf("%s repeated, call %d: error %v, want a SyntaxError", open, i, err)
			}
		}
	}
}

func TestAllocationIsLinear(t *testing.T) {
	// Each input is a head, a unit repeated, and a tail.
	for _, c := range []struct {
		head, unit, tail string
		target           target
	}{
		{`[`, `[],`, `[]]`, zero[any]},
		{`[`, `{},`, `{}]`, zero[[]record]},
		{`[`, `{"":0},`, `{}]`, zero[[]map[string]int]},
		{`[`, `[0],`, `[0]`, zero[[][]int]},
		{`[`, `"",`, `0]`, zero[[]int]},
		{`[`, nest("[", "", "]", 500) + ",", `[]]`, zero[nestedList]},
		{`{`, `"tags":["a"],"tags":null,`, `"id":1}`, zero[record]},
		{`{`, `"\u0041":0,`, `"id":1}`, zero[record]},
		{`[`, `"\n",`, `""]`, zero[[]string]},
		{`[`, `"QQ==",`, `""]`, zero[[][]byte]},
		{`[`, `0,`, `0]`, zero[[]Echo]},
		{`"`, "\xff", `"`, zero[string]},
		{`"`, `\ud800`, `"`, zero[any]},
		{`1`, `0`, ``, zero[float64]},
	} {
		cost := func(size int) int64 {
			doc := []byte(c.head + strings.Repeat(c.unit, size/len(c.unit)) + c.tail)
			return memtest.Allocated(func() { _ = json.Unmarshal(doc, c.target()) })
		}
		// Linear growth gives 8 times, up to 16 with buffers that double; quadratic gives 64.
		const size = 8 << 10
		if small, large := cost(size), cost(8*size); large > 20*small+64*8*size || large > 1000*8*size {
			t.Errorf("%s repeated into %T: %d bytes for %d of input, %d for 8 times that", jsontest.Brief(c.unit), c.target(), small, size, large)
		}
	}
}

func TestGarbageCausesNoPanic(t *testing.T) {
	pieces := strings.Fields(`{ } [ ] , : " \ "name": "tags":[ "home":{ "token":" "created":" \u \ud800 null tru - 0 1e . é`)
	forSeeds(t, 3000, func(g *jsontest.Gen) error {
		doc := encoded(records(1)[0])
		for range g.IntN(6) {
			doc = g.Corrupt(doc)
		}
		doc = doc[:g.IntN(len(doc)+1)]
		for range g.IntN(12) {
			doc = append(doc, jsontest.Pick(g, pieces...)...)
		}
		return errors.Join(checkUnmarshal(doc, zero[record], zero[any]), checkCompact(doc))
	})
}
