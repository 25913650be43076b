package hessian_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/gentest"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/seeds"
)

// checkOwnership takes a deep copy of the result for the reference's.
func checkOwnership(g *hessiantest.Gen, data []byte, typ reflect.Type) error {
	unmarshal := decoders[hessiantest.Pick(g, "Unmarshal", "Unmarshal", "Decoder")]
	decode := func() any {
		v := reflect.New(typ).Interface()
		_ = unmarshal(data, v) // which leaves v zero after an error
		return v
	}
	err := memtest.Decoding{Decode: decode, Reference: func() any { return memtest.Clone(decode()) }}.Check(g.Rand)
	return prefixed(fmt.Sprintf("%.300x into %.600v:", data, typ), err)
}

// randomInput returns a random type, and an input that suits it.
func randomInput(g *hessiantest.Gen) ([]byte, reflect.Type) {
	if g.OneIn(3) {
		return g.Write(listOf(g.Graph(3), g.Graph(3))), reflect.TypeFor[any]()
	}
	typ := reflect.ArrayOf(3, g.Type(3))
	v := g.Value(typ)
	if data, err := hessian.Marshal(v); err == nil && g.OneIn(2) { // with references
		return data, typ
	}
	return g.Write(hessiantest.Model(v)), typ
}

// coveredInput returns a type that has generated code, and an input that most often suits it.
func coveredInput(g *hessiantest.Gen) ([]byte, reflect.Type) {
	onUnmarshal = decodeHook
	all := reflect.TypeFor[covered]()
	typ := hessiantest.Pick(g, all.Field(g.IntN(all.NumField())).Type, reflect.TypeFor[everything](), reflect.TypeFor[node]())
	return gentest.Input(g, typ), typ
}

func TestRandomResultsOwnTheirMemory(t *testing.T) {
	forSeeds(t, 72, func(g *hessiantest.Gen) error {
		data, typ := randomInput(g)
		return checkOwnership(g, data, typ)
	})
}

func TestCoveredResultsOwnTheirMemory(t *testing.T) {
	forSeeds(t, 36, func(g *hessiantest.Gen) error {
		data, typ := coveredInput(g)
		return checkOwnership(g, data, typ)
	})
}

func TestLongListsOwnTheirMemory(t *testing.T) {
	g, data := hessiantest.NewGen(0), marshaled(t, accounts(seeds.Scaled(60)))
	for _, v := range []any{[]account{}, []*account{}, []map[string]any{}, []*hessian.Object{}} {
		check(t, checkOwnership(g, data, reflect.TypeOf(v)))
	}
}

// A struct that is held by value lies within its holder, so a pointer to the same object needs a copy.
func TestReferencesToInnerValuesOwnTheirMemory(t *testing.T) {
	type holder struct {
		Before  string
		Value   node
		Values  []node
		Array   [2]string
		Pointer []*node
		Slice   []string
	}
	a, b, c, texts := objectOf("t.Node", "name", "a"), objectOf("t.Node", "name", "b"), objectOf("t.Node", "name", "c"), listOf("a", "b")
	data := wire(objectOf("t.H", "value", a, "values", listOf(b, c), "array", texts, "pointer", listOf(a, b, c), "slice", texts))
	must(t, hessian.Unmarshal(data, new(holder)))
	must(t, checkOwnership(hessiantest.NewGen(0), data, reflect.TypeFor[holder]()))
}

func TestProgramsThatNeedOwnMemory(t *testing.T) {
	memtest.Tree[node]{
		Make: func(n memtest.Node[node]) *node { return &node{Name: n.Name, Next: n.Left, Any: n.Right, Kids: n.List} },
		Open: func(n *node) memtest.Node[node] {
			right, _ := n.Any.(*node)
			return memtest.Node[node]{Name: n.Name, Left: n.Next, Right: right, List: n.Kids}
		},
		Rename:  func(n *node, name string) { n.Name = name },
		Decoder: memtest.Decoder[node](hessian.Marshal, hessian.Unmarshal),
	}.Run(t)
}

