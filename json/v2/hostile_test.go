//go:build goexperiment.jsonv2 && go1.27

package json_test

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/switchtest"
	lenient "github.com/taut/taut/json"
	"github.com/taut/taut/json/v2"
)

// counter counts the calls of its method.
type counter struct{ Calls int }

func (c *counter) UnmarshalJSON([]byte) error { c.Calls++; return nil }

// Two keys may differ and still stand for the same field or entry.
func TestAllowedRepeatsInDisguise(t *testing.T) {
	type target struct {
		First counter
		Kept  string
		A     struct{ X, Y int }
		M     map[int]struct{ X, Y int }
	}
	const foldsAndAllows = 1<<0 | 1<<7
	for _, members := range []string{
		`"A":{"X":1},"a":{"Y":2}`, `"M":{"1":{}},"m":{"1":{"Y":2}}`,
		`"M":{"0":{"X":1},"-0":{"Y":2}}`, `"M":{"\u002d0":{"X":1},"0":{"Y":2}}`, `"M":{"0":{"X":1},"-\u0030":{"Y":2}}`,
	} {
		must(t, checkUnmarshal(`{"First":1,`+members+`}`, foldsAndAllows, zero[target], func() any { return &target{Kept: "kept"} }))
	}
}

// guarded turns a panic within it into an error.
type guarded struct {
	M    map[string]*guarded
	Bomb *bomb
}

type bomb struct{}

func (*bomb) UnmarshalJSON([]byte) error { panic("bomb") }

func (g *guarded) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	type plain guarded
	if dec.StackPointer().LastToken() == "guard" {
		defer func() { err = fmt.Errorf("%v", recover()) }()
	}
	return json.UnmarshalDecode(dec, (*plain)(g))
}

func TestARecoveredPanicLeavesNothingBehind(t *testing.T) {
	space := strings.Repeat(" ", 100)
	for range 20 {
		if err := json.Unmarshal([]byte(`{"M":{"guard":{"M":{"secret":{},"b":{"Bomb":1}}}}}`+space), new(guarded)); err == nil {
			t.Fatal("no error")
		}
		var v guarded
		if must(t, json.Unmarshal([]byte(`{"M":{"mine":{}}}`+space), &v)); len(v.M) != 1 || v.M["mine"] == nil {
			t.Fatalf("the next call got %v", v.M)
		}
	}
}

func TestAPanicKeepsNoInputAlive(t *testing.T) {
	input := func() weak.Pointer[byte] {
		doc := []byte(`{"First":{},"Bomb":1}` + strings.Repeat(" ", 100))
		func() {
			defer func() { _ = recover() }()
			_ = json.Unmarshal(doc, new(struct {
				First guarded
				Bomb  bomb
			}))
		}()
		return weak.Make(&doc[0])
	}()
	if runtime.GC(); input.Value() != nil {
		t.Error("the input is still reachable")
	}
}

// forgiving drops the errors within it.
type forgiving struct {
	inner struct {
		W *witness
		N int
	}
}

func (f *forgiving) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	_ = json.UnmarshalDecode(dec, &f.inner)
	return nil
}

// taut reads from the start of the input to say where an error is, so it must not do that often.
func TestDroppedErrorsTakeLinearTime(t *testing.T) {
	var v [50]forgiving
	var byTaut [len(v)]bool
	for k := range v {
		v[k].inner.W = &witness{&byTaut[k]}
	}
	must(t, lenient.Unmarshal([]byte("["+strings.Repeat(`{"W":"","N":"x"},`, len(v))+"{}]"), &v))
	if !byTaut[0] || byTaut[len(v)-1] {
		t.Errorf("located by taut: %v", byTaut)
	}
}

