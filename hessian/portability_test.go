package hessian_test

import (
	"runtime/debug"
	"sync/atomic"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// Pointers that the collector cannot see would be lost here.
func TestUnderConstantCollection(t *testing.T) {
	want := any(accounts(300))
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	for range 3 {
		must(t, decodesTo(marshaled(t, want), &want, hessiantest.DiffShared))
	}
}

// Package sync/atomic promises this of every allocated struct and slice, also on 32-bit machines.
func TestFirstWordsSuitAtomics(t *testing.T) {
	type counter struct {
		Hits int64
		Code int32
	}
	type record struct {
		One  *counter
		List []counter
	}
	records := make([]record, 500)
	for i := range records {
		records[i] = record{&counter{Hits: 1}, []counter{{Hits: 1}}}
	}
	must(t, hessian.Unmarshal(marshaled(t, records), &records))
	for i, r := range records {
		if n := atomic.AddInt64(&r.One.Hits, 1) + atomic.AddInt64(&r.List[0].Hits, 1); n != 4 {
			t.Fatalf("record %d adds up to %d", i, n)
		}
	}
}
