//go:build goexperiment.jsonv2 && go1.27

// These tests see only the exported API, and take their expected results from encoding/json/v2.
// TAUT_JSON_ROUNDS and TAUT_JSON_SEED widen a run, as for package json.
package json_test

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/json/v2"
)

func init() {
	jsontest.SubjectV2 = jsontest.CodecV2{MarshalEncode: json.MarshalEncode, UnmarshalDecode: json.UnmarshalDecode}
}

// thinning divides the rounds of a test that another test runs again.
var thinning = 1

func forSeeds(t *testing.T, n int, check func(g *jsontest.Gen) error) {
	t.Helper()
	seeds.Run(t, "JSON", max(1, n/thinning), func(seed uint64) error { return check(jsontest.New(seed)) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// commonOptions run on taut's plans, and rareOptions go to the reference.
var (
	commonOptions = []json.Options{
		json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true), json.OmitZeroStructFields(true),
		json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true), v1.FormatDurationAsNano(true), v1.OmitEmptyWithLegacySemantics(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true),
		jsontext.Multiline(true), jsontext.WithIndent("  "), jsontext.WithIndentPrefix(" "),
		json.DefaultOptionsV2(), json.RejectUnknownMembers(false), jsontext.Multiline(false), nil,
	}
	rareOptions = []json.Options{
		json.StringifyNumbers(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterColon(false), jsontext.SpaceAfterComma(true),
		jsontext.PreserveRawStrings(true), v1.MergeWithLegacySemantics(true), v1.CallMethodsWithLegacySemantics(true),
		json.WithMarshalers(json.MarshalFunc(func(v bool) ([]byte, error) { return []byte(`"flag"`), nil })),
		json.WithUnmarshalers(json.UnmarshalFunc(func(_ []byte, v *bool) error { *v = true; return nil })),
	}
)

// optionsFor returns the options whose bits are set, and their numbers for a message.
func optionsFor(bits uint32) (options []json.Options, names string) {
	for k, option := range slices.Concat(commonOptions, rareOptions) {
		if bits>>k&1 != 0 {
			options, names = append(options, option), names+" "+strconv.Itoa(k)
		}
	}
	if bits>>31 != 0 {
		options = []json.Options{json.JoinOptions(options...)}
	}
	return options, names
}

func someOptions(g *jsontest.Gen) uint32 {
	bits := g.Uint32() & g.Uint32() & (g.Uint32() | 1<<31)
	switch g.IntN(10) {
	case 0, 1, 2, 3:
		return 0
	case 4:
		return bits
	}
	return bits & (1<<len(commonOptions) - 1 | 1<<31)
}

// A target builds the same pointer to decode into on each call.
type target = func() any

func zero[T any]() any { return new(T) }

func zeroOf(t reflect.Type) target { return func() any { return reflect.New(t).Interface() } }

func filled(t reflect.Type, seed uint64) target {
	return func() any { return jsontest.New(seed).Value(t) }
}

type unmarshaler = func([]byte, any, ...json.Options) error

func checkUnmarshal[S string | []byte](doc S, bits uint32, targets ...target) error {
	return compareDecoding(json.Unmarshal, std.Unmarshal, []byte(doc), bits, targets...)
}

func compareDecoding(got, want unmarshaler, doc []byte, bits uint32, targets ...target) error {
	options, names := optionsFor(bits)
	for _, target := range targets {
		run := func(unmarshal unmarshaler) func() string {
			return func() string {
				input := slices.Clip(bytes.Clone(doc))
				return jsontest.Decoded(target(), func(v any) error { return unmarshal(input, v, options...) })
			}
		}
		if err := jsontest.Compare(run(got), run(want)); err != nil {
			v := target()
			return fmt.Errorf("decoding %s with the options%s\ntype %s\ninto %s\n%w",
				jsontest.Brief(doc), names, jsontest.Brief(fmt.Sprintf("%T", v)), jsontest.Brief(jsontest.Dump(v)), err)
		}
	}
	return nil
}

// checkMarshal encodes v, and also what it points to, which is not addressable.
func checkMarshal(v any, bits uint32) error {
	options, names := optionsFor(bits)
	options = append(options, json.Deterministic(true))
	values := []any{v}
	if p := reflect.ValueOf(v); p.Kind() == reflect.Pointer && !p.IsNil() {
		values = append(values, p.Elem().Interface())
	}
	for _, v := range values {
		var want []byte
		if err := jsontest.Compare(func() string {
			out, err := json.Marshal(v, options...)
			if err != nil && bytes.HasPrefix(want, out) {
				out = want // what the reference has not flushed is lost with its error
			}
			return jsontest.Encoded(out, err)
		}, func() string {
			out, err := std.Marshal(v, options...)
			want = out
			return jsontest.Encoded(out, err)
		}); err != nil {
			return fmt.Errorf("encoding %s with the options%s\ntype %s\n%w", jsontest.Brief(jsontest.Dump(v)), names, jsontest.Brief(fmt.Sprintf("%T", v)), err)
		}
	}
	return nil
}

func checkEncoding(g *jsontest.Gen, typ reflect.Type) error {
	for range 3 {
		if err := checkMarshal(g.Value(typ), someOptions(g)); err != nil {
			return err
		}
	}
	return nil
}

func checkDecoding(g *jsontest.Gen, typ reflect.Type) error {
	for _, g.Noise = range []float64{0, 0.03, 0.2} {
		doc, bits := g.Document(typ), someOptions(g)
		if err := errors.Join(
			checkUnmarshal(doc, bits, zeroOf(typ), filled(typ, g.Uint64())),
			checkUnmarshal(g.Corrupt(doc), bits, jsontest.Pick(g, zeroOf(typ), filled(typ, g.Uint64()))),
		); err != nil {
			return err
		}
	}
	return nil
}

func TestRandomEncoding(t *testing.T) {
	forSeeds(t, 2500, func(g *jsontest.Gen) error {
		g.Ordinary = g.OneIn(4)
		g.Tricky = !g.Ordinary && g.OneIn(4)
		return checkEncoding(g, g.Type())
	})
}

func TestRandomDecoding(t *testing.T) {
	forSeeds(t, 2000, func(g *jsontest.Gen) error {
		g.Ordinary = g.OneIn(4)
		g.Tricky = !g.Ordinary && g.OneIn(4)
		return checkDecoding(g, g.Type())
	})
}

// A value's own encoding gets past the first error, at which a random document tends to stop.
func TestRandomRoundTrip(t *testing.T) {
	forSeeds(t, 1500, func(g *jsontest.Gen) error {
		typ, bits := g.Type(), someOptions(g)
		same := filled(typ, g.Uint64())
		options, _ := optionsFor(bits)
		var doc []byte
		func() {
			defer func() { _ = recover() }() // the reference panics on some nil map keys
			doc, _ = std.Marshal(same(), append(options, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))...)
		}()
		return checkUnmarshal(doc, bits, same, zeroOf(typ), zero[any])
	})
}

func fieldOf(t reflect.Type, tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: reflect.StructTag("json:" + strconv.Quote(tag))}})
}

