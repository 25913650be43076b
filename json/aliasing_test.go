package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"weak"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// decoders are the two ways to decode one document.
var decoders = map[string]func([]byte, any) error{
	"Unmarshal": json.Unmarshal,
	"Decoder":   func(doc []byte, v any) error { return json.NewDecoder(bytes.NewBuffer(doc)).Decode(v) },
}

var churnDocument = encoded(records(12))

// churn makes calls that write over whatever the pools hold.
func churn(t *testing.T, typ reflect.Type, doc []byte) {
	t.Helper()
	for _, decode := range decoders {
		var list []record
		must(t, errors.Join(decode(churnDocument, &list), decode(churnDocument, new(any)), decode(doc, zeroOf(typ)())))
		_, err := json.MarshalIndent(list, "", " ")
		must(t, errors.Join(err, json.NewEncoder(io.Discard).Encode(list)))
	}
}

func TestResultsOutliveInputAndLaterCalls(t *testing.T) {
	forSeeds(t, 300, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = true, 0.05
		typ := g.Type()
		for name, decode := range decoders {
			doc, v := g.Document(typ), zeroOf(typ)()
			if err := decode(doc, v); err != nil {
				return err
			}
			out, err := json.Marshal(v)
			appended, appendErr := json.Append(nil, v)
			indented, indentErr := json.MarshalIndent(v, "", " ")
			results := []any{v, out, appended, indented}
			before := jsontest.Dump(results)
			clear(doc)
			churn(t, typ, g.Document(typ))
			if err := errors.Join(err, appendErr, indentErr, jsontest.Diff(jsontest.Dump(results), before)); err != nil {
				return fmt.Errorf("%s into %s: %w", name, jsontest.Brief(typ.String()), err)
			}
		}
		return nil
	})
}

func TestErrorsOutliveInput(t *testing.T) {
	for _, text := range []string{`{"k":{"W":1.5}}`, `{"k":{"W":"a"}}`, `{"k":{"W":x}}`} {
		doc := []byte(text)
		err := json.Unmarshal(doc, new(map[string]Box))
		clear(doc)
		churn(t, reflect.TypeFor[any](), churnDocument)
		must(t, jsontest.Diff(jsontest.DumpError(err), jsontest.DumpError(std.Unmarshal([]byte(text), new(map[string]Box)))))
	}
}

// spareCapacity reports a slice under v whose capacity exceeds its length.
// RawMessage is left out, since its own method allocates it.
func spareCapacity(v reflect.Value) error {
	var errs []error
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return spareCapacity(v.Elem())
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.IsExported() || f.Anonymous {
				errs = append(errs, spareCapacity(field))
			}
		}
	case reflect.Slice:
		if v.Cap() != v.Len() && v.Type() != reflect.TypeFor[std.RawMessage]() {
			return fmt.Errorf("%s has length %d and capacity %d", jsontest.Brief(v.Type().String()), v.Len(), v.Cap())
		}
		fallthrough
	case reflect.Array, reflect.Map:
		for _, elem := range v.Seq2() {
			if err := spareCapacity(elem); err != nil {
				return err
			}
		}
	}
	return errors.Join(errs...)
}

func TestSlicesHaveNoSpareCapacity(t *testing.T) {
	check := func(doc []byte, v any) error {
		err := json.Unmarshal(doc, v)
		out, marshalErr := json.Marshal(v)
		indented, indentErr := json.MarshalIndent(v, "", " ")
		return errors.Join(err, marshalErr, indentErr, spareCapacity(reflect.ValueOf([]any{v, out, indented})))
	}
	forSeeds(t, 600, func(g *jsontest.Gen) error {
		g.Ordinary = true // and no noise: a repeated key may shorten a slice
		typ := g.Type()
		doc := g.Document(typ)
		return errors.Join(check(doc, zeroOf(typ)()), check(doc, new(any)))
	})
	for _, n := range []int{0, 1, 3, 100, 1001} {
		doc := encoded(records(n))
		must(t, errors.Join(check(doc, new([]record)), check(doc, new([]*record)), check(doc, new(any))))
	}
	must(t, check([]byte("[1,2,3,4,5]"), new(make([]int, 1, 2))))
}

