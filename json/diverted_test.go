package json_test

import (
	"bytes"
	std "encoding/json"
	"testing"

	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/switchtest"
	"github.com/taut/taut/json"
)

// These tests also log the calls of users' methods, so a second call fails them.
func TestDivertedCallsChangeNothing(t *testing.T) {
	defer func(all int) { thinning = all }(thinning)
	thinning = 8
	switchtest.InBothModes(t, "Marshal", TestRandomEncoding)
	switchtest.InBothModes(t, "MarshalIndent", TestRandomMarshalIndent)
	switchtest.InBothModes(t, "Unmarshal", TestRandomDecoding)
	switchtest.InBothModes(t, "Arena", TestArenaOnRandomInput)
	switchtest.InBothModes(t, "Encoder", TestRandomEncoder)
	switchtest.InBothModes(t, "Decoder", TestRandomDecoder)
	switchtest.InBothModes(t, "Format", TestRandomFormat)
}

// What a diverted call captures must not move a caller's values to the heap in every mode.
func TestTheSwitchAllocatesNothingWhenOff(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	switchtest.Use(t, switchover.Settings{})
	text, out := `{"a": 1}`, new(bytes.Buffer)
	for name, call := range map[string]func(){
		"Valid":   func() { json.Valid([]byte(text)) },
		"Compact": func() { _ = json.Compact(out, []byte(text)) },
		"Indent":  func() { _ = json.Indent(out, []byte(text), "", " ") },
		"Encoder": func() { _ = json.NewEncoder(out).Encode(&text) },
	} {
		if allocs := testing.AllocsPerRun(100, func() { out.Reset(); call() }); allocs != 0 {
			t.Errorf("%s: %v allocations", name, allocs)
		}
	}
}

func TestReferenceModeAddsNoAllocation(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	switchtest.Use(t, switchover.Settings{Mode: switchover.Reference})
	v := &Box{1, 2, 3}
	got := testing.AllocsPerRun(100, func() { _, _ = json.Marshal(v) })
	if want := testing.AllocsPerRun(100, func() { _, _ = std.Marshal(v) }); got != want {
		t.Errorf("Marshal allocates %v times, encoding/json %v", got, want)
	}
}
