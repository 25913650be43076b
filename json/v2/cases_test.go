//go:build goexperiment.jsonv2 && go1.27

package json_test

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/testkit/apitest"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/switchtest"
	"github.com/taut/taut/json/v2"
)

func TestHasTheWholeAPI(t *testing.T) { apitest.CheckNames(t, "encoding/json/v2") }

type order struct {
	ID     int64 `json:"id,string"`
	From   netip.Addr
	Note   *string `json:",omitempty"`
	Tags   []string
	Hash   [4]byte
	Body   []byte
	At     time.Time
	Counts map[int]float32
	Inner  struct {
		List []int `json:",omitempty"`
	} `json:",omitempty"`
	Raw     jsontext.Value
	Number  v1.Number
	Any     any
	UserID  string         `json:",case:ignore"`
	Unknown map[string]any `json:",embed"`
}

const orderText = `{"id":"7","From":"10.0.0.1","Note":"é\n","Tags":["a"],"Hash":"AQIDBA==","Body":"AQ==","At":"2026-01-02T03:04:05Z",
	"Counts":{"-1":0.5},"Inner":{"List":[]},"Raw":{"k": "\u003c"},"Number":1e9,"Any":[{"a":null}],"user_id":"u","more":true}`

func TestCommonOptionsStayOnThePlans(t *testing.T) {
	for k, option := range commonOptions {
		var v order
		before := dialect.HandOvers()
		must(t, json.Unmarshal([]byte(orderText), &v, option))
		must(t, json.UnmarshalRead(strings.NewReader(orderText), new(order), option))
		_, err := json.Marshal(&v, option)
		must(t, errors.Join(err, json.MarshalWrite(io.Discard, v, option)))
		if dialect.HandOvers() != before {
			t.Errorf("option %d: handed over", k)
		}
		must(t, errors.Join(checkUnmarshal(orderText, 1<<k, zero[order]), checkMarshal(&v, 1<<k)))
	}
}

func TestRepeatedNames(t *testing.T) {
	var many strings.Builder
	for i := range 300 {
		fmt.Fprintf(&many, `"%d":1,`, i)
	}
	wide := make([]reflect.StructField, 300)
	for i := range wide {
		wide[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: reflect.StructTag(fmt.Sprintf(`json:"%d"`, i))}
	}
	for _, members := range []string{
		`"1":1,"1":1`, `"1":1,"\u0031":1`, `"0":1,"-0":1`, `"":1,"":1`, `"A":1,"B":1,"A":1`, `"B":1,"A":1,"B":1`, `"a":1,"A":1`,
		`"the same start A the same end":1,"the same start B the same end":1`,
		many.String() + `"7":1`, many.String() + `"299":1`, many.String() + `"300":1`,
	} {
		for _, bits := range []uint32{0, 1 << 0, 1 << 7} {
			must(t, checkUnmarshal("[{}, {"+members+"}]", bits, zero[any], zero[[]map[string]int], zero[[]map[int]int], zero[[]struct{ A, B int }],
				zero[[]jsontext.Value], zero[[]order], zero[[]string], zeroOf(reflect.SliceOf(reflect.StructOf(wide)))))
		}
	}
}

func TestEdgesOfScalars(t *testing.T) {
	var docs []string
	for _, text := range jsontest.Escapes {
		docs = append(docs, `"`+text+`"`, `{"`+text+`":1}`)
	}
	for _, text := range jsontest.Times {
		docs = append(docs, `"`+text+`"`)
	}
	for _, text := range append(jsontest.BadNumbers, jsontest.Numbers...) {
		docs = append(docs, text, `{"id":"`+text+`"}`, `{"`+text+`":1}`)
	}
	for _, doc := range append(docs, `"AQ\n=="`, `"AQID\r\n\r\n"`, `"AQ="`, `""`, "", " ", "[]]") {
		must(t, checkUnmarshal("["+doc+"]", 0, zero[any], zero[[]string], zero[[]int8], zero[[]uint64], zero[[]float32], zero[[]time.Time],
			zero[[][]byte], zero[[][1]byte], zero[[]order], zero[[]map[int8]int], zero[[]v1.Number], zero[[]struct{}]))
	}
}

type tree struct {
	Addr netip.Addr
	Next *tree `json:",omitempty"`
	Any  any   `json:",omitempty"`
}

