package hessian_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/goldentest"
)

// These cases are those of interop/java's GrammarCases.java.

func goldenScalars() []goldentest.Case {
	const minute = 60_000
	var dates []any
	for _, millis := range []int64{
		0, 1, -1, -minute, 1700000040000, 1700000040123,
		math.MaxInt32 * minute, (math.MaxInt32 + 1) * minute, math.MinInt32 * minute, (math.MinInt32 - 1) * minute,
	} {
		dates = append(dates, time.UnixMilli(millis))
	}
	return []goldentest.Case{
		{Name: "constants", Values: []any{nil, true, false}},
		{Name: "ints", Values: goldentest.Values[int32](0, -16, -17, 47, 48, -2048, -2049, 2047, 2048,
			-262144, -262145, 262143, 262144, math.MinInt32, math.MaxInt32)},
		{Name: "longs", Values: goldentest.Values[int64](0, -8, -9, 15, 16, -2048, -2049, 2047, 2048,
			-262144, -262145, 262143, 262144, -2147483648, -2147483649, 2147483647, 2147483648, math.MinInt64, math.MaxInt64)},
		{Name: "doubles", Values: goldentest.Values[float64](0, 1, -1, -128, -129, 127, 128, -32768, -32769, 32767, 32768,
			12.25, 0.001, 0.009, 0.009000000000000001, 2147483.647, 2147483.648, -2147483.648, -2147483.649, 1e10, math.Pi,
			math.SmallestNonzeroFloat64, math.MaxFloat64, math.Inf(1), math.Inf(-1))},
		{Name: "nan", Values: []any{math.NaN()}, Equal: func(got, _ any) bool { return math.IsNaN(got.(float64)) }},
		{Name: "dates", Values: dates},
	}
}

func goldenText() []goldentest.Case {
	const high, low = "\xed\xa0\xbd", "\xed\xb8\x80" // the halves of 😀
	cases := []goldentest.Case{
		{Name: "unicode", Values: []any{"\x00", "\u007f\u0080\u07ff\u0800\uffff", "中😀文", "\U0010ffff"}},
		{Name: "half-pairs", Values: []any{high + "x", "x" + low, low + high}},
		{Name: "chinese-chunks", Values: []any{strings.Repeat("中", 40000)}},
		{Name: "pair-chunks", Values: []any{strings.Repeat("😀", 20000)}},
		{Name: "pair-at-chunk-end", Values: []any{strings.Repeat("a", 32767) + "😀b"}},
	}
	for _, n := range []int{0, 1, 31, 32, 1023, 1024, 32768, 32769, 65536, 70000} {
		cases = append(cases, goldentest.Case{Name: fmt.Sprint("string-", n), Values: []any{strings.Repeat("a", n)}})
	}
	for _, n := range []int{0, 1, 15, 16, 1023, 1024, 4093, 4094, 8189, 8190, 70000} {
		// Java's chunks end where its buffer does.
		b := bytes.Repeat([]byte{0, 127, 254}, n)[:n]
		cases = append(cases, goldentest.Case{Name: fmt.Sprint("binary-", n), Values: []any{b}, Inexact: n > 8189})
	}
	return cases
}

