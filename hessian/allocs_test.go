package hessian_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/hessian/hessiantest"
	"github.com/taut/taut/internal/memtest"
)

func TestEncodingAllocations(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	buf := make([]byte, 0, 1<<20)
	count := func(v any) error {
		marshal := testing.AllocsPerRun(10, func() { _, _ = hessian.Marshal(v) })
		appending := testing.AllocsPerRun(10, func() { _, _ = hessian.Append(buf, v) })
		if marshal > 1 || appending > 0 {
			return fmt.Errorf("%T: Marshal allocates %v times and Append %v; want 1 and 0", v, marshal, appending)
		}
		return nil
	}
	for _, v := range []any{accounts(1000), *accounts(1)[0], "中😀", map[string]any{"k": point{1}}, map[int]point{1: {1}}, []suit{"A"}, []level{0, 1, 0}} {
		check(t, count(v))
	}
	forSeeds(t, 160, func(g *hessiantest.Gen) error { return count(g.Value(g.Struct(3))) })
}

func TestDecodingAllocations(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	all := accounts(1000)
	for _, a := range all {
		a.Labels = nil // only the runtime can allocate a map
	}
	input := marshaled(t, all)
	// Each account has nine parts that could be allocated on their own.
	for _, target := range []any{new([]*account), new(any)} {
		if n := testing.AllocsPerRun(4, func() { must(t, hessian.Unmarshal(input, target)) }); n > 500 {
			t.Errorf("1000 accounts into %T take %v allocations", target, n)
		}
	}

	input, p := wire(objectOf("t.P", "unknown", listOf("text", []byte{1}, mapOf(1, 2)), "x", 1)), new(point)
	if n := testing.AllocsPerRun(10, func() { must(t, hessian.Unmarshal(input, p)) }); n > 0 {
		t.Errorf("a flat struct with a skipped field takes %v allocations", n)
	}
}

func TestSkipBuildsNothing(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	input := marshaled(t, accounts(1000))
	if n := testing.AllocsPerRun(4, func() { must(t, hessian.NewDecoder(bytes.NewReader(input)).Skip()) }); n > 20 {
		t.Errorf("skipping 1000 accounts takes %v allocations", n)
	}
}
