package loadorstore

import (
	"sync"
	"sync/atomic"
)

type set[T comparable] map[T]bool

func newSet[T comparable]() set[T] { return set[T]{} }
func emptyEntry() *entry           { return &entry{} }

var standard entry

func defaultEntry() *entry { return &standard }

func forms(key string) {
	var mu sync.Mutex
	m.LoadOrStore(key, &mu)              // want `allocated even`
	m.LoadOrStore(key, &atomic.Int64{})  // want `allocated even`
	m.LoadOrStore(key, newSet[string]()) // want `allocated even`
	m.LoadOrStore(key, emptyEntry())     // want `allocated even`
	m.LoadOrStore(key, defaultEntry())
	m.LoadOrStore(key, &standard)
}

func init() { m.LoadOrStore("default", newEntry()) }

func once(o *sync.Once) { o.Do(func() { m.LoadOrStore("default", newEntry()) }) }

func afterMiss(key string, near map[string]any) any {
	v, ok := other.Load(key)
	if !ok {
		v, _ = m.LoadOrStore(key, newEntry())
	}
	if _, ok := near[key]; !ok {
		near[key], _ = m.LoadOrStore(key, newEntry())
	}
	return v
}

func afterHit(key string, near map[string]any) any {
	if v, ok := near[key]; ok {
		return v
	}
	v, _ := m.LoadOrStore(key, newEntry())
	return v
}

func otherQuestion(key string, allowed map[string]bool, user string) {
	if _, ok := allowed[user]; !ok {
		return
	}
	m.LoadOrStore(key, newEntry()) // want `allocated even`
}