// amid returns a struct in which t comes after a user's method, and among enough else that taut does the work.
func amid(t reflect.Type, tag string) reflect.Type {
	fields := []reflect.StructField{{Name: "First", Type: reflect.TypeFor[netip.Addr]()}, {Name: "V", Type: t, Tag: reflect.StructTag("json:" + strconv.Quote(tag))}}
	return reflect.StructOf(append(fields, reflect.StructField{Name: "Rest", Type: reflect.TypeFor[[]int]()}))
}

func TestZooInEveryPosition(t *testing.T) {
	var types []reflect.Type
	for _, typ := range jsontest.Zoo() {
		p := reflect.PointerTo(typ)
		types = append(types, typ, p, reflect.SliceOf(typ), reflect.ArrayOf(1, typ), reflect.MapOf(reflect.TypeFor[string](), typ))
		for _, tag := range []string{"v", ",omitempty", ",omitzero", ",string"} {
			types = append(types, fieldOf(typ, tag), amid(typ, tag), amid(p, tag))
		}
	}
	for _, key := range jsontest.KeyTypes() {
		types = append(types, amid(reflect.MapOf(key, reflect.TypeFor[int]()), ",omitempty"))
	}
	for _, tag := range jsontest.Tags() {
		types = append(types, amid(reflect.TypeFor[int](), tag), amid(reflect.TypeFor[string](), tag))
	}
	for _, fallback := range jsontest.FallbackTypes() {
		types = append(types, amid(fallback, ",embed"))
	}
	forSeeds(t, 1, func(g *jsontest.Gen) error {
		for i := 0; i < len(types); i += 7 / seeds.Scaled(7) {
			if err := errors.Join(checkMarshal(zeroOf(types[i])(), 0), checkEncoding(g, types[i]), checkDecoding(g, types[i])); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestRandomReadersAndArenas(t *testing.T) {
	read := func(unmarshal func(io.Reader, any, ...json.Options) error, wrap func(io.Reader) io.Reader) unmarshaler {
		return func(in []byte, out any, options ...json.Options) error {
			return unmarshal(wrap(bytes.NewReader(in)), out, options...)
		}
	}
	var arena json.Arena
	forSeeds(t, 800, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = g.OneIn(2), jsontest.Pick(g, 0, 0.03)
		typ, bits := g.Type(), someOptions(g)
		doc := g.Document(typ)
		if g.OneIn(4) {
			doc = g.Corrupt(doc)
		}
		wrap := jsontest.Pick(g, iotest.OneByteReader, iotest.DataErrReader, iotest.HalfReader, func(r io.Reader) io.Reader {
			return io.MultiReader(r, iotest.ErrReader(jsontest.ErrMethod))
		})
		defer arena.Reset()
		return errors.Join(
			compareDecoding(read(json.UnmarshalRead, wrap), read(std.UnmarshalRead, wrap), doc, bits, zeroOf(typ)),
			compareDecoding(arena.Unmarshal, std.Unmarshal, doc, bits, zeroOf(typ)),
		)
	})
}

// Lists this long are loaded in steps, and cross the sizes at which values are set aside.
func TestRandomLongLists(t *testing.T) {
	forSeeds(t, 60, func(g *jsontest.Gen) error {
		g.Ordinary = g.OneIn(2)
		elem, size := g.Type(), jsontest.Pick(g, 5<<10, 40<<10, 100<<10)
		doc := []byte("[")
		for tries := 0; len(doc) < size && tries < 2000; tries++ {
			if item := g.Document(elem); std.Unmarshal(item, zeroOf(elem)()) == nil {
				doc = append(append(doc, item...), ',')
			}
		}
		g.Noise = 0.1
		doc = append(append(doc, g.Document(elem)...), ']')
		typ := reflect.SliceOf(elem)
		return errors.Join(checkUnmarshal(doc, 0, zeroOf(typ), zero[any], zero[struct{}], zero[jsontext.Value]), checkUnmarshal(g.Corrupt(doc), 0, zeroOf(typ)))
	})
}
