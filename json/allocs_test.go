package json_test

import (
	std "encoding/json"
	"testing"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

func TestEncodingAllocations(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	var dynamic any
	must(t, std.Unmarshal(encoded(records(5)), &dynamic))
	for _, v := range []any{&Box{1, 2, 3}, &records(1)[0], new(records(100)), &map[string]string{"b": "1", "a": "2"}, &dynamic} {
		if n := testing.AllocsPerRun(50, func() { _, _ = json.Marshal(v) }); n != 1 {
			t.Errorf("Marshal(%T) allocates %v times, want 1", v, n)
		}
		buf := make([]byte, 0, 64<<10)
		if n := testing.AllocsPerRun(50, func() { _, _ = json.Append(buf, v) }); n != 0 {
			t.Errorf("Append(%T) allocates %v times, want 0", v, n)
		}
	}
}

func TestDecodingAllocations(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	doc := encoded(records(1000))
	// A record has a string pointer, a list of strings and an address. Its text takes a third of a block.
	for perRecord, target := range map[float64]target{3.5: zero[[]record], 4.5: zero[[]*record]} {
		for name, decode := range decoders {
			if n := testing.AllocsPerRun(4, func() { must(t, decode(doc, target())) }); n > 1000*perRecord {
				t.Errorf("%s of 1000 records into %T allocates %v times, want at most %v each", name, target(), n, perRecord)
			}
		}
	}
}