// web has a number of paths through its instances that no search can walk one by one.
type web[T any] struct {
	A *web[[0]int] `json:",omitempty"`
	B *web[[1]int] `json:",omitempty"`
	C *web[[2]int] `json:",omitempty"`
	D *web[[3]int] `json:",omitempty"`
	E *web[[4]int] `json:",omitempty"`
	F *web[[5]int] `json:",omitempty"`
	G *web[[6]int] `json:",omitempty"`
	H *web[[7]int] `json:",omitempty"`
	I *web[[8]int] `json:",omitempty"`
	J *web[[9]int] `json:",omitempty"`
	K *web[string] `json:",omitempty"`
	L *web[bool]   `json:",omitempty"`
}

func TestTypesThatAllLeadToEachOther(t *testing.T) {
	must(t, checkMarshal(&web[bool]{A: &web[[0]int]{}}, 0))
}

// feed takes the elements of a list as they come.
type feed struct{ got *int }

func (f *feed) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	for {
		if token, err := dec.ReadToken(); err != nil || token.Kind() == ']' {
			return err
		}
		*f.got++
	}
}

func TestAMethodMayStreamFromAReader(t *testing.T) {
	var got, gotBeforeRest int
	rest := readerFunc(func(p []byte) (int, error) { gotBeforeRest = got; return 0, io.EOF })
	v := struct {
		Tags []string
		Feed feed
	}{Feed: feed{&got}}
	if must(t, json.UnmarshalRead(io.MultiReader(strings.NewReader(`{"Feed":[1,2,`), rest, strings.NewReader("3]}")), &v)); gotBeforeRest != 3 {
		t.Errorf("the method had %d tokens when more input was needed", gotBeforeRest)
	}
}

// A value in an interface is written on its own if the call indents, or if it may be omitted.
func TestErrorsOfValuesWrittenApart(t *testing.T) {
	for _, bad := range []any{
		math.NaN(), []any{1, math.NaN()}, map[string]any{"a/": "\xff"}, []any{"\xff"}, struct{ A, B any }{1, jsontext.Value(`[1,x]`)}, failsAfterwards{},
	} {
		for _, bits := range []uint32{0, 1 << 11} {
			must(t, checkMarshal([]any{netip.Addr{}, struct {
				V any `json:",omitempty"`
			}{relayed{bad}}}, bits))
		}
	}
}

type failsAfterwards struct{}

func (failsAfterwards) MarshalJSONTo(enc *jsontext.Encoder) error {
	return errors.Join(enc.WriteToken(jsontext.True), jsontest.ErrMethod)
}

func TestInvalidUTF8AroundMethods(t *testing.T) {
	for _, text := range []string{"é", "\xff", "\xe2\x80", "\u2028"} {
		for _, method := range []any{relayed{"é"}, relayed{[]string{text, strings.Repeat("x", 60)}}, netip.Addr{}, jsontext.Value(`"` + text + `"`)} {
			for _, bits := range []uint32{0, 1 << 8, 1 << 10, 1<<8 | 1<<10} { // AllowInvalidUTF8 and EscapeForJS
				must(t, errors.Join(checkMarshal([]any{text, method, "é"}, bits), checkMarshal([]any{method, map[string]any{text: method}}, bits)))
			}
		}
	}
}

type relayed struct{ v any }

func (r relayed) MarshalJSONTo(enc *jsontext.Encoder) error { return json.MarshalEncode(enc, r.v) }

// Keys that differ only in the middle have the same quick hash.
func TestNamesThatLookAlike(t *testing.T) {
	for _, count := range []int{2, 3, 9, 39, 40, 41, 130} {
		var members strings.Builder
		for k := range count {
			fmt.Fprintf(&members, `"https:\/\/example.com/%04d/index.html":{"a":1},`, k)
		}
		for _, last := range []int{0, 1, count - 1, count} {
			object := fmt.Sprintf(`{%s"https://example.com/%04d/index.html":{}}`, &members, last)
			must(t, checkUnmarshal(`{"a":`+object+`,"b":`+object+"}", 0, zero[any], zero[struct{}], zero[map[string]map[string]any], zero[struct{ A order }]))
		}
	}
}

