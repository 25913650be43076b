package json_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

func TestUsualTrafficFreesHugeBuffers(t *testing.T) {
	const size = 4 << 20
	medium := strings.Repeat("x", 40<<10)
	marshalHuge := func() { _, _ = json.Marshal(strings.Repeat("x", size)) }
	for name, calls := range map[string][2]func(){
		"escapes in a stream": {func() {
			doc := `["` + strings.Repeat(`x\n`, size/3) + `"]` + strings.Repeat(" ["+strings.Repeat(" ", 1<<10)+"]", 4<<10)
			for dec := json.NewDecoder(strings.NewReader(doc)); dec.Decode(new([]string)) == nil; {
			}
		}, func() { json.Valid([]byte("1")) }},
		"indenting":   {marshalHuge, func() { _, _ = json.MarshalIndent(medium, "", " ") }},
		"HTMLEscape":  {marshalHuge, func() { json.HTMLEscape(new(bytes.Buffer), []byte(medium+medium)) }},
		"late errors": {marshalHuge, func() { _, _ = json.Marshal([]any{medium, medium, math.NaN()}) }},
		"a map that fails": {func() {
			m := map[string]float64{}
			for i := range size / 32 {
				m[strconv.Itoa(i)] = math.NaN()
			}
			_, _ = json.Marshal(m)
		}, func() { _, _ = json.Marshal(1) }},
	} {
		if held := memtest.HeldInTraffic(calls[0], calls[1]); held > size/4 {
			t.Errorf("%s: %d bytes are still held", name, held)
		}
	}
}

// hooked runs a function in place of decoding.
type hooked struct{ run func() }

func (h *hooked) UnmarshalJSON([]byte) error {
	h.run()
	return nil
}

func TestDecoderAfterPanic(t *testing.T) {
	const doc = `{"N":"mismatch","H":1} {"N":2}`
	dec := json.NewDecoder(strings.NewReader(doc))
	func() {
		defer func() { _ = recover() }()
		_ = dec.Decode(&struct {
			N int
			H hooked
		}{H: hooked{func() { panic("in a method") }}})
	}()
	for _, want := range []map[string]any{{"N": "mismatch", "H": 1.0}, {"N": 2.0}} {
		var got map[string]any
		if err := dec.Decode(&got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestDecoderCalledFromMethod(t *testing.T) {
	for _, call := range []func(*json.Decoder){
		func(dec *json.Decoder) { dec.More() },
		func(dec *json.Decoder) { _ = dec.Decode(new(any)) },
	} {
		dec := json.NewDecoder(strings.NewReader(`{"H":1,"N":2}`))
		v := struct {
			H hooked
			N int
		}{H: hooked{func() {
			call(dec)
			json.Valid([]byte(`{"H":1,"N":7}`))
		}}}
		if err := dec.Decode(&v); err != nil || v.N != 2 {
			t.Errorf("got %d, %v; want 2", v.N, err)
		}
		if err := dec.Decode(&v); !errors.Is(err, io.EOF) {
			t.Errorf("got %v at the end", err)
		}
	}
}
