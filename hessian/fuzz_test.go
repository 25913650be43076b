package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// everything has a field of each kind that is decoded in its own way.
type everything struct {
	*Base
	Bool   bool
	Small  int8
	Count  uint32
	Ratio  float32
	At     time.Time
	Bytes  []byte
	Array  [2]int16
	Enum   letter
	Suit   suit
	Custom *cents
	Value  point
	Self   *everything
	Values []everything
	Lists  [][]string
	ByName map[string]point
	ByAny  map[any]*everything
	Set    map[point]struct{}
	Any    any
	Rest   map[string]any `hessian:",rest"`
}

// scalars is decoded with no pooled state, when it is all of a small message.
type scalars struct {
	ID          int64
	Name, Label string
	Count       int32
	Ratio       float64
	On          bool
	At          time.Time
}

var fuzzTargets = []reflect.Type{
	reflect.TypeFor[scalars](), reflect.TypeFor[map[string]int64](),
	reflect.TypeFor[everything](), reflect.TypeFor[*node](), reflect.TypeFor[[]*account](), reflect.TypeFor[[]point](),
	reflect.TypeFor[hessian.Object](), reflect.TypeFor[map[string]any](), reflect.TypeFor[[][]float64](), reflect.TypeFor[string](),
}

func fuzzSeeds(t testing.TB) [][]byte {
	n := &node{Name: "中😀"}
	n.Next, n.Kids, n.Any = n, []*node{n, {}}, []any{level(1), suit("A"), nameSet{"a"}, sortedMap{"k": 1}}
	e := &everything{
		Base: &Base{1, "a"}, Small: -3, Count: 1 << 31, Ratio: 0.5, At: time.UnixMilli(1), Bytes: []byte{1}, Suit: "A", Custom: &cents{5},
		Values: []everything{{Enum: letterB}}, Lists: [][]string{{"a"}, nil}, ByName: map[string]point{"k": {1}}, Any: n, Rest: map[string]any{"z": n},
	}
	e.Self, e.ByAny = e, map[any]*everything{int32(1): e}
	o := objectOf("t.P", "x", 1)
	return [][]byte{
		marshaled(t, n), marshaled(t, e), marshaled(t, accounts(2)), marshaled(t, [][]float64{{0, 1, 2, 300, 0.5, math.Pi}}),
		wire(openList("[t.P", o, o, mapOf("x", int64(2)))), wire(mapOf("skipped", listOf(o), "value", o, "any", o, "self", o)),
		wire(mapOf("lists", immutableList(immutableList("a")), "byName", immutableMap(listOf("k"), listOf(o)), "set", listOf(o), "array", multiset(listOf(1), listOf(2)))),
		wire(immutableMap(listOf(listOf(), objectOf("t.X", "name", "A")), listOf(multiset(listOf("a"), listOf(2)), immutableList(o)))),
		marshaled(t, scalars{1 << 40, "a name", "中文", 300, 0.25, true, time.UnixMilli(1)}), marshaled(t, strings.Repeat("😀 and some words of ASCII", 3)),
		wire(mapOf("the first key of this map", 1, "and the second", int64(1<<40), "a third", nil, "k", 300, "the last key, which ends it", 0.0)),
		fromHex("520001 eda0bd 02 edb880 61"), fromHex("410001 01 21 02"),
	}
}

// checkInput checks what must hold for any input and target.
func checkInput(data []byte, typ reflect.Type) error {
	got, streamed := reflect.New(typ).Interface(), reflect.New(typ).Interface()
	err := hessian.Unmarshal(data, got)
	d := hessian.NewDecoder(iotest.HalfReader(bytes.NewReader(data)))
	streamErr := d.Decode(streamed)
	fail := func(what string, errs ...error) error {
		return errors.Join(append([]error{fmt.Errorf("%x into %v: %s", data, typ, what)}, errs...)...)
	}
	switch {
	case (err == nil) != (streamErr == nil && d.InputOffset() == int64(len(data))):
		return fail("Unmarshal and Decoder disagree", err, streamErr)
	case err != nil && !errors.As(err, new(*hessian.Error)):
		return fail("not an *Error", err)
	case err != nil:
		return nil
	}
	if err := hessiantest.Diff(streamed, got); err != nil {
		return fail("Unmarshal and Decoder differ", err)
	}
	if err := hessian.NewDecoder(bytes.NewReader(data)).Skip(); err != nil {
		return fail("Skip refuses", err)
	}
	// The model does not know the classes that break the grammar.
	if read, err := hessiantest.Read(data); (err != nil || len(read) != 1) && !bytes.Contains(data, []byte("java.time.Local")) {
		return fail("accepted against the grammar", err)
	}
	again := reflect.New(typ).Interface()
	encoded, err := hessian.Marshal(got)
	if err == nil {
		err = hessian.Unmarshal(encoded, again)
	}
	if err == nil {
		err = sameAfterEncoding(again, got)
	}
	if err != nil {
		return fail("no round trip", err)
	}
	return nil
}

// sameAfterEncoding allows for an Object that came from a map, which gains a class.
func sameAfterEncoding(again, got any) error {
	if o, ok := got.(*hessian.Object); ok && o.Class == "" {
		again.(*hessian.Object).Class = ""
	}
	return hessiantest.DiffLoose(again, got)
}

// checkFuzzed is checkInput, and then two rounds in an Arena.
func checkFuzzed(t *testing.T, data []byte, types ...reflect.Type) {
	var arena hessian.Arena
	for _, typ := range types {
		must(t, checkInput(data, typ))
		for range 2 {
			must(t, checkArena(&arena, data, typ))
			arena.Reset()
		}
	}
}

func FuzzUnmarshalAny(f *testing.F) {
	for _, seed := range fuzzSeeds(f) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkFuzzed(t, data, reflect.TypeFor[any]()) })
}

func FuzzUnmarshalTyped(f *testing.F) {
	for _, seed := range fuzzSeeds(f) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkFuzzed(t, data, fuzzTargets...) })
}

func FuzzMarshalString(f *testing.F) {
	for _, seed := range []string{"", "plain text of more than a word", "é中😀", "\xed\xa0\xbdx", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		data, err := hessian.Marshal(s)
		if err == nil {
			must(t, diffBytes(data, wire(s)))
			checkDecode(t, data, hessiantest.Text(hessiantest.Units(s)))
		} else if strings.ToValidUTF8(s, "") == s {
			t.Fatal(err)
		}
	})
}
