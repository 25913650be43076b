package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

type (
	nameSet    []string
	sortedMap  map[string]int32
	linkedList []int32
)

func (linkedList) JavaClassName() string { return "t.LinkedList" }

func init() {
	hessian.Register[nameSet]("t.NameSet")
	hessian.Register[sortedMap]("t.SortedMap")
}

func TestListForms(t *testing.T) {
	for n, heads := range map[int][2]string{0: {"78", "70 045b696e74"}, 7: {"7f", "77 045b696e74"}, 8: {"58 98", "56 045b696e74 98"}, 48: {"58 c830", "56 045b696e74 c830"}} {
		items := bytes.Repeat([]byte{0x91}, n)
		checkBoth(t, slices.Repeat([]any{int32(1)}, n), append(fromHex(heads[0]), items...))
		checkBoth(t, slices.Repeat([]int32{1}, n), append(fromHex(heads[1]), items...))
	}
}

func TestSlicesAreJavaArrays(t *testing.T) {
	checkBoth[any](t, []int16{1}, wire(typedList("[short", 1)))
	checkBoth[any](t, []int32{1}, wire(typedList("[int", 1)))
	checkBoth[any](t, []int64{1}, wire(typedList("[long", int64(1))))
	checkBoth[any](t, []float32{1.5}, wire(typedList("[float", 1.5)))
	checkBoth[any](t, []float64{1.5}, wire(typedList("[double", 1.5)))
	checkBoth[any](t, []bool{true}, wire(typedList("[boolean", true)))
	checkBoth[any](t, []string{"a"}, wire(typedList("[string", "a")))
	checkBoth[any](t, []time.Time{time.UnixMilli(1), {}}, wire(typedList("[date", hessiantest.Date(1), nil)))
	checkBoth[any](t, []*point{{1}, nil}, wire(typedList("[t.P", objectOf("t.P", "x", 1), nil)))
	checkDecode[any](t, wire(typedList("[[int", typedList("[int", 1), nil, typedList("[int"))), [][]int32{{1}, nil, {}})
	checkDecode[any](t, wire(typedList("[[[string", typedList("[[string", typedList("[string", "a")))), [][][]string{{{"a"}}})
	checkBoth(t, []int{1}, wire(typedList("[long", int64(1))))
	checkBoth(t, []point{{1}}, wire(typedList("[t.P", objectOf("t.P", "x", 1))))
	checkBoth(t, [][]byte{{1}}, wire(typedList("[[byte", []byte{1})))
	checkBoth(t, [2]int32{1, 2}, wire(typedList("[int", 1, 2)))
}

func TestSlicesInSlicesAndMapsAreLists(t *testing.T) {
	checkBoth(t, [][]string{{"r"}, nil}, wire(listOf(listOf("r"), nil)))
	checkBoth(t, [1][1]*point{{{1}}}, wire(listOf(listOf(objectOf("t.P", "x", 1)))))
	checkBoth(t, map[string]*[]int64{"k": {1}}, wire(mapOf("k", listOf(int64(1)))))
	checkEncode(t, map[string]any{"k": []string{"v"}}, wire(mapOf("k", listOf("v"))))
	checkEncode(t, []marshalFunc{func() (any, error) { return []bool{true}, nil }}, wire(listOf(listOf(true))))

	// A field has a declaration, however deep its object stands.
	checkEncode(t, [3]any{[]int32{1}, box[[]int32]{[]int32{2}}, []int32{3}},
		wire(listOf(listOf(1), objectOf("t.Box", "v", typedList("[int", 2)), listOf(3))))

	// What decoding gives for undeclared values goes back as it came.
	checkBoth[any](t, []any{map[any]any{"k": []int32{1}}, []int32{2}}, wire(listOf(mapOf("k", typedList("[int", 1)), typedList("[int", 2))))

	// The List is not a reference to the array.
	type both struct {
		Array []string
		Lists [][]string
	}
	s, list := []string{"a"}, listOf("a")
	checkBoth(t, both{s, [][]string{s, s}}, wire(objectOf("both", "array", typedList("[string", "a"), "lists", listOf(list, list))))
}

