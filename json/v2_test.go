//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	std "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// referenceIsV2 reports whether encoding/json is built on encoding/json/v2.
const referenceIsV2 = true

type streamed struct{ S string }

func (s streamed) MarshalJSONTo(enc *jsontext.Encoder) error {
	jsontest.Called("streamed.MarshalJSONTo", s.S)
	return enc.WriteToken(jsontext.String("<" + s.S))
}

func (s *streamed) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	v, err := dec.ReadValue()
	s.S = string(v)
	jsontest.Called("streamed.UnmarshalJSONFrom", s.S)
	return err
}

// declining has both generations of methods, and its newer ones decline odd values.
type declining int

func (d *declining) MarshalJSONTo(enc *jsontext.Encoder) error {
	if *d%2 != 0 {
		return errors.ErrUnsupported
	}
	return enc.WriteToken(jsontext.True)
}

func (declining) MarshalJSON() ([]byte, error) { return []byte("false"), nil }

func (*declining) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

func (d *declining) UnmarshalJSON(data []byte) error {
	*d = declining(len(data))
	return nil
}

func TestV2Methods(t *testing.T) {
	types := append(positions(reflect.TypeFor[streamed]()), positions(reflect.TypeFor[declining]())...)
	types = append(types, reflect.TypeFor[map[streamed]int](), reflect.TypeFor[struct{ streamed }]())
	forSeeds(t, 400, func(g *jsontest.Gen) error {
		typ := jsontest.Pick(g, types...)
		return errors.Join(checkEncoding(g, typ), checkDecoding(g, typ))
	})
	must(t, checkMarshal(map[string]any{"a": []any{1, Echo("e"), streamed{"s"}, new(declining(1))}}))
	must(t, checkUnmarshal(`[1,{"a":2},"x"]`, func() any { return &[]any{new(Echo), new(streamed), new(int)} }))
}

// strictDoc decodes itself with encoding/json/v2, and returns that package's error.
type strictDoc struct{ N int }

func (d *strictDoc) UnmarshalJSON(data []byte) error {
	type plain strictDoc
	return jsonv2.Unmarshal(data, (*plain)(d))
}

func TestV2ErrorFromUnmarshalJSON(t *testing.T) {
	type holder struct{ Docs []strictDoc }
	for doc, into := range map[string]target{
		` {"N":"x"}`:                  zero[strictDoc],
		`{"N":1,"N":2}`:               zero[strictDoc],
		`{"Docs":[{}, {"N":"x"},{}]}`: zero[holder],
		`{"k":{"Docs":[{"N":1e99}]}}`: zero[map[string]*holder],
	} {
		must(t, errors.Join(checkBothWays([]byte(doc), into), checkStream(script{data: []byte(doc), steps: "DO", typed: into})))
	}
}

// trespasser reads the value after its own too.
type trespasser struct{}

var trespasses int

func (*trespasser) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	trespasses++
	if err := dec.SkipValue(); err != nil {
		return err
	}
	return dec.SkipValue()
}

// This is a known difference: encoding/json goes on from the wrong place, where taut stops.
func TestMethodThatReadsPastItsValueFails(t *testing.T) {
	for _, place := range positions(reflect.TypeFor[trespasser]()) {
		for _, doc := range []string{`1`, `[1]`, `[1,2,3]`, `[[1,2],[3,4]]`, `{"V":1}`, `{"V":[1,2]}`, `{"W":0,"V":{"V":3}}`} {
			run := func(unmarshal func([]byte, any) error) (calls int, err error) {
				trespasses = 0
				err = unmarshal([]byte(doc), reflect.New(place).Interface())
				return trespasses, err
			}
			calls, err := run(json.Unmarshal)
			wantCalls, wantErr := run(std.Unmarshal)
			if (err == nil) != (wantErr == nil) || calls > wantCalls || wantCalls > 0 && err == nil {
				t.Errorf("%s into %v: %d calls and error %v; encoding/json has %d and %v", doc, place, calls, err, wantCalls, wantErr)
			}
		}
	}
}

// recovering survives a panic in the method of the value within it.
type (
	recovering     struct{ Recovered any }
	panicsInTokens struct{}
)

func (*panicsInTokens) UnmarshalJSONFrom(dec *jsontext.Decoder) error { panic(dec.SkipValue() == nil) }

func (r *recovering) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	defer func() { r.Recovered = recover() }()
	return jsonv2.UnmarshalDecode(dec, new(panicsInTokens))
}

