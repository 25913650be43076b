package jsontest

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"
)

func TestDumpTellsValuesApart(t *testing.T) {
	for _, pair := range [][2]any{
		{[]int(nil), []int{}},
		{[]byte(nil), []byte{}},
		{map[int]int(nil), map[int]int{}},
		{0.0, math.Copysign(0, -1)},
		{[]any{1}, []any{1.0}},
		{(*int)(nil), new(int)},
		{[]string{"a' 'b"}, []string{"a", "b"}},
		{embedsHidden{}, embedsHidden{hidden: hidden{H: 1}}},
	} {
		if Dump(pair[0]) == Dump(pair[1]) {
			t.Errorf("%#v and %#v both give %s", pair[0], pair[1], Dump(pair[0]))
		}
	}
}

func TestChecksFindFaults(t *testing.T) {
	twice := func(v any) ([]byte, error) {
		_, _ = json.Marshal(v)
		return json.Marshal(v)
	}
	if CheckMarshal(twice, jsonStruct{}) == nil {
		t.Error("a second call of MarshalJSON went unnoticed")
	}
	if CheckMarshal(func(any) ([]byte, error) { panic("fault") }, 1) == nil {
		t.Error("a panic went unnoticed")
	}
	fresh := func(data []byte, v any) error {
		reflect.ValueOf(v).Elem().SetZero()
		return json.Unmarshal(data, v)
	}
	if CheckUnmarshal(fresh, []byte("[1]"), func() any { return &[]int{7} }) == nil {
		t.Error("a slice that was not reused went unnoticed")
	}
}

func TestGeneratorKeepsItsContract(t *testing.T) {
	for seed := range uint64(500) {
		g := New(seed)
		g.Ordinary, g.Noise = seed%2 == 0, 0.2
		typ := g.Type()
		if Diff(Dump(New(seed).Value(typ)), Dump(New(seed).Value(typ))) != nil {
			t.Fatalf("seed %d: values differ for one seed", seed)
		}
		doc := g.Document(typ)
		if !json.Valid(doc) {
			t.Fatalf("seed %d: invalid document %s", seed, Brief(doc))
		}
		if !g.Ordinary {
			continue
		}
		if err := json.Unmarshal(doc, reflect.New(typ).Interface()); err != nil {
			t.Fatalf("seed %d: ordinary document: %v", seed, err)
		}
		if _, err := json.Marshal(g.Value(typ)); err != nil {
			t.Fatalf("seed %d: ordinary value: %v", seed, err)
		}
	}
}