func TestAskingForArraysAndLists(t *testing.T) {
	checkBoth(t, map[string]java.Array[string]{"k": {"v"}}, wire(mapOf("k", typedList("[string", "v"))))
	checkBoth(t, java.Array[[]int32]{{1}}, wire(typedList("[[int", listOf(1))))
	checkBoth(t, []java.Array[any]{{true}}, wire(listOf(typedList("[object", true))))
	checkBoth(t, java.Array[cents]{{5}}, wire(typedList("[t.Cents", objectOf("t.Cents", "value", "5"))))
	checkBoth(t, java.Array[int8]{-1}, wire([]byte{255}))
	checkBoth(t, java.List[int64]{1}, wire(typedList("java.util.ArrayList", int64(1))))
	checkBoth(t, java.List[int8]{-1}, wire(typedList("java.util.ArrayList", -1)))
	checkBoth(t, java.Set[byte]{1}, wire(typedList("java.util.HashSet", 1)))
}

func TestSignedBytesAreBinary(t *testing.T) {
	checkBoth(t, []int8{-1, 2}, fromHex("22ff02"))
	checkBoth(t, [2]int8{-1, 2}, fromHex("22ff02"))
	checkBoth(t, [][]int8{{-1}}, wire(typedList("[[byte", []byte{255})))
	checkDecode(t, wire(typedList("[short", -1, 2)), []int8{-1, 2})
}

func TestFloatsKeepTheirDigits(t *testing.T) {
	checkBoth(t, float32(12.3), fromHex("5f0000300c"))
	checkBoth(t, map[string][]float32{"k": {12.3, 1e-20}}, wire(mapOf("k", listOf(12.3, 1e-20))))
	checkBoth(t, box[float32]{12.3}, wire(objectOf("t.Box", "v", 12.3)))
	checkBoth(t, []float32{12.3}, wire(typedList("[float", float64(float32(12.3)))))
	checkBoth(t, float32(7.038531e-26), wire(float64(float32(7.038531e-26))))
	forSeeds(t, 20000, func(g *hessiantest.Gen) error {
		f := math.Float32frombits(uint32(100+g.IntN(55))<<23 | uint32(1+g.IntN(1<<23-1)))
		return diffBytes(marshaled(t, f), wire(hessiantest.Model(f)))
	})
}

func TestOtherListsAreSlicesOfAny(t *testing.T) {
	for _, typ := range []string{"", "[object", "java.util.ArrayList", "t.NoSuchList", "[t.NoSuchClass", "[", "[[[[int"} {
		checkDecode[any](t, wire(typedList(typ, nil, nil)), []any{nil, nil})
	}
	checkDecode[any](t, wire(typedList("[string", "a", nil)), []string{"a", ""})
}

func TestTargetDecidesOverListType(t *testing.T) {
	checkDecode(t, wire(typedList("[int", 1, 2)), []int64{1, 2})
	checkDecode(t, wire(typedList("[int", 1, 2)), []any{int32(1), int32(2)})
	checkDecode(t, wire(typedList("java.util.HashSet", "a")), []string{"a"})
	checkDecode(t, wire(listOf(1, nil)), []*int32{new(int32(1)), nil})
	checkRefused[[1]int32](t, wire(listOf(1, 2)), "")
}

func TestNamedSlicesAndMaps(t *testing.T) {
	checkBoth[any](t, nameSet{"a"}, wire(typedList("t.NameSet", "a")))
	checkBoth[any](t, sortedMap{"a": 1}, wire(typedMap("t.SortedMap", "a", 1)))
	checkBoth(t, linkedList{1}, wire(typedList("t.LinkedList", 1)))
}

func TestListsAndMapsShareTheTypeTable(t *testing.T) {
	checkBoth(t, []any{[]int32{1}, sortedMap{}, []int32{2}, sortedMap{}}, slices.Concat(
		fromHex("7c 71"), wire("[int", 1), []byte("M"), wire("t.SortedMap"), fromHex("5a 71 90 92 4d 91 5a"),
	))
	checkDecode[any](t, slices.Concat(fromHex("7a 4d"), wire("[int"), fromHex("5a 71 90 92")), []any{map[any]any{}, []int32{2}})
}

func TestOpenLists(t *testing.T) {
	checkDecode[any](t, fromHex("57 91 5a"), []any{int32(1)})
	checkDecode(t, fromHex("57 5a"), []string{})
	checkDecode[any](t, wire(openList("[int", 1, 2)), []int32{1, 2})
	checkDecode(t, wire(openList("", 1, 2)), [2]int8{1, 2})
	checkDecode(t, wire(openList("", openList("", 1), openList("[int"), listOf(2))), [][]int{{1}, {}, {2}})
	checkRefused[[1]int8](t, wire(openList("", 1, 2)), "")

	// References to early items must survive the growth of the slice.
	long, want := openList(""), []*point(nil)
	for i := range 300 {
		long.Items, want = append(long.Items, objectOf("t.P", "x", i)), append(want, &point{int32(i)})
	}
	long.Items, want = append(long.Items, long.Items...), append(want, want...)
	checkShared(t, wire(listOf(long, long)), [][]*point{want, want})
}

