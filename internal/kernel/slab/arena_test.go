package slab

import (
	"reflect"
	"testing"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
)

var (
	testStrings = NewKind(reflect.TypeFor[string]())
	testMaps    = NewMapKind(reflect.TypeFor[map[int]int](), mapaccess.To(reflect.TypeFor[map[int]int]()))
)

func TestArenaReusesAfterResetUnlessAbandoned(t *testing.T) {
	var a Arena[Group]
	m := new(map[int]int)
	round := func(abandon bool) (value, object mem.Pointer) {
		g := a.Take(newGroup)
		value = g.Slab(testStrings).New()
		if g.MakeMap(testMaps, mem.Pointer(m), 1); len(*m) > 0 {
			t.Error("a new map has entries")
		}
		if (*m)[1] = 1; abandon {
			g.Abandon()
		}
		a.Put(g, g)
		a.Reset()
		return value, reflect.ValueOf(*m).UnsafePointer()
	}
	value, object := round(false)
	if v, o := round(true); v != value || o != object {
		t.Error("memory was not reused")
	}
	if v, o := round(false); v == value || o == object {
		t.Error("abandoned memory was reused")
	}
}

func TestArenaLeavesACallUnderWayAlone(t *testing.T) {
	var a Arena[Group]
	g := a.Take(newGroup)
	a.Put(g, g)
	outer := a.Take(newGroup)
	first := outer.Slab(testStrings).New()
	if a.Reset(); outer != g || a.Take(newGroup) == outer || outer.Slab(testStrings).New() == first {
		t.Error("a decoder that was in use was handed out or reset")
	}
}

// The large array comes one place later in each round, and each place would keep that size.
func TestArenaHoldsInProportionToOneRound(t *testing.T) {
	const large = 1 << 14
	g := newGroup(true)
	s, m := g.Slab(testStrings), new(map[int]int)
	for round := range 50 {
		for range round {
			s.Array(maxChunk / s.size)
			g.MakeMap(testMaps, mem.Pointer(m), 1)
		}
		s.Array(10 * large)
		g.MakeMap(testMaps, mem.Pointer(m), large)
		g.reset()
		for _, b := range []budget{s.chunks.budget, g.maps[testMaps.id].budget} {
			if b.held > 4*(b.peak+maxChunk) {
				t.Fatalf("round %d holds %d bytes for a peak of %d", round, b.held, b.peak)
			}
		}
		held := 0
		for _, chunk := range s.chunks.kept {
			held += chunk.end
		}
		if held != s.chunks.budget.held {
			t.Fatalf("the budget counts %d of %d bytes", s.chunks.budget.held, held)
		}
	}
}

func TestFitReplacesOnlyAMapOfRepeatedKeys(t *testing.T) {
	for keys, replaced := range map[int]bool{1: true, 500: true, 900: false} {
		m := new(map[int]int)
		newGroup(false).MakeMap(testMaps, mem.Pointer(m), 1000)
		for k := range 1000 {
			(*m)[k%keys] = k
		}
		before := *m
		testMaps.Fit(mem.Pointer(m), 1000)
		if !reflect.DeepEqual(before, *m) || (reflect.ValueOf(before).UnsafePointer() != reflect.ValueOf(*m).UnsafePointer()) != replaced {
			t.Errorf("%d keys: want the same entries, and replaced to be %t", keys, replaced)
		}
	}
}