func TestRepeatedKeysMakeSmallMaps(t *testing.T) {
	decodeInto := func(v any, encode func(keys []string) []byte) {
		memtest.CheckRepeatedKey(t, fmt.Sprintf("%T", v), func(keys []string) any {
			v := reflect.New(reflect.TypeOf(v).Elem()).Interface()
			must(t, hessian.Unmarshal(encode(keys), v))
			return v
		})
	}
	entries := func(keys []string) []byte { return []byte("H\x04" + strings.Join(keys, "\x01v\x04") + "\x01vZ") }
	for _, v := range []any{new(any), new(map[string]string), new(hessian.Object)} {
		decodeInto(v, entries)
	}
	// A class may repeat the name of a field.
	for _, v := range []any{new(any), new(hessian.Object)} {
		decodeInto(v, func(keys []string) []byte {
			keys = keys[:min(len(keys), 5000)]
			return wire(&hessiantest.Object{Class: "t.Repeats", Names: keys, Values: make([]any, len(keys))})
		})
	}
}

func TestValuesOfAStreamKeepLittle(t *testing.T) {
	for _, typ := range []reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[[]string]()} {
		memtest.CheckStream(t, typ.String(), func(n int) func() any {
			d := hessian.NewDecoder(bytes.NewReader(bytes.Repeat(fromHex("79 01 61"), n)))
			return func() any {
				v := reflect.New(typ).Interface()
				must(t, d.Decode(v))
				return v
			}
		})
	}
}

func TestKeptBoxesHoldLittle(t *testing.T) {
	const n = 500
	longest := strings.Repeat("x", memtest.Short)
	for name, c := range map[string]struct {
		elements []any
		limit    int64
	}{
		"short strings":        {[]any{"a"}, memtest.BoxLimit},
		"the longest to share": {[]any{longest}, memtest.BoxLimit},
		"among other text":     {[]any{"a", []byte(longest), []byte(longest), []byte(longest), []byte(longest)}, memtest.BoxLimit},
		"among long strings":   {[]any{"a", longText(750)}, memtest.BoxLimit},
		"numbers":              {[]any{int64(1 << 40), "a"}, memtest.BlockLimit},
		"bytes":                {[]any{[]byte(longest)}, memtest.BlockLimit},
		"times":                {[]any{time.UnixMilli(1)}, 0},
	} {
		data := marshaled(t, slices.Repeat(c.elements, n))
		memtest.CheckRetention(t, name, c.limit, func() any {
			var list []any
			must(t, hessian.Unmarshal(data, &list))
			return list[len(list)/2]
		})
	}
}

// A decoder may size a list of no declared length by the last one in its place.
func TestShortListAfterLongOnesHoldsLittle(t *testing.T) {
	var records []any
	for _, n := range append(slices.Repeat([]int{2000}, 20), 1) {
		records = append(records, objectOf("t.Account", "tags", openList("", repeated("a", n).Items...)))
	}
	data := wire(listOf(records...))
	memtest.CheckRetention(t, "the last list", memtest.BlockLimit, func() any {
		var all []account
		must(t, hessian.Unmarshal(data, &all))
		return all[20].Tags
	})
}

func TestSharingSurvivesLongLists(t *testing.T) {
	const n = 1500
	root := &node{Name: "root"}
	for i := range 3 * n {
		root.Kids = append(root.Kids, &node{Name: strconv.Itoa(i), Any: &node{}})
	}
	early, late := &node{Kids: slices.Clone(root.Kids)}, &node{Kids: []*node{root}}
	root.Kids[0].Next, root.Kids[n].Next = early, late
	v := []any{[]any{late}, early, root, []any{root.Kids}}
	checkShared(t, marshaled(t, v), v)
}
