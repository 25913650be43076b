package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/memtest"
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
	// An account, its tags and its home are allocations of their own. The other six parts share blocks.
	for _, target := range []any{new([]*account), new(any)} {
		if n := testing.AllocsPerRun(4, func() { must(t, hessian.Unmarshal(input, target)) }); n > 3750 {
			t.Errorf("1000 accounts into %T take %v allocations", target, n)
		}
	}

	input, p := wire(objectOf("t.P", "unknown", listOf("text", []byte{1}, mapOf(1, 2)), "x", 1)), new(point)
	if n := testing.AllocsPerRun(10, func() { must(t, hessian.Unmarshal(input, p)) }); n > 0 {
		t.Errorf("a flat struct with a skipped field takes %v allocations", n)
	}
}

// A Dubbo frame is such a stream: a few strings, and then a value of any size.
func TestReusedStreamsAllocateOnlyTheirValues(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	points := make([]*point, 3000)
	for i := range points {
		points[i] = new(point)
	}
	var body bytes.Buffer
	e, values := hessian.NewEncoder(&body), []any{"a", "few", "strings", points}
	encode := func() {
		body.Reset()
		e.Reset(&body)
		for _, v := range values {
			must(t, e.Encode(v))
		}
	}
	encode()
	if n := testing.AllocsPerRun(4, encode); n > 0 {
		t.Errorf("encoding takes %v allocations", n)
	}

	in, d, name := new(bytes.Reader), hessian.NewDecoder(nil), new(string)
	decode := func() {
		in.Reset(body.Bytes())
		d.Reset(in)
		must(t, errors.Join(d.Decode(name), d.Decode(name), d.Decode(name), d.Skip()))
	}
	decode()
	if n := testing.AllocsPerRun(4, decode); n > 3 {
		t.Errorf("decoding three strings takes %v allocations", n)
	}
	if n := memtest.Allocated(decode); n > 8<<10 { // a copy of 4 KiB for each would be more
		t.Errorf("decoding three short strings allocates %d bytes", n)
	}
}

func TestSkipBuildsNothing(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	input := marshaled(t, accounts(1000))
	if n := testing.AllocsPerRun(4, func() { must(t, hessian.NewDecoder(bytes.NewReader(input)).Skip()) }); n > 20 {
		t.Errorf("skipping 1000 accounts takes %v allocations", n)
	}
}
