package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
)

func checkEncoding(g *jsontest.Gen, typ reflect.Type) error {
	for range 3 {
		v := g.Value(typ)
		if err := errors.Join(checkMarshal(v), checkAppend(v, g.IntN(100))); err != nil {
			return err
		}
	}
	return nil
}

func checkDecoding(g *jsontest.Gen, typ reflect.Type) error {
	for _, g.Noise = range []float64{0, 0.03, 0.2} {
		doc := g.Document(typ)
		if err := checkUnmarshal(doc, zeroOf(typ), filled(typ, g.Uint64())); err != nil {
			return err
		}
		if err := checkUnmarshal(g.Corrupt(doc), jsontest.Pick(g, zeroOf(typ), filled(typ, g.Uint64()))); err != nil {
			return err
		}
	}
	return nil
}

func TestRandomEncoding(t *testing.T) {
	forSeeds(t, 2500, func(g *jsontest.Gen) error {
		g.Ordinary = g.OneIn(4)
		return checkEncoding(g, g.Type())
	})
}

func TestRandomDecoding(t *testing.T) {
	forSeeds(t, 2000, func(g *jsontest.Gen) error {
		g.Ordinary = g.OneIn(4)
		return checkDecoding(g, g.Type())
	})
}

// A value's own encoding fits what its interfaces point to, and its map keys.
func TestRandomRoundTrip(t *testing.T) {
	forSeeds(t, 1000, func(g *jsontest.Gen) error {
		typ := g.Type()
		same := filled(typ, g.Uint64())
		var doc []byte
		func() {
			defer func() { _ = recover() }() // the reference panics on some nil map keys
			doc, _ = std.Marshal(same())
		}()
		return checkUnmarshal(doc, same, zeroOf(typ), zero[any])
	})
}

// positions returns t in each place where a codec may treat it differently.
func positions(t reflect.Type) []reflect.Type {
	p := reflect.PointerTo(t)
	return []reflect.Type{
		t, p, reflect.PointerTo(p), reflect.SliceOf(t), reflect.SliceOf(p), reflect.ArrayOf(1, t),
		reflect.MapOf(reflect.TypeFor[string](), t), reflect.MapOf(reflect.TypeFor[int](), fieldOf(t, ",omitzero")),
		fieldOf(t, "v"), fieldOf(t, ",omitempty"), fieldOf(t, ",omitzero"), fieldOf(t, ",string"),
		fieldOf(p, ",omitempty"), fieldOf(p, ",omitzero"), fieldOf(p, ",string"),
	}
}

func TestZooInEveryPosition(t *testing.T) {
	var types []reflect.Type
	for _, typ := range jsontest.Zoo() {
		types = append(types, positions(typ)...)
	}
	for _, key := range jsontest.KeyTypes() {
		types = append(types, reflect.MapOf(key, reflect.TypeFor[int]()), fieldOf(reflect.MapOf(key, reflect.TypeFor[any]()), ",omitempty"))
	}
	forSeeds(t, 1, func(g *jsontest.Gen) error {
		for i := 0; i < len(types); i += stride() {
			typ := types[i]
			if err := errors.Join(checkMarshal(zeroOf(typ)()), checkEncoding(g, typ), checkDecoding(g, typ)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Lists this long cross the sizes at which chunks grow and close.
func TestRandomLongLists(t *testing.T) {
	forSeeds(t, 24, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = !g.OneIn(3), jsontest.Pick(g, 0, 0.02)
		elem := g.Type()
		typ := reflect.SliceOf(elem)
		var items [][]byte
		for size := jsontest.Pick(g, 5<<10, 70<<10, 150<<10); size > 0; {
			items = append(items, g.Document(elem))
			size -= len(items[len(items)-1]) + 1
		}
		doc := []byte("[" + string(bytes.Join(items, []byte(","))) + "]")
		v := zeroOf(typ)()
		if g.Ordinary {
			if err := std.Unmarshal(doc, v); err != nil {
				return err
			}
		}
		return errors.Join(
			checkUnmarshal(doc, zeroOf(typ), filled(typ, g.Uint64()), zero[any]),
			checkUnmarshal(g.Corrupt(doc), zeroOf(typ)),
			checkMarshal(v),
		)
	})
}

func TestLongStrings(t *testing.T) {
	for _, size := range []int{4095, 4096, 4097, 65535, 65537} {
		for _, unit := range []string{"a", "é", "😀", "\n", "<", "\xff", "a long run of plain text, then \""} {
			if size > 5000 && testing.Short() && unit != "é" {
				continue
			}
			s := strings.Repeat(unit, size/len(unit)+1)[:size]
			v := map[string]any{s: s, "bytes": []byte(s)}
			must(t, checkMarshal(v))
			must(t, checkUnmarshal(encoded(v), zero[any], zero[map[string]string], zero[struct{ Bytes []byte }]))
			must(t, checkUnmarshal(`["a","`+s+`","b"]`, zero[[]string]))
		}
	}
}