func TestEmptyIsNotNil(t *testing.T) {
	type all struct {
		List  []string
		Any   []any
		Map   map[string]int
		Bytes []byte
	}
	checkBoth(t, all{}, wire(objectOf("all", "list", nil, "any", nil, "map", nil, "bytes", nil)))
	checkBoth(t, all{[]string{}, []any{}, map[string]int{}, []byte{}},
		wire(objectOf("all", "list", typedList("[string"), "any", listOf(), "map", mapOf(), "bytes", []byte{})))
}

func TestMaps(t *testing.T) {
	checkBoth(t, map[int32]string{1: "a"}, fromHex("48 91 0161 5a"))
	checkBoth(t, map[string]any{"a": nil}, fromHex("48 0161 4e 5a"))
	checkBoth[any](t, map[any]any{nil: int64(1)}, fromHex("48 4e e1 5a"))
	checkBoth(t, map[point]bool{{1}: true}, wire(mapOf(objectOf("t.P", "x", 1), true)))
	checkBoth(t, map[letter]float64{letterB: 1}, wire(mapOf(objectOf("t.E", "name", "B"), 1.0)))
	checkDecode[any](t, wire(typedMap("java.util.TreeMap", "a", 1, 2, "b")), map[any]any{"a": int32(1), int32(2): "b"})
	checkDecode(t, wire(mapOf("a", 1, "a", 2, nil, 3)), map[string]int{"a": 2, "": 3})
	checkDecode(t, wire(objectOf("t.P", "x", 1)), map[string]int{"x": 1})
	checkDecode(t, wire(objectOf("t.P", "x", 1)), map[any]any{"x": int32(1)})
}

func TestMapValuesStartFromZero(t *testing.T) {
	type pair struct {
		A, B int32
		L    []int32
	}
	data := wire(mapOf("a", mapOf("a", 1, "l", listOf(1)), "b", mapOf("b", 2, "l", listOf(2)), "c", nil))
	checkDecode(t, data, map[string]pair{"a": {A: 1, L: []int32{1}}, "b": {B: 2, L: []int32{2}}, "c": {}})
}

func TestUnhashableKeys(t *testing.T) {
	for key, want := range map[any]any{
		listOf(): &[]any{}, mapOf(): &map[any]any{}, typedList("[int"): &[]int32{}, typedList("t.NameSet"): &nameSet{},
		objectOf("t.Unknown"): &hessian.Object{Class: "t.Unknown"}, immutableList(): &[]any{}, new([]byte{1}): &[]byte{1},
	} {
		if b, ok := key.(*[]byte); ok {
			key = *b
		}
		// The second is a reference to its key, and the third a stand-in.
		var all []any
		must(t, hessian.Unmarshal(wire(listOf(mapOf(key, 1), mapOf(key, 1), immutableMap(listOf(key), listOf(1)))), &all))
		for _, m := range all {
			check(t, hessiantest.Diff(slices.Collect(maps.Keys(m.(map[any]any))), []any{want}))
		}
		checkRefused[map[box[any]]int](t, wire(mapOf(objectOf("t.Box", "v", key), 1)), "[(key)]")
		checkRefused[map[[1]any]int](t, wire(mapOf(listOf(key), 1)), "[(key)]")
	}
}

// Entries of scalars have a loop of their own, which leaves any other entry to the general one.
func TestMapsOfScalars(t *testing.T) {
	forSeeds(t, 200, func(g *hessiantest.Gen) error {
		names, counts := map[string]string{}, map[int64]int32{}
		var namePairs, countPairs []any
		for n := range g.IntN(80) {
			key, name := fmt.Sprint(hessiantest.Pick(g, "k", "k", "键"), n), hessiantest.Pick[any](g, "a name", "other", "", nil, g.Text())
			names[key], _ = name.(string)
			number, count := hessiantest.Pick[any](g, int32(n), int64(n)), hessiantest.Pick[any](g, g.Int32(), int32(n), nil)
			counts[int64(n)], _ = count.(int32)
			namePairs, countPairs = append(namePairs, key, name), append(countPairs, number, count)
		}
		return errors.Join(
			decodesTo(wire(mapOf(namePairs...)), &names, hessiantest.Diff), decodesTo(marshaled(t, names), &names, hessiantest.Diff),
			decodesTo(wire(mapOf(countPairs...)), &counts, hessiantest.Diff), decodesTo(marshaled(t, counts), &counts, hessiantest.Diff))
	})
}
