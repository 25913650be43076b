package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

// methodHooks lets a test choose what the methods of this file call.
var methodHooks struct {
	unmarshal func([]byte, any) error
	innermost func()
}

// aliasChain decodes into an alias of itself, as the schemas of kin-openapi do.
type aliasChain struct {
	Text string
	Next *aliasChain
}

func (c *aliasChain) UnmarshalJSON(data []byte) error {
	type plain aliasChain
	if string(data) == "{}" {
		methodHooks.innermost()
	}
	return methodHooks.unmarshal(data, (*plain)(c))
}

func TestNestedCallsTakeLinearMemory(t *testing.T) {
	depth := 2000
	if testing.Short() || memtest.Instrumented() {
		depth = 300
	}
	text := strings.Repeat("x", 90)
	for name, outer := range decoders {
		perLevel := func(depth int) (live int64) {
			doc := []byte(nest(`{"Text":"`+text+`","Next":`, "{}", "}", depth))
			before := memtest.LiveHeap()
			methodHooks.unmarshal, methodHooks.innermost = json.Unmarshal, func() { live = memtest.LiveHeap() - before }
			c, levels := new(aliasChain), 0
			must(t, outer(doc, c))
			for ; c.Text == text; c = c.Next {
				levels++
			}
			if levels != depth {
				t.Errorf("%s: decoded %d of %d levels", name, levels, depth)
			}
			return live / int64(depth)
		}
		// A copy for each level would cost each four times as much in the deeper document.
		// On Go 1.26, encoding/json takes 10 KB a level at depth 2,000.
		if shallow, deep := perLevel(depth/4), perLevel(depth); deep > shallow*5/4+1<<10 || deep > 20<<10 {
			t.Errorf("%s: %d bytes live for each of %d levels, and %d for each of %d", name, deep, depth, shallow, depth/4)
		} else {
			t.Logf("%s: %d and %d bytes a level", name, shallow, deep)
		}
	}
}

// retryingMessage has content of two forms, as the messages of go-openai do.
type retryingMessage struct {
	Role, Text string
	Parts      []Box
}

func (m *retryingMessage) UnmarshalJSON(data []byte) error {
	var simple struct{ Role, Content string }
	err := methodHooks.unmarshal(data, &simple)
	jsontest.Called("retryingMessage.UnmarshalJSON", jsontest.DumpError(err))
	if err == nil {
		m.Role, m.Text = simple.Role, simple.Content
		return nil
	}
	var multi struct {
		Role    string
		Content []Box
	}
	err = methodHooks.unmarshal(data, &multi)
	m.Role, m.Parts = multi.Role, multi.Content
	return err
}

func TestUnionThatRetries(t *testing.T) {
	doc := []byte(`[` + strings.Repeat(`{"Role":"user","Content":[{"W":1},{"H":2}]},`, 50) + `{"Role":"tool","Content":"done"}]`)
	run := func(unmarshal func([]byte, any) error) func() string {
		return func() string {
			methodHooks.unmarshal = unmarshal
			return jsontest.Decoded(new([]retryingMessage), func(v any) error { return unmarshal(doc, v) })
		}
	}
	before := dialect.HandOvers()
	must(t, jsontest.Compare(run(json.Unmarshal), run(std.Unmarshal)))
	if n := dialect.HandOvers() - before; n != 0 {
		t.Errorf("%d mismatches went to encoding/json", n)
	}
}

func TestMismatchAllocatesOnlyItsError(t *testing.T) {
	if memtest.Instrumented() {
		t.Skip("instrumented builds allocate more")
	}
	cost := func(doc []byte) float64 {
		return testing.AllocsPerRun(20, func() { _ = json.Unmarshal(doc, new([]record)) })
	}
	good := encoded(records(20))
	bad := bytes.Replace(good, []byte(`"lines":[9,`), []byte(`"lines":["9",`), 1)
	// The error, its path, and room to build that path.
	if match, mismatch := cost(good), cost(bad); mismatch > match+6 {
		t.Errorf("%v allocations with a mismatch, and %v without", mismatch, match)
	}
}

// stalled gives its text, and then blocks as a quiet connection does.
type stalled struct {
	text    *strings.Reader
	waiting *sync.WaitGroup
	release chan struct{}
}

func (s *stalled) Read(p []byte) (int, error) {
	if s.text.Len() > 0 {
		return s.text.Read(p)
	}
	select {
	case <-s.release:
	default:
		s.waiting.Done()
		<-s.release
	}
	return 0, io.EOF
}

