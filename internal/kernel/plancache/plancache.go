// Package plancache maps types to their compiled plans, and is read without a lock.
package plancache

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mem"
)

// Cache holds one plan for each dynamic type. The zero Cache is empty.
type Cache[Plan any] struct {
	table atomic.Pointer[table[Plan]]
	mu    sync.Mutex
	count int
}

// table is open-addressed, a power of two in size and at most a quarter full.
// A slot is written once.
type table[Plan any] []atomic.Pointer[entry[Plan]]

type entry[Plan any] struct {
	typ  mem.Type
	plan Plan
}

// home returns the first slot to try for typ, before it is masked.
func home(typ mem.Type) int { return int(uint64(uintptr(typ)) * 0x9E3779B97F4A7C15 >> 40) }

// Get returns the plan for the dynamic type of v, which must not be nil. On the
// first use of a type it calls compile; no two such calls run at once.
func (c *Cache[Plan]) Get(v any, compile func(reflect.Type) Plan) *Plan {
	typ, _ := mem.Unpack(v)
	if plan := c.Quick(typ); plan != nil {
		return plan
	}
	if plan := c.find(typ); plan != nil {
		return plan
	}
	return c.add(v, compile)
}

// Quick is the part of [Cache.Get] that inlines, for a call that is over in a few
// nanoseconds. It finds most plans that have been compiled, and otherwise returns nil.
func (c *Cache[Plan]) Quick(typ mem.Type) *Plan {
	if t := c.table.Load(); t != nil {
		if e := mem.Index(*t, home(typ)&(len(*t)-1)).Load(); e != nil && e.typ == typ {
			return &e.plan
		}
	}
	return nil
}

func (c *Cache[Plan]) find(typ mem.Type) *Plan {
	t := c.table.Load()
	for i := home(typ); t != nil; i++ {
		e := (*t)[i&(len(*t)-1)].Load()
		if e == nil {
			break
		}
		if e.typ == typ {
			return &e.plan
		}
	}
	return nil
}

func (c *Cache[Plan]) add(v any, compile func(reflect.Type) Plan) *Plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	typ, _ := mem.Unpack(v)
	if plan := c.find(typ); plan != nil {
		return plan
	}
	e := &entry[Plan]{typ, compile(reflect.TypeOf(v))}
	c.count++
	t := c.table.Load()
	if t == nil || 4*c.count > len(*t) {
		t = t.grown()
	}
	t.insert(e)
	c.table.Store(t)
	return &e.plan
}

func (t *table[Plan]) grown() *table[Plan] {
	var old table[Plan]
	if t != nil {
		old = *t
	}
	larger := make(table[Plan], max(64, 2*len(old)))
	for i := range old {
		if e := old[i].Load(); e != nil {
			larger.insert(e)
		}
	}
	return &larger
}

func (t *table[Plan]) insert(e *entry[Plan]) {
	i := home(e.typ)
	for !(*t)[i&(len(*t)-1)].CompareAndSwap(nil, e) {
		i++
	}
}
