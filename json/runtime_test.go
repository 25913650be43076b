package json_test

import (
	std "encoding/json"
	"errors"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// roundTrip decodes doc into a new value of typ, and describes it and its encoding.
func roundTrip(doc []byte, typ reflect.Type, unmarshal func([]byte, any) error, marshal func(any) ([]byte, error)) string {
	v := zeroOf(typ)()
	err := unmarshal(doc, v)
	return jsontest.DumpError(err) + jsontest.Dump(v) + jsontest.Encoded(marshal(v))
}

func TestConcurrentFirstUse(t *testing.T) {
	forSeeds(t, 180, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = true, 0.1
		// No other test has this tag, so the outer types are new.
		elem := fieldOf(g.Type(), "concurrent")
		types := []reflect.Type{elem, reflect.SliceOf(elem), reflect.MapOf(reflect.TypeFor[string](), elem)}
		errs, start := make([]error, 6), make(chan struct{})
		var wg sync.WaitGroup
		for i := range errs {
			typ := types[i%len(types)]
			doc := g.Document(typ)
			want := roundTrip(doc, typ, std.Unmarshal, std.Marshal)
			wg.Go(func() {
				<-start
				errs[i] = jsontest.Diff(roundTrip(doc, typ, json.Unmarshal, json.Marshal), want)
			})
		}
		close(start)
		wg.Wait()
		return errors.Join(errs...)
	})
}

// A pointer that the collector cannot see is freed under a result, which then changes.
func TestUnderConstantCollection(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	doc := encoded(records(300))
	forSeeds(t, 12, func(g *jsontest.Gen) error {
		g.Ordinary = true
		typ := reflect.ArrayOf(30, g.Type())
		return errors.Join(
			checkUnmarshal(doc, jsontest.Pick[target](g, zero[[]record], zero[[]*record], zero[any])),
			checkUnmarshal(g.Document(typ), zeroOf(typ)),
			checkMarshal(g.Value(typ)),
		)
	})
}

// Package sync/atomic promises this of every allocated struct and slice, also on 32-bit machines.
func TestFirstWordsSuitAtomics(t *testing.T) {
	type counter struct {
		Hits int64
		Code int32
	}
	var records []struct {
		One  *counter
		List []counter
	}
	const record = `{"One":{"Hits":1},"List":[{"Hits":1}]}`
	if err := json.Unmarshal([]byte("["+strings.Repeat(record+",", 500)+record+"]"), &records); err != nil {
		t.Fatal(err)
	}
	for i, r := range records {
		if n := atomic.AddInt64(&r.One.Hits, 1) + atomic.AddInt64(&r.List[0].Hits, 1); n != 4 {
			t.Fatalf("record %d adds up to %d", i, n)
		}
	}
}