func goldenCollections() []goldentest.Case {
	return []goldentest.Case{
		{Name: "lists", Values: []any{
			[]any{}, goldentest.Values[int32](1, 2, 3, 4, 5, 6, 7), goldentest.Values[int32](1, 2, 3, 4, 5, 6, 7, 8),
			[]any{nil, true, int32(1), int64(2), 2.5, "s", []byte{1}, time.UnixMilli(1), []any{"inner"}},
		}},
		{Name: "long-list", Values: []any{slices.Repeat([]any{"ab"}, 3000)}},
		{Name: "typed-lists", Values: []any{goldenLinkedList{"a"}, goldenLinkedList{"b"}, goldenHashSet{1, 2}}},
		{Name: "jdk-lists", Values: []any{[]any{"a", "b"}, []any{}}, Inexact: true},
		{Name: "arrays", Values: []any{
			[]int32{1, -300}, []int32{}, make([]int32, 8), []int64{1, 1 << 40}, []int16{1, -300}, []bool{true, false},
			[]float32{1.5, 0.1}, []float64{1.5, 0.1}, []string{"a", ""}, []time.Time{time.UnixMilli(1)},
		}},
		{Name: "nested-arrays", Values: []any{
			java.Array[java.Array[int32]]{{1}, {}, nil}, [][]byte{{1}, {}}, java.Array[java.Array[java.Array[string]]]{{{"a"}}},
		}},
		{Name: "nested-lists", Values: []any{[][]string{{"r"}}, map[string][]int64{"k": {1}}, []int8{-1, 2}}},
		{Name: "nested-fields", Inexact: true, Values: []any{goldenNested{
			Rows: [][]string{{"a"}}, Grid: [][]string{{"b"}}, Matrix: [][]int32{{1}}, Lists: map[string][]string{"k": {"c"}},
			Arrays: map[string]java.Array[int32]{"k": {2}}, Signed: []int8{-1, 2}, Generic: java.List[int64]{3},
		}}},
		{Name: "object-arrays", Values: []any{
			[]*goldenPoint{{X: 1, Y: 2}, nil}, goldenObjectArray{int32(1), "a"}, goldenIntegerArray{new(int32(1)), nil},
		}},
		{Name: "maps", Values: []any{map[string]int32{}, map[string]int32{"a": 1}}},
		{Name: "mixed-keys", Inexact: true, Values: []any{
			map[any]any{int32(1): "int", int64(2): "long", "list": []any{int32(1)}, true: nil, nil: 2.5},
		}},
		{Name: "enum-keys", Values: []any{map[goldenColor]string{"GREEN": "go"}}},
		{Name: "typed-maps", Values: []any{goldenTreeMap{"a": 1}, goldenTreeMap{"b": 2}, goldenLinkedHashMap{"c": 3}}},
	}
}

func goldenObjects() []goldentest.Case {
	var kinds []any
	for i := range int32(36) {
		kinds = append(kinds, goldenKind{fmt.Sprint("interop.Kind", i%18), i})
	}
	return []goldentest.Case{
		// Go writes a float32 by its decimal digits, as Java does a Float but not a float.
		{Name: "primitives", Inexact: true, Values: []any{goldenPrimitives{"中", 0.1, 0.1, 1 << 60, 1 << 30, -32768, -128, true}}},
		{Name: "wrappers", Values: []any{
			goldenWrappers{
				[]byte{}, time.UnixMilli(1700000040000), new(""), new(12.25), new(float32(0.1)),
				new(int64(-1)), new(int32(0)), new(int16(32767)), new(int8(127)), new(false),
			},
			goldenWrappers{},
		}},
		// Go writes its typed slices as arrays, with which Java fills the Lists.
		{Name: "containers", Inexact: true, Values: []any{
			goldenContainers{
				Names: []string{"a", "b"}, Points: []*goldenPoint{{X: 1, Y: 2}}, Numbers: goldenHashSet{3, 4},
				ByName: map[string]*goldenPoint{"p": {X: 5, Y: 6}}, Groups: map[int64][]string{7: {"c"}},
				Anything: []any{&goldenPoint{X: 8, Y: 9}},
			},
			goldenContainers{},
		}},
		{Name: "inheritance", Values: []any{goldenDog{goldenPet{"GREEN", goldenAnimal{"Rex"}}, 3}}, Inexact: true},
		{Name: "enums", Inexact: true, Values: []any{
			goldenColor("RED"), goldenColor("BLUE"), goldenColor("RED"), []goldenColor{"GREEN", "BLUE", "GREEN"},
		}},
		{Name: "many-classes", Values: kinds, NoEcho: true},
	}
}

func goldenReferences() []goldentest.Case {
	point, list, dict, array := &goldenPoint{X: 1, Y: 2}, []any{"shared"}, map[any]any{"k": "v"}, []int32{1}

	var many []any
	for range 60 {
		many = append(many, &goldenPoint{})
	}

	parent := &goldenNode{Name: "parent"}
	child := &goldenNode{Name: "child", Next: parent}
	parent.Next, parent.Children = parent, []*goldenNode{child, child}

	loop := []any{"first", nil}
	loop[1] = loop
	self := map[any]any{}
	self["self"] = self

	return []goldentest.Case{
		{Name: "shared", Values: []any{[]any{point, list, dict, array, &goldenPoint{X: 1, Y: 2}, point, list, dict, array}}},
		{Name: "shared-in-stream", Values: []any{point, &goldenPoint{X: 3, Y: 4}, point}},
		{Name: "late-reference", Values: []any{append(many, many[59])}},
		{Name: "cyclic-objects", Values: []any{parent}, Inexact: true},
		{Name: "cyclic-list", Values: []any{loop}},
		{Name: "cyclic-map", Values: []any{self}},
	}
}