func TestIdleDecodersHoldLittle(t *testing.T) {
	count := 2000
	if testing.Short() || memtest.Instrumented() {
		count = 200
	}
	body := encoded(map[string]string{"Text": strings.Repeat("x", 33<<10)})
	for name, c := range map[string]struct {
		text  string
		calls int
	}{
		"before a value":        {``, 1},
		"before the next value": {`{"W":1}` + "\n", 2},
		"within a small value":  {`{"W":1,"H`, 1},
		"between calls":         {`{"W":1}` + "\n", 1},
		"with a value buffered": {`{"W":1} {"W":2} {"W`, 1},
	} {
		var waiting, finished sync.WaitGroup
		release := make(chan struct{})
		before := memtest.LiveHeap()
		for range count {
			// Other traffic leaves large buffers in the pools, for the Decoder to find.
			must(t, errors.Join(decoders["Unmarshal"](body, new(Box)), decoders["Decoder"](body, new(Box))))
			r := &stalled{strings.NewReader(c.text), &waiting, release}
			waiting.Add(1)
			finished.Go(func() {
				dec := json.NewDecoder(r)
				for range c.calls {
					_ = dec.Decode(new(Box)) // the last may meet the end
				}
				_, _ = r.Read(make([]byte, len(c.text))) // waits, if Decode did not
				runtime.KeepAlive(dec)
			})
			waiting.Wait()
		}
		each := (memtest.LiveHeap() - before) / int64(count)
		close(release)
		finished.Wait()
		if each > 8<<10 {
			t.Errorf("%s: %d bytes for each Decoder", name, each)
		}
	}
}

// nestingHoarder keeps its bytes, and those of the calls that it makes.
type nestingHoarder struct {
	data []byte
	Kids []nestingHoarder
	Text textHoarder
}

func (h *nestingHoarder) UnmarshalJSON(data []byte) error {
	type plain nestingHoarder
	h.data = data
	return methodHooks.unmarshal(data, (*plain)(h))
}

// A method may be given a part of the caller's input, but nothing that a later call writes to.
func TestMethodsNeverGetPooledMemory(t *testing.T) {
	defer func() { hoard = nil }()
	var arena json.Arena
	viaHTTP := func(doc []byte, v any) error {
		return httpbody.Decode(&http.Request{Body: io.NopCloser(bytes.NewReader(doc)), ContentLength: int64(len(doc))}, v)
	}
	ways := map[string]func([]byte, any) error{
		"Unmarshal": json.Unmarshal,
		"Arena":     arena.Unmarshal,
		"Decoder":   decoders["Decoder"],
		"Decoder that goes on": func(doc []byte, v any) error {
			dec := json.NewDecoder(io.MultiReader(bytes.NewReader(doc), &endless{text: []byte(" [0]")}))
			err := dec.Decode(v)
			for range doc {
				err = errors.Join(err, dec.Decode(new([1]int)))
			}
			return err
		},
		"httpbody": viaHTTP,
		"httpbody, a response": func(doc []byte, v any) error {
			return httpbody.DecodeResponse(&http.Response{Body: io.NopCloser(bytes.NewReader(doc)), ContentLength: -1}, v)
		},
	}
	// A method's share of the document ranges from a sliver to all of it.
	for _, size := range []int{1, 300, 9000} {
		leaf := `{"Text":"` + strings.Repeat("1", size) + `"}`
		tree := `{"Text":"1\n","Kids":[{},` + nest(`{"Kids":[`, leaf, `]}`, 3) + `]}`
		for doc, into := range map[string]target{
			tree:                                  zero[nestingHoarder],
			`[` + tree + `]`:                      zero[[]nestingHoarder],
			`[` + leaf + `,` + tree + `,{}]`:      zero[[]hoarder],
			`{"1":` + tree + `,"2":` + leaf + `}`: zero[map[string]*nestingHoarder],
		} {
			want := into()
			methodHooks.unmarshal = std.Unmarshal
			must(t, std.Unmarshal([]byte(doc), want))
			methodHooks.unmarshal = json.Unmarshal
			for name, decode := range ways {
				got, other := into(), strings.ReplaceAll(doc, "1", "7")
				must(t, decode([]byte(doc), got))
				for _, decode := range ways {
					must(t, decode([]byte(other), into()))
				}
				if err := jsontest.Diff(jsontest.Dump(got), jsontest.Dump(want)); err != nil {
					t.Fatalf("%s of %d bytes into %T: %v", name, len(doc), got, err)
				}
			}
		}
	}
}