func TestPoolsKeepNoUserValueAlive(t *testing.T) {
	doc := encoded(records(5))
	encode := func(call func(v any)) func() weak.Pointer[address] {
		return func() weak.Pointer[address] {
			list := records(2)
			call(map[string]any{"a": list, "b": map[int]*address{1: list[1].Home}})
			return weak.Make(list[1].Home)
		}
	}
	decode := func(call func([]byte, any) error) func() weak.Pointer[address] {
		return func() weak.Pointer[address] {
			var v map[string][]record
			_ = call([]byte(`{"k":`+string(doc)+`}`), &v)
			return weak.Make(v["k"][4].Home)
		}
	}
	for name, use := range map[string]func() weak.Pointer[address]{
		"Marshal":        encode(func(v any) { _, _ = json.Marshal(v) }),
		"Append":         encode(func(v any) { _, _ = json.Append(nil, v) }),
		"Encoder":        encode(func(v any) { _ = json.NewEncoder(io.Discard).Encode(v) }),
		"failed Marshal": encode(func(v any) { _, _ = json.Marshal(map[string]any{"a": v, "b": make(chan int), "c": v}) }),
		"panic":          encode(func(v any) { recovered(func() { _, _ = json.Marshal(map[string]any{"a": panicking{}, "b": v}) }) }),
		"Unmarshal":      decode(decoders["Unmarshal"]),
		"Decoder":        decode(decoders["Decoder"]),
		"mismatch": decode(func(doc []byte, v any) error {
			return json.Unmarshal(bytes.Replace(doc, []byte("true"), []byte("1"), 1), v)
		}),
	} {
		p := use()
		runtime.GC() // a sync.Pool keeps its items through one collection
		if p.Value() != nil {
			t.Errorf("%s: the value is still reachable", name)
		}
	}

	input, output := func() (weak.Pointer[byte], weak.Pointer[byte]) {
		input := bytes.Clone(doc)
		must(t, json.Unmarshal(input, new(any)))
		output, err := json.Append(make([]byte, 0, 4096), records(1))
		must(t, err)
		return weak.Make(&input[0]), weak.Make(&output[0])
	}()
	runtime.GC()
	if input.Value() != nil || output.Value() != nil {
		t.Errorf("input reachable: %t; Append's buffer reachable: %t", input.Value() != nil, output.Value() != nil)
	}
}

// A hoarder keeps its receiver, and the bytes it is given without copying them.
type hoarder struct{ Data []byte }

type textHoarder hoarder

var hoard []*hoarder

func (h *hoarder) UnmarshalJSON(data []byte) error {
	h.Data, hoard = data, append(hoard, h)
	return nil
}

func (h *textHoarder) UnmarshalText(data []byte) error { return (*hoarder)(h).UnmarshalJSON(data) }

func TestWhatMethodsKeepStaysIntact(t *testing.T) {
	items := func(format string) string {
		var all []string
		for i := range 200 {
			all = append(all, strings.ReplaceAll(format, "?", strconv.Itoa(i)))
		}
		return strings.Join(all, ",")
	}
	for _, c := range []struct {
		doc    string
		target target
	}{
		{`[1, 2]`, zero[hoarder]},
		{`[` + items(`{"n":?}`) + `]`, zero[[]hoarder]},
		{`[` + items(`?`) + `]`, zero[[]*hoarder]},
		{`[` + items(`[{"V":"?"}]`) + `]`, zero[[][]struct{ V hoarder }]},
		{`[` + items(`"plain ?","escaped\n?"`) + `]`, zero[[]textHoarder]},
		{`{` + items(`"?":?`) + `}`, zero[map[string]*hoarder]},
		{`{"k":[1]}`, zero[map[string]hoarder]},
	} {
		run := func(unmarshal func([]byte, any) error) string {
			hoard = nil
			v := c.target()
			must(t, unmarshal([]byte(c.doc), v))
			kept := hoard
			churn(t, reflect.TypeOf(v), bytes.ReplaceAll([]byte(c.doc), []byte("1"), []byte("7")))
			return jsontest.Dump([]any{v, kept})
		}
		if err := jsontest.Diff(run(json.Unmarshal), run(std.Unmarshal)); err != nil {
			t.Errorf("%T: %v", c.target(), err)
		}
	}
	hoard = nil
}
