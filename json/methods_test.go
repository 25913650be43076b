package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

func init() { jsontest.Subject = jsontest.Codec{Marshal: json.Marshal, Unmarshal: json.Unmarshal} }

// checkEveryDecoder sends random documents through Unmarshal, an Arena and a Decoder.
func checkEveryDecoder(g *jsontest.Gen, typ reflect.Type) error {
	if err := checkDecoding(g, typ); err != nil {
		return err
	}
	g.Noise = jsontest.Pick(g, 0, 0.1)
	doc, into := g.Document(typ), jsontest.Pick(g, zeroOf(typ), filled(typ, g.Uint64()))
	if err := checkArena(doc, into); err != nil {
		return err
	}
	stream := slices.Concat([]byte(" "), doc, []byte("\n"), g.Document(typ))
	steps := jsontest.Pick(g, "", "", "N", "U") + "DODOD"
	return checkStream(script{data: stream, cuts: []int{g.IntN(len(stream))}, steps: steps, typed: into})
}

// bothDirections runs n rounds of each direction apart, so that a fault in one hides nothing in the other.
func bothDirections(t *testing.T, n int, choose func(*jsontest.Gen) reflect.Type) {
	t.Run("decode", func(t *testing.T) {
		forSeeds(t, n, func(g *jsontest.Gen) error { return checkEveryDecoder(g, choose(g)) })
	})
	t.Run("encode", func(t *testing.T) {
		forSeeds(t, n, func(g *jsontest.Gen) error { return checkEncoding(g, choose(g)) })
	})
}

// between puts t between two fields, which show how far a call got.
func between(t reflect.Type, tag string) reflect.Type {
	number := reflect.TypeFor[int]()
	return reflect.StructOf([]reflect.StructField{{Name: "First", Type: number}, fieldOf(t, tag).Field(0), {Name: "Last", Type: number}})
}

func TestTrickyMethods(t *testing.T) {
	for _, typ := range jsontest.TrickyTypes() {
		places := append(positions(typ), between(typ, "a/b"), reflect.SliceOf(between(reflect.SliceOf(typ), "")))
		t.Run(typ.Name(), func(t *testing.T) {
			bothDirections(t, 60, func(g *jsontest.Gen) reflect.Type { return jsontest.Pick(g, places...) })
		})
	}
}

func TestTrickyRandomTypes(t *testing.T) {
	bothDirections(t, 500, func(g *jsontest.Gen) reflect.Type {
		g.Tricky = true
		return g.Type()
	})
}

// A method's value that is most of the input is taken out of the text, which moves all that follows it.
func TestTrickyMethodsOnLargeValues(t *testing.T) {
	forSeeds(t, 600, func(g *jsontest.Gen) error {
		inner := jsontest.Pick(g, positions(jsontest.Pick(g, jsontest.TrickyTypes()...))...)
		typ := reflect.SliceOf(reflect.StructOf([]reflect.StructField{
			{Name: "A", Type: between(inner, "")}, {Name: "B", Type: jsontest.Pick(g, jsontest.TrickyTypes()...)},
		}))
		g.Noise = jsontest.Pick(g, 0, 0.2)
		doc := g.Document(typ)
		at := g.IntN(len(doc) + 1)
		at += bytes.IndexAny(doc[at:], `[{"`) + 1
		filler := bytes.Repeat([]byte(" "), jsontest.Pick(g, 2<<10, 20<<10))
		return checkUnmarshal(slices.Concat(doc[:at], filler, doc[at:]), zeroOf(typ), filled(typ, g.Uint64()))
	})
}

func TestEveryTag(t *testing.T) {
	types := []reflect.Type{reflect.TypeFor[*int](), reflect.TypeFor[Echo](), reflect.TypeFor[any]()}
	for _, v := range []any{0, "", true, 0.5, []byte{}, []int{}, Box{}, &Box{}, map[string]int{}, std.RawMessage{}, record{}.Created} {
		types = append(types, reflect.TypeOf(v))
	}
	tags := jsontest.Tags()
	for i := 0; i < len(tags); i += stride() {
		g := jsontest.New(uint64(i))
		for range 3 {
			typ := between(jsontest.Pick(g, types...), tags[i])
			spellings := checkUnmarshal(`{"ab":1,"A-B":2,"A_B":3,"v":4,"a":5,"-":6,"a,b":7,"W":8}`, zeroOf(typ))
			if err := errors.Join(checkEncoding(g, typ), checkEveryDecoder(g, typ), spellings); err != nil {
				t.Errorf("tag %q: %v", tags[i], err)
				break
			}
		}
	}
}

func TestOptionEmbed(t *testing.T) {
	bothDirections(t, 150, func(g *jsontest.Gen) reflect.Type {
		typ := between(jsontest.Pick(g, jsontest.FallbackTypes()...), ",embed")
		return jsontest.Pick(g, typ, reflect.SliceOf(typ), fieldOf(reflect.PointerTo(typ), ",embed"))
	})
}

func TestStringOptionOnAnyType(t *testing.T) {
	bothDirections(t, 200, func(g *jsontest.Gen) reflect.Type {
		return between(jsontest.Pick(g, positions(jsontest.Pick(g, jsontest.Zoo()...))...), ",string")
	})
}

func TestEveryMapKey(t *testing.T) {
	keys := slices.Concat(jsontest.KeyTypes(), slices.DeleteFunc(jsontest.TrickyTypes(), func(t reflect.Type) bool { return !t.Comparable() }))
	bothDirections(t, 300, func(g *jsontest.Gen) reflect.Type {
		return between(reflect.MapOf(jsontest.Pick(g, keys...), jsontest.Pick(g, reflect.TypeFor[int](), reflect.TypeFor[Echo]())), "")
	})
}
