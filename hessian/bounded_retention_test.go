package hessian_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/memtest"
)

const listLength = 1500

// checkRetention decodes input, keeps the part that pick chooses from the start,
// middle or end, and measures what is freed when that part is dropped.
func checkRetention[T any](t *testing.T, name string, limit int64, input []byte, pick func(v T, i int) any) {
	t.Helper()
	memtest.CheckRetention(t, name, limit, listLength, func(i int) any {
		var v T
		must(t, hessian.Unmarshal(input, &v))
		return pick(v, i)
	})
}

func TestKeptStringsHoldLittle(t *testing.T) {
	input := marshaled(t, accounts(listLength))
	for name, pick := range map[string]func(all []*account, i int) any{
		"string":  func(all []*account, i int) any { return all[i].Name },
		"bytes":   func(all []*account, i int) any { return all[i].Token },
		"map key": func(all []*account, i int) any { return slices.Collect(maps.Keys(all[i].Labels))[0] },
	} {
		checkRetention(t, name, memtest.StringLimit, input, pick)
	}
}

func TestKeptRecordsHoldLittle(t *testing.T) {
	all := accounts(listLength)
	input := marshaled(t, all)
	checkRetention(t, "pointers", memtest.RecordLimit, input, func(all []*account, i int) any { return all[i] })
	checkRetention(t, "values", memtest.RecordLimit, input, func(all []account, i int) any { return all[i] })
	checkRetention(t, "inner list", memtest.RecordLimit, input, func(all []*account, i int) any { return all[i].Tags })
	checkRetention(t, "boxed string", memtest.RecordLimit, input, func(all []*account, i int) any { return all[i].Extra })
	checkRetention(t, "registered", memtest.RecordLimit, input, func(all any, i int) any { return all.([]*account)[i] })
	checkRetention(t, "maps", memtest.RecordLimit, input, func(all []map[string]any, i int) any { return all[i] })
	checkRetention(t, "objects", memtest.RecordLimit, input, func(all []*hessian.Object, i int) any { return all[i] })

	byID, fields, lists := map[int]*account{}, map[string]*account{}, []any(nil)
	for i, a := range all {
		byID[i], fields[strconv.Itoa(i)], lists = a, a, append(lists, []any{a.Name, []any{a.Token, a.ID}})
	}
	checkRetention(t, "map", memtest.RecordLimit, marshaled(t, byID), func(m map[int]*account, i int) any { return m[i] })
	checkRetention(t, "rest", memtest.RecordLimit, marshaled(t, fields), func(o hessian.Object, i int) any { return o.Fields[strconv.Itoa(i)] })
	checkRetention(t, "lists in a list", memtest.RecordLimit, marshaled(t, lists), func(v any, i int) any { return v.([]any)[i] })
}

// In a recursive type a record may share a chunk with its ancestors, which reach everything.
func TestKeptSubtreesHoldLittle(t *testing.T) {
	const fan = 50
	wide, flat, byID := new(node), new(node), map[int32]*node{}
	for i := range listLength {
		if i%fan == 0 {
			wide.Kids = append(wide.Kids, new(node))
		}
		small := &node{Kids: []*node{{Name: "leaf " + strconv.Itoa(i)}, {Next: new(node)}}, Any: new(node)}
		wide.Kids[i/fan].Kids, flat.Kids, byID[int32(i)] = append(wide.Kids[i/fan].Kids, small), append(flat.Kids, small), small
	}
	checkRetention(t, "two levels of lists", memtest.RecordLimit, marshaled(t, wide), func(n *node, i int) any { return n.Kids[i/fan].Kids[i%fan] })
	checkRetention(t, "list below a field", memtest.RecordLimit, marshaled(t, &node{Next: flat}), func(n *node, i int) any { return n.Next.Kids[i] })
	checkRetention(t, "list below an any", memtest.RecordLimit, marshaled(t, &node{Any: []any{flat}}),
		func(n *node, i int) any { return n.Any.([]any)[0].(*node).Kids[i] })
	checkRetention(t, "map below an any", memtest.RecordLimit, marshaled(t, &node{Any: byID}),
		func(n *node, i int) any { return n.Any.(map[any]any)[int32(i)] })
}

// A value may move when it is finished, which must not leave a reference behind.
func TestSharingSurvivesLongLists(t *testing.T) {
	root := &node{Name: "root"}
	for i := range 3 * listLength {
		root.Kids = append(root.Kids, &node{Name: strconv.Itoa(i), Any: &node{}})
	}
	early, late := &node{Kids: slices.Clone(root.Kids)}, &node{Kids: []*node{root}}
	root.Kids[0].Next, root.Kids[listLength].Next = early, late
	v := []any{[]any{late}, early, root, []any{root.Kids}}
	checkShared(t, marshaled(t, v), v)
}

func TestWarmCallsHoldLittle(t *testing.T) {
	all := accounts(3)
	for range 40 {
		all = append(all, &account{Home: new(point)})
	}
	input := marshaled(t, all)
	memtest.Warm(func() { must(t, hessian.Unmarshal(input, new([]*account))) })
	checkRetention(t, "string and bytes", memtest.StringLimit, input, func(all []*account, _ int) any { return []any{all[0].Name, all[0].Token} })
}
