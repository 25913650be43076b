package plancache

import (
	"reflect"
	"sync"
	"testing"
)

// values returns one value each of n types.
func values(n int) []any {
	all := make([]any, n)
	for i := range all {
		all[i] = reflect.New(reflect.ArrayOf(i, reflect.TypeFor[byte]())).Interface()
	}
	return all
}

func itself(t reflect.Type) reflect.Type { return t }

func TestPlansKeepTheirAddressAsTheTableGrows(t *testing.T) {
	var cache Cache[reflect.Type]
	all := values(1000) // enough for several to want the same slot
	var plans []*reflect.Type
	for _, v := range all {
		plans = append(plans, cache.Get(v, itself))
	}
	for i, v := range all {
		if plan := cache.Get(v, nil); plan != plans[i] || *plan != reflect.TypeOf(v) {
			t.Fatalf("the plan for %T is %v at %p, and was at %p", v, *plan, plan, plans[i])
		}
	}
	if slots := len(*cache.table.Load()); slots < 4*len(all) {
		t.Errorf("%d plans are in %d slots", len(all), slots)
	}
}

func TestEachTypeIsCompiledOnceAndAlone(t *testing.T) {
	var cache Cache[reflect.Type]
	var compiling sync.Mutex
	all, compiled := values(300), 0
	compile := func(typ reflect.Type) reflect.Type {
		if !compiling.TryLock() {
			t.Error("two types are compiled at once")
			return typ
		}
		defer compiling.Unlock()
		compiled++
		return typ
	}
	var group sync.WaitGroup
	for worker := range 8 {
		group.Go(func() {
			for i := range all {
				v := all[(i+worker/2*50)%len(all)]
				if plan := *cache.Get(v, compile); plan != reflect.TypeOf(v) {
					t.Errorf("the plan for %T is %v", v, plan)
				}
			}
		})
	}
	if group.Wait(); compiled != len(all) {
		t.Errorf("%d types were compiled %d times", len(all), compiled)
	}
}

func TestKnownPlansAreReadDuringACompilation(t *testing.T) {
	var cache Cache[reflect.Type]
	known := values(100)
	for _, v := range known {
		cache.Get(v, itself)
	}
	cache.Get("new", func(typ reflect.Type) reflect.Type {
		for _, v := range known {
			cache.Get(v, nil) // would wait for ever if it took the lock
		}
		return typ
	})
}

func TestPanicInCompileLeavesNoTrace(t *testing.T) {
	var cache Cache[reflect.Type]
	func() {
		defer func() { _ = recover() }()
		cache.Get(0, func(reflect.Type) reflect.Type { panic("no plan") })
	}()
	if plan := *cache.Get(0, itself); plan != reflect.TypeFor[int]() {
		t.Errorf("the plan for int is %v", plan)
	}
}

func TestHitAllocatesNothing(t *testing.T) {
	var cache Cache[reflect.Type]
	v := any(new(int))
	if n := testing.AllocsPerRun(10, func() { cache.Get(v, itself) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
