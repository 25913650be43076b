package hessian_test

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// Package java tests these classes on Java's own bytes.

const guava = "com.google.common.collect."

func immutableMap(keys, values any) *hessiantest.Object {
	return objectOf(guava+"ImmutableMap$SerializedForm", "values", values, "keys", keys)
}

func immutableList(items ...any) *hessiantest.Object {
	return objectOf(guava+"ImmutableList$SerializedForm", "elements", typedList("[object", items...))
}

func multiset(items, counts any) *hessiantest.Object {
	return objectOf(guava+"ImmutableMultiset$SerializedForm", "counts", counts, "elements", items)
}

func TestStandInsInInterfaces(t *testing.T) {
	l, m := immutableList("a"), immutableMap(listOf("k"), listOf(1))
	list, dict := []any{"a"}, map[any]any{"k": int32(1)}
	checkShared[any](t, wire(listOf(l, m, l, m)), []any{list, dict, list, dict})
	checkDecode[any](t, wire(multiset(listOf("a", "b"), listOf(2, 1))), []any{"a", "a", "b"})
	checkDecode[any](t, wire(objectOf(guava+"RegularImmutableMap$KeySet$SerializedForm", "map", m)), []any{"k"})
	checkDecode(t, wire(objectOf(guava+"RegularImmutableMap$Values$SerializedForm", "map", m)), []int{1})
	checkDecode[any](t, wire(objectOf(guava+"ImmutableMapKeySet$KeySetSerializedForm", "map", m)), []any{"k"})
	checkDecode(t, wire(objectOf(guava+"ImmutableMapValues$SerializedForm", "map", m)), []int{1})

	// An Object, or a struct made for the form, still gets that.
	checkDecode(t, wire(l), hessian.Object{Class: l.Class, Fields: map[string]any{"elements": list}})
	checkDecode(t, wire(l), struct{ Elements []string }{[]string{"a"}})
}

func TestCyclesThroughStandIns(t *testing.T) {
	o := objectOf("t.Node", "kids", nil, "any", nil)
	o.Values[0], o.Values[1] = immutableList(o), immutableMap(listOf("self"), listOf(nil))
	o.Values[1].(*hessiantest.Object).Values[0] = listOf(o.Values[1])
	n, m := new(node), map[any]any{}
	n.Kids, n.Any, m["self"] = []*node{n}, m, m
	checkShared(t, wire(o), n)
}

func TestBadStandIns(t *testing.T) {
	checkRefused[map[string]int](t, wire(immutableMap(listOf("a", "b"), listOf(1))), "")
	checkRefused[map[string]int](t, wire(immutableMap(listOf("a"), listOf("b"))), "values[0]")
	checkRefused[map[box[any]]int](t, wire(immutableMap(listOf(objectOf("t.Box", "v", listOf())), listOf(1))), "")
	checkRefused[[]string](t, wire(immutableMap(listOf("a"), listOf("b"))), "")
	checkRefused[map[string]any](t, wire(immutableList("a")), "elements")
	for _, counts := range []any{listOf(), listOf(-1), listOf(1<<31 - 1)} {
		checkRefused[[]string](t, wire(multiset(listOf("a"), counts)), "")
	}
	checkLinear[[]map[int]int](t, "maps that share their keys", func(n int) []byte {
		keys, all := listOf(), listOf()
		for i := range n {
			keys.Items, all.Items = append(keys.Items, i), append(all.Items, immutableMap(keys, keys))
		}
		return wire(all)
	})
}

func TestCollectionsThatJavaSendsWithoutContents(t *testing.T) {
	for _, o := range []*hessiantest.Object{
		objectOf("java.util.CollSer", "tag", 3), objectOf(guava + "ArrayListMultimap"),
		objectOf(guava+"HashBiMap$InverseSerializedForm", "bimap", mapOf("k", 1)),
		objectOf(guava+"ImmutableMultimap$KeysSerializedForm", "multimap", objectOf(guava+"ImmutableListMultimap")),
	} {
		checkRefused[map[string]any](t, wire(o), "")
		checkRefused[[]any](t, wire(o), "")
		var v any
		must(t, hessian.Unmarshal(wire(o), &v))
		if kept, ok := v.(*hessian.Object); !ok || kept.Class != o.Class {
			t.Errorf("a %s became %#v", o.Class, v)
		}
	}
}

