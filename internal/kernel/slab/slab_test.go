package slab

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

func newGroup(isArena bool) *Group {
	g := new(Group)
	g.Init(isArena)
	return g
}

// exerciser makes values, arrays and nested lists of T, each filled with values of its own.
type exerciser[T comparable] struct {
	*testing.T
	*rand.Rand
	group          *Group
	single, listed *Kind
	nests          bool
	valueOf        func(n int) T
	count          int
	made, want     [][]T
}

func (e *exerciser[T]) fill(p mem.Pointer) T {
	var zero T
	if *(*T)(p) != zero {
		e.Fatalf("a new element holds %v", *(*T)(p))
	}
	e.count++
	*(*T)(p) = e.valueOf(e.count)
	return *(*T)(p)
}

func (e *exerciser[T]) step(depth int) {
	n := 1 + e.IntN(1<<e.IntN(11-3*depth))
	var first mem.Pointer
	var want []T
	switch e.IntN(3) {
	case 0:
		first = e.group.Slab(e.single).New()
		want = append(want, e.fill(first))
	case 1:
		first = e.group.Slab(e.single).Array(n)
		for k := range n {
			want = append(want, e.fill(mem.Add(first, k*e.single.size)))
		}
	default:
		list := e.group.List(e.listed)
		for range n {
			element := list.Add()
			if e.nests && depth < 3 && e.IntN(n) == 0 {
				e.step(depth + 1)
			}
			want = append(want, e.fill(element))
		}
		first = list.End(n)
	}
	e.made, e.want = append(e.made, mem.Elements[T](first, len(want))), append(e.want, want)
}

func exercise[T comparable](t *testing.T, valueOf func(int) T) {
	typ := reflect.TypeFor[T]()
	for _, newKind := range []func(reflect.Type) *Kind{NewKind, NewUnsharedKind} {
		for _, isArena := range []bool{false, true} {
			e := exerciser[T]{T: t, Rand: rand.New(rand.NewPCG(1, 2)), group: newGroup(isArena), single: newKind(typ), listed: newKind(typ), valueOf: valueOf}
			e.nests = e.single != e.listed
			for round := range 40 {
				e.group.Start(round * 100)
				for range 10 {
					e.step(0)
				}
				if e.group.Finish(); round%10 == 0 {
					runtime.GC()
				}
				if !slices.EqualFunc(e.made, e.want, slices.Equal) {
					t.Fatalf("%v, arena %t: values have changed in round %d", typ, isArena, round)
				}
				if isArena {
					if e.group.reset(); e.single.sharing != never {
						e.made, e.want = nil, nil
					}
				}
			}
		}
	}
}

func TestElementsStartZeroAndNeverOverlap(t *testing.T) {
	type record struct {
		count int64
		name  string
		flag  bool
	}
	name := func(n int) string { return strings.Repeat("x", n%7+2) }
	exercise(t, func(n int) uint8 { return uint8(n | 1) })
	exercise(t, func(n int) float64 { return float64(n) })
	exercise(t, func(n int) [3]int32 { return [3]int32{2: int32(n)} })
	exercise(t, func(n int) [3]int64 { return [3]int64{2: int64(n)} })
	exercise(t, name)
	exercise(t, func(n int) *int { return &n })
	exercise(t, func(n int) any { return name(n) })
	exercise(t, func(n int) record { return record{int64(n), name(n), true} })
	exercise(t, func(n int) [100]string { return [100]string{99: name(n)} })
}

// SetFinalizer ends the process unless it gets the start of an allocation.
func TestWhatHoldsPointersIsAnAllocationOfItsOwn(t *testing.T) {
	type node struct{ left, right *node }
	g, single, listed := newGroup(false), NewKind(reflect.TypeFor[node]()), NewKind(reflect.TypeFor[node]())
	seen := map[mem.Pointer]bool{}
	for n := 1; n < 100; n++ {
		list := g.List(listed)
		for range n {
			list.Add()
		}
		for _, p := range []mem.Pointer{g.Slab(single).New(), g.Slab(single).Array(n), list.End(n)} {
			runtime.SetFinalizer((*node)(p), func(*node) {})
			if seen[p] {
				t.Fatal("an address was handed out twice")
			}
			seen[p] = true
		}
	}
}

func TestNumbersShareSmallBlocksOfOneCall(t *testing.T) {
	memtest.SkipIfChecked(t)
	g := newGroup(false)
	words := g.Slab(Words)
	const count = 10 * BlockSize / 8
	allocs := testing.AllocsPerRun(10, func() {
		g.Start(1 << 20)
		for range count {
			if words.New(); words.end > BlockSize {
				t.Fatalf("a block has %d bytes", words.end)
			}
		}
		g.Finish()
	})
	if allocs != 10 || words.base != nil {
		t.Errorf("%d numbers take %v allocations, and leave %p behind", count, allocs, words.base)
	}
	if words.Array(MaxShared/8 + 1); words.base != nil {
		t.Error("a long array went into a block")
	}
}

func TestListsNestBeyondTheKeptSlabs(t *testing.T) {
	for _, isArena := range []bool{false, true} {
		g, kind := newGroup(isArena), NewKind(reflect.TypeFor[mem.Pointer]())
		var nest func(depth int) mem.Pointer
		nest = func(depth int) mem.Pointer {
			list := g.List(kind)
			if element := list.Add(); depth > 1 {
				*(*mem.Pointer)(element) = nest(depth - 1)
			}
			return list.End(1)
		}
		depth := 0
		for p := nest(2 * maxInner); p != nil; p = *(*mem.Pointer)(p) {
			depth++
		}
		if kept := len(g.Slab(kind).inner); depth != 2*maxInner || kept != maxInner {
			t.Errorf("got %d levels and kept %d slabs", depth, kept)
		}
	}
}
