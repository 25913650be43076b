package json_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

type marshalFunc = func(any) ([]byte, error)

// sameEncoding compares the outputs, the errors and the number of calls of methods.
// build returns a value whose methods use marshal and add to calls.
func sameEncoding(t *testing.T, name string, build func(marshal marshalFunc, calls *int) any) {
	t.Helper()
	run := func(marshal marshalFunc) string {
		calls := 0
		text := jsontest.Encoded(marshal(build(marshal, &calls)))
		return fmt.Sprint(calls, " calls; ", text)
	}
	if err := jsontest.Diff(run(json.Marshal), run(std.Marshal)); err != nil {
		t.Errorf("%s: %v", name, err)
	}
}

// encodedBy is encoded by a function.
type encodedBy func() ([]byte, error)

func (f encodedBy) MarshalJSON() ([]byte, error) { return f() }

func countedText(calls *int, text string) encodedBy {
	return func() ([]byte, error) { *calls++; return []byte(text), nil }
}

func inLists(depth int, v any) any {
	for range depth {
		v = []any{v}
	}
	return v
}

// marshalChain returns a value whose method encodes beside and the next such value, and so on to last.
func marshalChain(marshal marshalFunc, calls *int, levels int, beside, last any) any {
	for range levels {
		next := last
		last = encodedBy(func() ([]byte, error) { *calls++; return marshal(map[string]any{"a": beside, "b": next}) })
	}
	return last
}

func TestEncodingFailsOnce(t *testing.T) {
	for name, last := range map[string]any{
		"time": time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), "NaN": float32(math.NaN()), "channel": make(chan int),
		"output": std.RawMessage(`{"a":]`), "number": std.Number("x"), "key": map[bool]int{true: 1}, "none": 1,
		"unsupported": encodedBy(func() ([]byte, error) { return nil, errors.ErrUnsupported }),
	} {
		sameEncoding(t, name, func(marshal marshalFunc, calls *int) any {
			return marshalChain(marshal, calls, 13, inLists(1002, "é\xff\u2028"), last)
		})
	}
}

type ringLink struct {
	Count encodedBy
	Inner struct{ Next []*ringLink }
}

func TestCyclesAndDepthCallMethodsAsOften(t *testing.T) {
	for _, length := range []int{1, 7} {
		sameEncoding(t, "pointers", func(_ marshalFunc, calls *int) any {
			links := make([]ringLink, length)
			for i := range links {
				links[i].Count, links[i].Inner.Next = countedText(calls, "1"), []*ringLink{&links[(i+1)%length]}
			}
			return &links[0]
		})
	}
	sameEncoding(t, "map and slice", func(_ marshalFunc, calls *int) any {
		m := map[string]any{"a": countedText(calls, "[]")}
		m["b"] = []any{struct{ V any }{m}}
		return m
	})
	for _, depth := range []int{9998, 9999, 10001} {
		sameEncoding(t, fmt.Sprint("depth ", depth), func(_ marshalFunc, calls *int) any {
			return []any{countedText(calls, "1"), inLists(depth-1, countedText(calls, "[[]]"))}
		})
		sameEncoding(t, fmt.Sprint("inner depth ", depth), func(marshal marshalFunc, calls *int) any {
			return marshalChain(marshal, calls, 2, 0, inLists(depth, 0))
		})
	}
}

func TestMethodChangesResultOfMarshal(t *testing.T) {
	for _, c := range []byte("<\"\xff1") {
		sameEncoding(t, string(c), func(marshal marshalFunc, _ *int) any {
			return encodedBy(func() ([]byte, error) {
				out, err := marshal([]string{"text"})
				out[3] = c
				return out, err
			})
		})
	}
}

// scribbler changes what it is given, which an io.Writer must not do, and keeps a copy.
type scribbler struct{ text []byte }

func (s *scribbler) Write(p []byte) (int, error) {
	p[0] = '{' //nolint:staticcheck // the fault under test
	s.text = append(s.text, p[:len(p)-len("\n")]...)
	return len(p), nil
}

func TestOutputThatAWriterChangedIsChecked(t *testing.T) {
	v := encodedBy(func() ([]byte, error) {
		var w scribbler
		err := json.NewEncoder(&w).Encode([]string{"text"})
		return w.text, err
	})
	for range 100 { // an Encoder that has had no luck looks for an inner call only now and then
		if out, err := json.Marshal(v); err == nil {
			t.Fatalf("got %s and no error", out)
		}
	}
}

func TestNestedMarshalHoldsLinearMemory(t *testing.T) {
	const levels = 1000
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC() // pools outlive one collection
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	v, before := marshalChain(json.Marshal, new(int), levels, strings.Repeat("x", 50), 0), live()
	_, err := json.Marshal(v)
	must(t, err)
	if held := live() - before; held > levels*12<<10 {
		t.Errorf("%d levels hold %d bytes", levels, held)
	}
}
