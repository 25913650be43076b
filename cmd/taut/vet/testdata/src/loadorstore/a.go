package loadorstore

import "sync"

type entry struct{ n int }

func newEntry() *entry { return &entry{} }

var m, other sync.Map

func wasteful(key string) {
	m.LoadOrStore(key, &entry{})          // want `allocated even when the key is there`
	m.LoadOrStore(key, new(sync.Mutex))   // want `allocated even`
	m.LoadOrStore(key, make(chan int))    // want `allocated even`
	m.LoadOrStore(key, map[string]bool{}) // want `allocated even`
	other.Load(key)
	fresh := newEntry()
	m.LoadOrStore(key, fresh) // want `allocated even`
}

func free(keys []string, given *entry) {
	shared := newEntry()
	for _, key := range keys {
		m.LoadOrStore(key, shared)
		m.LoadOrStore(key, given)
		m.LoadOrStore(key, struct{}{})
		m.LoadOrStore(key, entry{1})
		m.LoadOrStore(key, true)
	}
}

func register(key string) {
	if _, twice := m.LoadOrStore(key, newEntry()); twice {
		panic(key)
	}
}

func fast(key string) any {
	if v, ok := m.Load(key); ok {
		return v
	}
	m.LoadOrStore(key, newEntry())
	return slow(key)
}

func slow(key string) any {
	v, _ := m.LoadOrStore(key, newEntry())
	return v
}