func TestMapsAsSets(t *testing.T) {
	type set = map[string]struct{}
	s, l := set{"a": {}}, typedList("java.util.HashSet", "a")
	checkBoth(t, []set{s, s, {}, nil}, wire(listOf(l, l, typedList(l.Type), nil)))
	checkDecode(t, wire(openList("", "a", "a", "b")), map[string]bool{"a": true, "b": true})
	checkDecode(t, wire(mapOf("a", objectOf("struct"))), s) // as taut once wrote it
	checkRefused[set](t, wire(listOf("a", 1)), "[1]")
	checkRefused[map[string]int](t, wire(l), "")
	checkRefused[set](t, wire(objectOf("t.Page", "next", nil, "index", mapOf("a", 1))), "")
}

func TestAnyMapFillsAnObject(t *testing.T) {
	checkDecode(t, wire(mapOf(1, "a", true, "b", "c", nil)), hessian.Object{Fields: map[string]any{"1": "a", "true": "b", "c": nil}})
	checkRefused[hessian.Object](t, wire(mapOf(1, "a", "1", "b")), "")
}

// These have the shapes of gost's and dubbo-go-hessian2's types.
type (
	foreignDecimal struct {
		words [2]int32
		Value string
	}
	foreignInteger struct {
		value  big.Int
		Signum int32
		Mag    []int
	}
	foreignDate struct{ time.Time }
	foreignSet  struct{ elements []any }
	plainNumber struct{ Value string }
)

func (foreignDecimal) JavaClassName() string { return "java.math.BigDecimal" }
func (foreignInteger) JavaClassName() string { return "java.math.BigInteger" }
func (foreignDate) JavaClassName() string    { return "java.sql.Date" }
func (foreignSet) JavaClassName() string     { return "t.Set" }
func (plainNumber) JavaClassName() string    { return "java.math.BigDecimal" }

func TestNothingTurnsIntoZero(t *testing.T) {
	decimal := wire(objectOf("java.math.BigDecimal", "value", "1.5"))
	for advice, c := range map[string]struct {
		value any
		data  []byte
	}{
		"java.BigDecimal": {&foreignDecimal{words: [2]int32{1}}, decimal},
		"java.BigInteger": {&foreignInteger{value: *big.NewInt(1)}, wire(objectOf("java.math.BigInteger", "signum", 1, "mag", listOf(1)))},
		"java.SQLDate":    {&foreignDate{time.UnixMilli(1)}, wire(objectOf("java.sql.Date", "value", hessiantest.Date(1)))},
		"foreignSet":      {&foreignSet{[]any{1}}, wire(objectOf("t.Set", "elements", listOf(1)))},
	} {
		_, written := hessian.Marshal(c.value)
		for _, err := range []error{written, hessian.Unmarshal(c.data, c.value)} {
			if err == nil || !strings.Contains(err.Error(), advice) {
				t.Errorf("%T: got %v, want an error that names %s", c.value, err, advice)
			}
		}
	}
	checkBoth(t, plainNumber{"1.5"}, decimal)
	checkBoth(t, foreignSet{}, wire(objectOf("t.Set")))

	other := objectOf("t.Other", "y", 1)
	checkRefused[[]*point](t, wire(listOf(nil, other)), "[1]")
	checkRefused[[]point](t, wire(listOf(mapOf(), mapOf("class", "t.Other", "y", 1))), "[1]")
	checkDecode(t, wire(mapOf("class", "t.Point", "y", nil)), point{})
	checkDecode(t, wire(mapOf("y", 1, "x", nil)), point{})
	checkDecode(t, wire(mapOf("y", 1)), struct{}{})
	checkDecode(t, wire(other), struct{}{})
	checkDecode(t, wire(other), struct {
		Class string `hessian:",class"`
	}{"t.Other"})
}
