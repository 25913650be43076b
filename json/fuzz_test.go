package json_test

import (
	std "encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
)

func addDocuments(f *testing.F, rest ...any) {
	for _, doc := range slices.Concat(cornerDocuments, cornerStreams, jsontest.BadNumbers) {
		f.Add(append([]any{[]byte(doc)}, rest...)...)
	}
}

func checkBothWays(doc []byte, targets ...target) error {
	return errors.Join(checkUnmarshal(doc, targets...), checkArena(doc, targets...))
}

func FuzzUnmarshalAny(f *testing.F) {
	addDocuments(f)
	for _, n := range jsontest.Numbers {
		f.Add([]byte(n))
	}
	f.Fuzz(func(t *testing.T, doc []byte) {
		must(t, checkBothWays(doc, zero[any]))
	})
}

func FuzzUnmarshalTyped(f *testing.F) {
	type wide struct {
		record
		Shop
		A    float32
		V    int8 `json:",string"`
		Sum  Echo
		Raw  std.RawMessage
		Num  std.Number
		Keys map[int16][2]uint8
		Kids []*wide
	}
	addDocuments(f)
	f.Add(encoded(wide{record: records(1)[0], Keys: map[int16][2]uint8{1: {}}, Kids: []*wide{{}}}))
	f.Fuzz(func(t *testing.T, doc []byte) {
		must(t, checkBothWays(doc, zero[wide], zero[[]float64], zero[map[string]string], func() any {
			return &wide{record: records(3)[2], Kids: []*wide{{A: 1}, {A: 2}}[:1]}
		}))
	})
}

func FuzzGeneratedCode(f *testing.F) {
	addDocuments(f)
	f.Add(indented(encoded(records(2)), "  "))
	for seed := range uint64(8) {
		f.Add(jsontest.New(seed).Document(reflect.TypeFor[jsontest.Shapes]()))
		f.Add(jsontest.New(seed).Document(reflect.TypeFor[jsontest.Node]()))
	}
	f.Fuzz(func(t *testing.T, doc []byte) {
		must(t, checkBothWays(doc, zero[jsontest.Shapes], zero[jsontest.Node], zero[[]jsontest.Record], filled(reflect.TypeFor[jsontest.Node](), 1)))
	})
}

func FuzzRandomType(f *testing.F) {
	for seed := range uint64(30) {
		g := jsontest.New(seed)
		f.Add(g.Document(g.Type()), seed)
	}
	f.Fuzz(func(t *testing.T, doc []byte, seed uint64) {
		g := jsontest.New(seed)
		typ := g.Type()
		must(t, errors.Join(checkBothWays(doc, zeroOf(typ), filled(typ, seed)), checkEncoding(g, typ), checkDecoding(g, typ)))
	})
}

func FuzzMarshalString(f *testing.F) {
	type quoted struct {
		S string `json:",string"`
	}
	addDocuments(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		s := string(text)
		for _, v := range []any{s, text, quoted{s}, map[string]int{s: 1, "m": 2}, std.RawMessage(text), std.Number(s)} {
			must(t, checkMarshal(v))
		}
	})
}

func FuzzMarshalFloat(f *testing.F) {
	for _, x := range jsontest.Floats {
		f.Add(x)
	}
	f.Fuzz(func(t *testing.T, x float64) {
		must(t, checkFloat(x))
	})
}

func FuzzDecoder(f *testing.F) {
	addDocuments(f, uint64(1))
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		must(t, checkStream(randomScript(jsontest.New(seed), data, zero[record])))
	})
}

func FuzzFormat(f *testing.F) {
	addDocuments(f, uint8(0), uint8(2))
	f.Fuzz(func(t *testing.T, doc []byte, prefix, indent uint8) {
		must(t, checkFormat(doc, indents[int(prefix)%len(indents)], indents[int(indent)%len(indents)]))
	})
}