func TestMethodThatRecoversFromAPanic(t *testing.T) {
	must(t, checkUnmarshal(`[1,2]`, zero[[]recovering], zero[[]streamed]))
}

// Long runs of tokens lie before, around and within the values that have methods.
func TestMethodSeesItsPlaceFarIntoTheInput(t *testing.T) {
	run := `[` + strings.Repeat(`{"k":["]\"",0]}, `, 12) + `[]]`
	for _, leaf := range jsontest.TrickyTypes() {
		typ := reflect.SliceOf(fieldOf(reflect.SliceOf(fieldOf(leaf, "")), ""))
		for _, first := range []string{run, `[` + strings.Repeat(run+`,`, 100) + `0]`} {
			doc := ` [{"x":_,"V":[{"V":` + first + `,"y":_}, {"y":_, "V":1},{"V":2}]}, {"x":_}, {"V":[{"z":_,"V":_}]}]`
			data := []byte(strings.ReplaceAll(doc, "_", run))
			must(t, errors.Join(checkUnmarshal(data, zeroOf(typ)), checkStream(script{data: data, steps: "DO", typed: zeroOf(typ)})))
		}
	}
}

// overwriter decodes in place, and so destroys its input.
type overwriter struct{}

func (*overwriter) UnmarshalJSON(data []byte) error {
	clear(data)
	return nil
}

func TestMethodThatOverwritesALargeInput(t *testing.T) {
	var v struct {
		Before, After streamed
		Large         overwriter
	}
	for _, before := range []string{"", `"Before":0,`} {
		v.After.S = ""
		doc := `{` + before + `"Large":"` + strings.Repeat("a", 3000) + `","After":1}`
		if err := json.Unmarshal([]byte(doc), &v); err != nil || v.After.S != "1" {
			t.Errorf("got %v and error %v", v, err)
		}
	}
}

func TestV2Tags(t *testing.T) {
	tags := []string{
		",embed", ",inline", ",unknown", "n,embed", ",embed,omitzero", "a_b,case:ignore", "a_b,case:strict", ",case", ",case:other",
		",format:hex", ",format:unix", ",format:emitnull", ",format:'2006'", ",format", "'a,b'", "'-'", "-,", "-,omitempty",
	}
	for i, tag := range tags {
		for _, v := range []any{0, []byte{}, Box{}, &Box{}, map[string]any{}, jsontext.Value{}, record{}.Created} {
			typ, g := fieldOf(reflect.TypeOf(v), tag), jsontest.New(uint64(i))
			must(t, errors.Join(checkEncoding(g, typ), checkDecoding(g, typ)))
			for _, doc := range []string{`{"W":1,"other":[2]}`, `{"AB":1}`, `{"A_B":1}`, `{"a,b":1,"-":2}`} {
				must(t, checkUnmarshal(doc, zeroOf(typ)))
			}
		}
	}
}

func TestOptions(t *testing.T) {
	if !reflect.DeepEqual(json.DefaultOptionsV1(), std.DefaultOptionsV1()) {
		t.Error("DefaultOptionsV1 differs from that of encoding/json")
	}
	for i, pair := range [][2]func(bool) json.Options{
		{json.CallMethodsWithLegacySemantics, std.CallMethodsWithLegacySemantics},
		{json.FormatByteArrayAsArray, std.FormatByteArrayAsArray},
		{json.FormatBytesWithLegacySemantics, std.FormatBytesWithLegacySemantics},
		{json.FormatDurationAsNano, std.FormatDurationAsNano},
		{json.MatchCaseSensitiveDelimiter, std.MatchCaseSensitiveDelimiter},
		{json.MergeWithLegacySemantics, std.MergeWithLegacySemantics},
		{json.OmitEmptyWithLegacySemantics, std.OmitEmptyWithLegacySemantics},
		{json.ParseBytesWithLooseRFC4648, std.ParseBytesWithLooseRFC4648},
		{json.ParseTimeWithLooseRFC3339, std.ParseTimeWithLooseRFC3339},
		{json.ReportErrorsWithLegacySemantics, std.ReportErrorsWithLegacySemantics},
		{json.StringifyWithLegacySemantics, std.StringifyWithLegacySemantics},
		{json.UnmarshalArrayFromAnyLength, std.UnmarshalArrayFromAnyLength},
	} {
		for _, want := range []bool{false, true} {
			if got, ok := jsonv2.GetOption(pair[0](want), pair[1]); !ok || got != want {
				t.Errorf("option %d set to %t reads as %t, present %t", i, want, got, ok)
			}
		}
	}
}
