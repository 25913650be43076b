//go:build goexperiment.jsonv2 && go1.27

package json_test

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"net/netip"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	lenient "github.com/taut/taut/json"
	"github.com/taut/taut/json/v2"
)

// holder has enough else that taut, and not the reference, makes the call.
type holder struct {
	Before []int
	One    jsontest.Nested
	Two    jsontest.Nested
	After  string
}

func TestRandomValuesWithinMethods(t *testing.T) {
	forSeeds(t, 1500, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = g.OneIn(2), jsontest.Pick(g, 0, 0.03)
		typ, bits := g.Type(), someOptions(g)
		one, two := jsontest.Nested{V: g.Value(typ)}, jsontest.Nested{V: g.Value(typ)}
		// One of the values may be large enough to be set aside.
		space := strings.Repeat(" ", jsontest.Pick(g, 0, 0, 40<<10))
		first := string(g.Document(typ))
		if at := strings.IndexAny(first, "[{\""); at >= 0 && first[at] != '"' {
			first = first[:at+1] + space + first[at+1:]
		}
		doc := fmt.Appendf(nil, `{"Before":[1],"One":%s, "Two" : %s,"After":"end"}`, first, g.Document(typ))
		target := func() any {
			return &holder{One: jsontest.Nested{V: reflect.New(typ).Interface()}, Two: jsontest.Nested{V: reflect.New(typ).Interface()}}
		}
		return errors.Join(
			checkMarshal(&holder{One: one, Two: two}, bits),
			checkMarshal([]jsontest.Nested{one, two}, bits),
			checkUnmarshal(doc, bits, target),
			jsontest.CheckUnmarshal(lenient.Unmarshal, doc, target),
		)
	})
}

// isTauts reports whether one of taut's plans has called its caller.
func isTauts() bool {
	callers := make([]uintptr, 3)
	frame, _ := runtime.CallersFrames(callers[:runtime.Callers(3, callers)]).Next()
	return strings.Contains(frame.Function, "taut/internal/json/")
}

type witness struct{ byTaut *bool }

func (w witness) MarshalText() ([]byte, error) {
	*w.byTaut = isTauts()
	return []byte("long enough for a patch"), nil
}

func (w *witness) UnmarshalText([]byte) error {
	*w.byTaut = isTauts()
	return nil
}

type wrapper struct{ inner struct{ W *witness } }

func (w *wrapper) MarshalJSONTo(enc *jsontext.Encoder) error {
	return json.MarshalEncode(enc, &w.inner)
}

func (w *wrapper) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return json.UnmarshalDecode(dec, &w.inner)
}

func TestMethodsComeBackToThePlans(t *testing.T) {
	var byTaut bool
	v := new([1]wrapper)
	v[0].inner.W = &witness{&byTaut}
	doc, err := json.Marshal(v)
	if want, _ := std.Marshal(v); err != nil || string(doc) != string(want) {
		t.Fatalf("got %s, %v; want %s", doc, err, want)
	}
	if _, _ = json.Marshal(v); !byTaut {
		t.Error("MarshalEncode went to the reference")
	}
	for name, unmarshal := range map[string]func([]byte, any) error{
		"json": lenient.Unmarshal, "json/v2": func(in []byte, out any) error { return json.Unmarshal(in, out) },
	} {
		byTaut = false
		if err := unmarshal([]byte(`{"V":{"W":"x"}}`), &struct{ V *wrapper }{&v[0]}); err != nil || !byTaut {
			t.Errorf("under %s, UnmarshalDecode went to the reference, or failed: %v", name, err)
		}
	}
}

// chain nests by its coder, and by a call of its own where the input says so.
type chain struct {
	Coder *chain
	Call  *relay
}

type relay struct{ chain }

func (c *chain) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	type plain chain
	return json.UnmarshalDecode(dec, (*plain)(c))
}

func (r *relay) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, &r.chain)
}

// node nests through both coders.
type node struct {
	Name string
	Addr netip.Addr
	Kids map[string]*node
}

func (n *node) MarshalJSONTo(enc *jsontext.Encoder) error {
	return json.MarshalEncode(enc, []any{n.Name, n.Addr, n.Kids})
}

func (n *node) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return json.UnmarshalDecode(dec, &struct {
		Name *string
		Kids *map[string]*node
	}{&n.Name, &n.Kids})
}

func TestCallsAtTheSameTime(t *testing.T) {
	var all sync.WaitGroup
	for id := range 16 {
		all.Go(func() {
			for round := range 20 {
				name := strings.Repeat(fmt.Sprint(id, "-"), 1<<(round%15))
				doc := fmt.Appendf(nil, `{"Name":"a","Kids":{"b":{"Kids":{"c":{"Name":%q},"d":{"Name":"%d"}}}}}`, name, id)
				var got, want node
				options := json.JoinOptions(json.Deterministic(true), jsontext.WithIndent(strings.Repeat(" ", id*round)), jsontext.Multiline(id%4 == 0))
				decodeErr := errors.Join(json.Unmarshal(doc, &got, options), std.Unmarshal(doc, &want))
				text, err := json.Marshal(&got, options)
				wantText, wantErr := std.Marshal(&want, options)
				if err := errors.Join(decodeErr, err, wantErr); err != nil || string(text) != string(wantText) {
					t.Errorf("got %.200s, %v; want %.200s", text, err, wantText)
				}
			}
		})
	}
	all.Wait()
}

func TestNestedMethodsTakeLinearMemory(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	const depth, size = 60, 1 << 20
	for _, opening := range []string{`{"Coder":{"Coder":`, `{"Coder":{"Call":`, `{"Call":{"Call":`} {
		doc := []byte(strings.Repeat(opening, depth) + `{"x":"` + strings.Repeat("x", size) + `"}` + strings.Repeat("}}", depth))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		must(t, json.Unmarshal(doc, new(chain)))
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 20*size {
			t.Errorf("%s: allocated %d MB for an input of 1 MB", opening, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}