// Input is loaded in steps, which may cut any token.
func TestTokensAcrossLoadingSteps(t *testing.T) {
	const members = `"id":"-12","Note":"é\ud83d\ude00\n€","At":"2026-01-02T03:04:05.5\u002b01:00","Body":"AQ==","Any":[1.5e3,true,false,null],"Counts":{"10":1},"Raw":-0.5`
	for _, step := range []int{4 << 10, 8 << 10, 64 << 10} {
		for cut := range len(members) + 8 {
			start := "{" + strings.Repeat(" ", step-cut) + members
			must(t, errors.Join(checkUnmarshal(start+"}", 0, zero[order], zero[any], zero[struct{}]), checkUnmarshal(start+`,"Any":1}`, 0, zero[order])))
		}
	}
}

// The coder of a method passes quickly over what lies before it, and still knows its place.
func TestAMethodAfterLongValues(t *testing.T) {
	long := `[` + strings.Repeat(`{"a":"]\"[","b":[1, {}]} , `, 40) + `[]]`
	large := `{"x":"` + strings.Repeat("x", 40<<10) + `","V":[[1],[true]]}`
	for _, last := range []string{`{"V":[[1]]}`, large} {
		doc := `{"x":` + long + `,"List":[{"y":` + long + `},{"y":` + long + `,"N":{"V":[]},"z":` + long + `}],"N":` + last + `}`
		must(t, checkUnmarshal(doc, 0, func() any {
			return &struct {
				List []struct{ N *guarded }
				N    jsontest.Nested
			}{N: jsontest.Nested{V: new(struct{ V [][]int })}}
		}))
	}
}

func TestRawMembers(t *testing.T) {
	type open struct {
		Addr   netip.Addr
		UserID int
		Rest   jsontext.Value `json:",embed"`
	}
	deep := `{"a":` + strings.Repeat("[", 9998) + strings.Repeat("]", 9998) + "}"
	for _, raw := range []string{
		`{}`, ` { } `, `{ "a\/" : ["\u00e9<", "\u2028"], "b":{"UserID":1}}`, `{"UserID":1}`, `{"a":1,"user_id":1}`, `{"\u0055serID":1}`,
		`{"a":1,"a":2}`, `{"a":{"b":1,"b":1}}`, "{\"\xff\":1}", `[]`, `null`, ` `, `{"a":1}x`, `{"a"`, deep,
	} {
		for k := range commonOptions {
			if v := (open{Rest: jsontext.Value(raw)}); raw != deep || k == 0 {
				must(t, errors.Join(checkMarshal(&v, 1<<k), checkMarshal([]open{{}, v}, 1<<k), checkMarshal([][]open{{v}}, 1<<k)))
			}
		}
	}
	before := dialect.HandOvers()
	v := []open{{Rest: jsontext.Value(`{"a": 1}`)}}
	got, err := json.Marshal(v)
	handedOver := dialect.HandOvers() != before
	if want, _ := std.Marshal(v); err != nil || !reflect.DeepEqual(got, want) || handedOver {
		t.Errorf("got %s, %v; handed over: %t", got, err, handedOver)
	}
}

type refusing struct{ _ []int }

func (*refusing) UnmarshalJSONFrom(*jsontext.Decoder) error { return jsontest.ErrMethod }

// Shadow mode's trial calls no method, and so goes on to a later error.
func TestShadowModeAfterAFailedMethod(t *testing.T) {
	switchtest.InBothModes(t, "Unmarshal", func(t *testing.T) {
		for _, rest := range []string{`}`, `,"B":"x"}`, `,"B":"x",!`} {
			must(t, checkUnmarshal(`{"A":1`+rest, 0, zero[struct {
				A refusing
				B []int
			}], zero[[]int]))
		}
	})
}
