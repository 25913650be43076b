package slab

import (
	"reflect"
	"testing"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/memtest"
)

type node struct {
	_  *node // so that the collector scans it
	id int
}

// message makes calls that take values of three kinds, the last of which is bytes.
type message struct {
	group   Group
	bundles Bundles
	kinds   [3]*Kind
}

func newMessage(t *testing.T) *message {
	if mem.WordSize != 8 {
		t.Skip("a 32-bit machine has no bundles")
	}
	return &message{kinds: [...]*Kind{
		NewKind(reflect.TypeFor[node](), false), NewKind(reflect.TypeFor[string](), false), NewKind(reflect.TypeFor[byte](), false),
	}}
}

func (m *message) call(nodes, strings, bytes int) (first [3]mem.Pointer) {
	m.group.Start(1000)
	m.group.Bundle(&m.bundles, 1000)
	for k, n := range [...]int{nodes, strings, bytes} {
		if n > 0 {
			first[k] = m.group.Slab(m.kinds[k]).Array(n)
		}
	}
	m.group.Finish()
	return first
}

func (m *message) class() *bundleClass { return &m.bundles.bySize[10] }

func TestABundleServesAllKindsButBytes(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	m := newMessage(t)
	for range surveyCalls {
		m.call(2, 3, 4)
	}
	if allocs := testing.AllocsPerRun(1000, func() { m.call(2, 3, 4) }); allocs != 2 {
		t.Errorf("a call allocates %v times, want one bundle and the bytes", allocs)
	}
}

func TestBundledValuesAreZeroAndApart(t *testing.T) {
	m := newMessage(t)
	var kept [][]node
	for id := range 10 * surveyCalls {
		n := 1 + id%5
		first := m.call(n, 2, 0)
		nodes, texts := mem.Elements[node](first[0], n), mem.Elements[string](first[1], 2)
		for k := range nodes {
			if nodes[k] != (node{}) || texts[k%2] != "" {
				t.Fatalf("call %d got %v and %q", id, nodes, texts)
			}
			nodes[k].id = id
		}
		texts[0], texts[1], kept = "a", "b", append(kept, nodes)
	}
	for id, nodes := range kept {
		if nodes[0] != (node{id: id}) || nodes[len(nodes)-1] != (node{id: id}) {
			t.Fatalf("call %d now has %v", id, nodes)
		}
	}
}

func TestBundlesFollowTheTrafficWithinALimit(t *testing.T) {
	m := newMessage(t)
	phase := func(nodes, strings int) *bundle {
		for range 3 * surveyCalls * surveyPeriod {
			m.call(nodes, strings, 0)
		}
		return m.class().current.Load()
	}
	if b := phase(1, 0); b.parts != nil {
		t.Errorf("one kind has the bundle %v", b.kind.typ)
	}
	for n := 1; n <= maxBundles; n++ {
		// A change may take two layouts, since a survey can span it.
		if b := phase(10*n, 1); n <= maxBundles/2 && (len(b.parts) != 2 || b.parts[0].bytes < 10*n*m.kinds[0].size) {
			t.Fatalf("%d nodes have the parts %v", 10*n, b.parts)
		}
	}
	if b := phase(1, 100); b.parts != nil {
		t.Errorf("past the limit, a poor bundle is kept or a new one made: %v", b.kind.typ)
	}
}
