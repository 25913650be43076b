package hessian_test

import (
	"slices"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

func TestSharedValues(t *testing.T) {
	p, m, s := &point{1}, map[any]any{"k": true}, []int32{1, 2}
	op, om, os := objectOf("t.P", "x", 1), mapOf("k", true), typedList("[int", 1, 2)
	checkBoth(t, []any{p, m, s, s, m, p}, wire(listOf(op, om, os, os, om, op)))
	checkBoth(t, []*point{p, {1}, p}, fromHex("73 045b742e50 4303742e5091 0178 6091 6091 5191"))
	checkShared(t, wire(typedList("[[int", os, os)), [][]int32{s, s})
	checkEncode(t, []any{p, &p}, wire(listOf(op, op)))
}

func TestManySharedValues(t *testing.T) {
	var points []*point
	var objects []any
	for i := range 3000 {
		points, objects = append(points, &point{int32(i)}), append(objects, objectOf("t.P", "x", i))
		points, objects = append(points, points[i/2]), append(objects, objects[i/2])
	}
	checkBoth(t, points, wire(typedList("[t.P", objects...)))
	checkBoth(t, points[:1], wire(typedList("[t.P", objects[0])))
}

func TestOneAddressIsNotAlwaysOneValue(t *testing.T) {
	s := []int32{1, 2, 3}
	checkEncode(t, []any{s, s[:2]}, wire(listOf(typedList("[int", 1, 2, 3), typedList("[int", 1, 2))))

	b := &box[point]{point{1}}
	checkDecode(t, marshaled(t, []any{b, &b.V}), []any{map[string]any{"v": &point{1}}, &point{1}})
	points := []point{{1}}
	checkDecode(t, marshaled(t, []any{points, &points[0]}), []any{[]*point{{1}}, &point{1}})
	empties := []any{[]int32{}, []string{}, []any{}, nameSet{}}
	checkDecode(t, marshaled(t, empties), empties)
	names := []string{"a"}
	checkDecode(t, marshaled(t, []any{names, nameSet(names)}), []any{names, nameSet{"a"}})

	// The values of a map pass through one temporary.
	byName := map[string]box[[1]point]{"a": {[1]point{{1}}}, "b": {[1]point{{2}}}}
	checkDecode(t, marshaled(t, byName), byName)
}

func TestScalarsAreNeverReferenced(t *testing.T) {
	b, s, at := []byte{1}, new("a"), new(time.UnixMilli(1))
	checkEncode(t, []any{b, b, s, s, at, at}, wire(listOf(b, b, "a", "a", hessiantest.Date(1), hessiantest.Date(1))))
}

func TestCycles(t *testing.T) {
	a, b := &node{Name: "a"}, &node{Name: "b"}
	a.Next, b.Next, b.Any = b, a, b
	a.Kids = []*node{a, b}
	b.Kids = a.Kids
	data := marshaled(t, a)
	checkShared(t, data, a)
	checkShared[any](t, data, a)

	var root node
	must(t, hessian.Unmarshal(data, &root))
	if root.Next.Next != &root {
		t.Error("the cycle does not lead back to the target")
	}

	m, s := map[any]any{}, make([]any, 2)
	m["m"], s[0], s[1] = m, s, m
	checkBoth[any](t, s, fromHex("7a 5190 48 016d 5191 5a"))
	checkShared[any](t, fromHex("57 5190 48 016d 5191 5a 5a"), s)
}

func TestRecursiveSliceAndMapTypes(t *testing.T) {
	type tree []tree
	type web map[string]web
	s, m := make(tree, 1), web{}
	s[0], m["m"] = s, m
	checkShared(t, marshaled(t, s), s)
	checkShared(t, fromHex("57 5190 5a"), s)
	checkBoth(t, m, fromHex("48 016d 5190 5a"))
}

func TestCyclesThatHessianCannotHold(t *testing.T) {
	type loop *loop
	var l loop
	var x any
	l, x = &l, &x
	for _, v := range []any{l, x} {
		if _, err := hessian.Marshal(v); err == nil {
			t.Errorf("a %T that points to itself was accepted", v)
		}
	}
	if hessian.Unmarshal(wire(1), new(loop)) == nil {
		t.Error("an int was decoded into a pointer to itself")
	}
}

func TestReferenceIntoSkippedValue(t *testing.T) {
	type target struct {
		A, B  *point
		List  []*point
		Later []any
	}
	o := objectOf("t.P", "x", 1)
	l := typedList("[t.P", o, objectOf("t.P", "x", 2))
	later := listOf(objectOf("t.Suit", "name", "A"), typedList("[int"), typedList("[int", 1))
	skipped := mapOf("deep", listOf(l))
	p := &point{1}
	want := target{p, p, []*point{p, {2}}, []any{suit("A"), []int32{}, []int32{1}}}
	checkShared(t, wire(objectOf("t.T", "skipped", skipped, "a", o, "list", l, "b", o, "later", later)), want)
	checkShared(t, wire(objectOf("t.T", "skipped", skipped, "list", l, "a", o, "b", o, "later", later)), want)
}

func TestCycleInsideSkippedValue(t *testing.T) {
	first := objectOf("t.Node", "name", "first", "next", nil)
	second := objectOf("t.Node", "name", "second", "next", first)
	first.Values[1] = second
	want := &node{Name: "second", Next: &node{Name: "first"}}
	want.Next.Next = want
	checkShared(t, wire(objectOf("t.Box", "skipped", first, "v", second)), box[*node]{want})
}

func TestOneValueInTwoGoTypes(t *testing.T) {
	type wide struct{ X int64 }
	type target struct {
		P1, P2 *point
		W1, W2 *wide
		Any    any
		Map    map[string]int8
		Value  point
	}
	o, p, w := objectOf("t.P", "x", 1), &point{1}, &wide{1}
	names := []string{"p1", "w1", "any", "map", "p2", "w2", "value"}
	for range names {
		names = append(names[1:], names[0])
		data := wire(&hessiantest.Object{Class: "t.T", Names: names, Values: slices.Repeat([]any{o}, len(names))})
		checkShared(t, data, target{p, p, w, w, p, map[string]int8{"x": 1}, point{1}})
	}

	l := listOf(1)
	type lists struct {
		A []int32
		B []string
	}
	checkRefused[lists](t, wire(objectOf("t.T", "a", l, "b", l)), "b[0]")
}

func TestReferenceToAncestorOfAnotherType(t *testing.T) {
	type parentView struct{ Name, Last string }
	type child struct{ Parent *parentView }
	type parent struct {
		Child child
		Last  string
	}
	o := objectOf("t.Parent", "name", "a", "child", nil, "more", listOf(objectOf("t.New", "y", typedList("[int"), "last", nil)), "last", "z")
	o.Values[1] = objectOf("t.Child", "parent", o)
	data := wire(listOf(o, objectOf("t.New", "y", typedList("[int"), "last", nil), objectOf("t.Newer", "last", "y")))
	checkDecode(t, data, []parent{{child{&parentView{"a", "z"}}, "z"}, {}, {Last: "y"}})
}

func TestStructsHeldByValueAreCopies(t *testing.T) {
	o := objectOf("t.P", "x", 1)
	checkDecode(t, wire(listOf(o, o)), []point{{1}, {1}})
	checkDecode(t, wire(mapOf("a", o, "b", objectOf("t.P", "x", 2), "c", o)), map[string]point{"a": {1}, "b": {2}, "c": {1}})

	type target struct {
		Map   map[string]point
		Open  []point
		Later *point
	}
	many := openList("", o)
	for range 20 {
		many.Items = append(many.Items, nil)
	}
	checkDecode(t, wire(objectOf("t.T", "map", mapOf("a", o, "b", nil), "later", o)), target{Map: map[string]point{"a": {1}, "b": {}}, Later: &point{1}})
	checkDecode(t, wire(objectOf("t.T", "open", many, "later", o)), target{Open: append([]point{{1}}, make([]point, 20)...), Later: &point{1}})

	// The place where o was decoded is then filled by another value.
	data := wire(objectOf("t.T", "a", o, "a", objectOf("t.P", "x", 2), "b", o))
	checkDecode(t, data, struct{ A, B point }{point{2}, point{1}})
}

func TestCopyOfUnfinishedStructIsWholeOrRefused(t *testing.T) {
	type tree struct {
		Kids []tree
		Name string
	}
	o := objectOf("t.Tree", "kids", nil, "name", "a")
	o.Values[0] = listOf(o)
	var got tree
	if err := hessian.Unmarshal(wire(o), &got); err == nil && got.Kids[0].Name != "a" {
		t.Error("the copy lacks the fields that came after it")
	}
}

func TestBadReferences(t *testing.T) {
	for _, bad := range []string{"5190", "79 5191", "79 518f", "79 51 497fffffff", "79 51 4e", "79 51 0161", "7a 5191 78"} {
		for name, decode := range decoders {
			if decode(fromHex(bad), new(any)) == nil {
				t.Errorf("%s accepted %s", name, bad)
			}
		}
	}
	if hessian.Unmarshal(fromHex("48 0179 5191 5a"), new(point)) == nil {
		t.Error("a bad reference was accepted in a skipped field")
	}
	checkRefused[[]string](t, fromHex("79 5190"), "[0]")
}