func TestDepthAndCycles(t *testing.T) {
	for _, depth := range []int{300, 9999, 10000, 10001} {
		doc := strings.Repeat(`{"Next":`, depth) + "null" + strings.Repeat("}", depth)
		for _, v := range []target{zero[tree], zero[any], zero[struct{}]} {
			got, want := json.Unmarshal([]byte(doc), v()), std.Unmarshal([]byte(doc), v())
			if !reflect.DeepEqual(got, want) {
				t.Errorf("decoding at depth %d: got %.80v, want %.80v", depth, got, want)
			}
		}
	}
	cycle := new(tree)
	cycle.Next = cycle
	values := []*tree{cycle}
	for _, depth := range []int{300, 10000, 10001} {
		var v *tree
		for range depth {
			v = &tree{Next: v, Any: []any{}}
		}
		values = append(values, v)
	}
	for k, v := range values {
		got, err := json.Marshal(v)
		if want, wantErr := std.Marshal(v); !reflect.DeepEqual(err, wantErr) || err == nil && !bytes.Equal(got, want) {
			t.Errorf("encoding value %d: got %.80v, want %.80v", k, err, wantErr)
		}
	}
}

func TestFailuresKeepTheOutputSoFar(t *testing.T) {
	for _, bad := range []any{
		math.NaN(), "\xff", map[string]int{"\xff": 1}, make(chan int), time.Second, time.Unix(1<<40, 0), v1.Number("x"),
		jsontext.Value(`{"a":1,"a":2}`), jsontext.Value("[1,"), []float32{1, float32(math.Inf(1))},
	} {
		for _, first := range []any{1, netip.Addr{}} { // a user's method, or none
			for _, options := range [][]json.Options{nil, {jsontext.WithIndent(" ")}} {
				v := []any{first, struct{ V any }{bad}, first}
				must(t, jsontest.Diff(jsontest.Encoded(json.Marshal(v, options...)), jsontest.Encoded(std.Marshal(v, options...))))
			}
		}
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWritersAndAppend(t *testing.T) {
	v := map[string][]int{"a": nil}
	must(t, jsontest.Diff(jsontest.DumpError(json.MarshalWrite(failingWriter{}, v)), jsontest.DumpError(std.MarshalWrite(failingWriter{}, v))))
	var out bytes.Buffer
	if must(t, json.MarshalWrite(&out, v)); out.String() != `{"a":[]}` {
		t.Errorf("wrote %s", &out)
	}
	if got, err := json.Append([]byte("x"), v, json.StringifyNumbers(true)); err != nil || string(got) != `x{"a":[]}` {
		t.Errorf("appended %s, %v", got, err)
	}
	if got, err := json.Append([]byte("x"), []any{1, math.NaN()}); err == nil || string(got) != "x" {
		t.Errorf("after a failure: %s, %v", got, err)
	}
	memtest.SkipIfInstrumented(t)
	room := make([]byte, 0, 64)
	if allocs := testing.AllocsPerRun(100, func() { _, _ = json.Append(room, v) }); allocs != 0 {
		t.Errorf("Append allocates %v times", allocs)
	}
}

// A call that fails early does not wait for the end of its input.
func TestAReaderIsLeftAtTheFirstError(t *testing.T) {
	for _, start := range []string{`{"Tags":5,`, `{"Tags":x`, `{"a":1,"a":`} {
		var readOn bool
		rest := readerFunc(func([]byte) (int, error) { readOn = true; return 0, io.EOF })
		if err := json.UnmarshalRead(io.MultiReader(iotest.HalfReader(strings.NewReader(start)), rest), new(order)); err == nil || readOn {
			t.Errorf("%s: got %v, and read on: %t", start, err, readOn)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestDivertedCallsChangeNothing(t *testing.T) {
	defer func(all int) { thinning = all }(thinning)
	thinning = 6
	switchtest.InBothModes(t, "Marshal", TestRandomEncoding)
	switchtest.InBothModes(t, "Unmarshal", TestRandomDecoding)
	switchtest.InBothModes(t, "RoundTrip", TestRandomRoundTrip)
	switchtest.InBothModes(t, "Readers", TestRandomReadersAndArenas)
}

func FuzzUnmarshal(f *testing.F) {
	for seed := range uint64(20) {
		g := jsontest.New(seed)
		f.Add(g.Document(g.Type()), seed, uint32(0))
	}
	f.Add([]byte(orderText), uint64(0), uint32(1))
	f.Fuzz(func(t *testing.T, doc []byte, seed uint64, options uint32) {
		typ := jsontest.New(seed % 64).Type() // types are never freed
		must(t, checkUnmarshal(doc, options, zeroOf(typ), filled(typ, seed), zero[any], zero[order], zero[struct{}]))
	})
}

func FuzzMarshal(f *testing.F) {
	f.Add([]byte(orderText), uint64(0), uint32(0))
	f.Fuzz(func(t *testing.T, text []byte, seed uint64, options uint32) {
		v := jsontest.New(seed).Value(jsontest.New(seed % 64).Type())
		must(t, errors.Join(checkMarshal(v, options), checkMarshal([]any{netip.Addr{}, jsontext.Value(text), string(text)}, options)))
	})
}
