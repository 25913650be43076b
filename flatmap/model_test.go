package flatmap

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// model applies each step to a Map and to a built-in map.
type model[V comparable] struct {
	t     *testing.T
	got   *Map[V]
	want  map[string]V
	value func(n int) V
	// walks are the iterations that are under way.
	walks []*walk[V]
}

type walk[V any] struct {
	next func() (string, V, bool)
	// due has the entries that were there at the start, and have not been deleted or
	// produced since. seen has those that were produced, and not deleted since.
	due, seen map[string]bool
}

func newModel[V comparable](t *testing.T, hint int, collide bool, value func(int) V) *model[V] {
	m := &model[V]{t: t, got: New[V](hint), want: map[string]V{}, value: value}
	if collide {
		m.got.store.spread = 0
	}
	return m
}

// keyFor gives keys of every length to past the long ones, which differ in few places.
func keyFor(n int) string {
	digits := strconv.Itoa(n)
	switch pad := strings.Repeat("k", n/4%140); {
	case n == 0:
		return ""
	case n%997 == 0:
		return digits + strings.Repeat("\x00", 150_000)
	case n%4 == 1:
		return digits + pad
	case n%4 == 2:
		return pad[:len(pad)/2] + "\xff" + digits + pad[len(pad)/2:]
	case n%4 == 3:
		return pad + digits
	}
	return digits
}

// step does the operation op, from 0 to 255, with the nth key.
func (m *model[V]) step(op byte, n, deletes int) {
	switch key := keyFor(n); {
	case int(op) < deletes:
		m.got.Delete(key)
		delete(m.want, key)
		for _, w := range m.walks {
			delete(w.due, key)
			delete(w.seen, key)
		}
	case op < 180:
		m.got.Set(key, m.value(n+len(m.want)))
		m.want[key] = m.value(n + len(m.want))
	case op < 220:
		want, wantOK := m.want[key]
		if got, ok := m.got.Get(key); got != want || ok != wantOK {
			m.t.Fatalf("Get(%.50q) = %v, %t, want %v, %t", key, got, ok, want, wantOK)
		}
	case len(m.walks) < 2 && op == 255:
		m.startWalk()
	case len(m.walks) > 0:
		m.advance(n % len(m.walks))
	}
	if m.got.Len() != len(m.want) {
		m.t.Fatalf("Len = %d, want %d", m.got.Len(), len(m.want))
	}
}

func (m *model[V]) startWalk() {
	w := &walk[V]{due: map[string]bool{}, seen: map[string]bool{}}
	w.next, _ = iter.Pull2(m.got.All()) // finish runs it to its end
	for key := range m.want {
		w.due[key] = true
	}
	m.walks = append(m.walks, w)
	m.advance(len(m.walks) - 1)
}

func (m *model[V]) advance(i int) {
	w := m.walks[i]
	key, got, more := w.next()
	if !more {
		if len(w.due) > 0 {
			m.t.Fatalf("an iteration missed %d entries", len(w.due))
		}
		m.walks = append(m.walks[:i], m.walks[i+1:]...)
		return
	}
	if want, ok := m.want[key]; !ok || got != want || w.seen[key] {
		m.t.Fatalf("an iteration gave %.50q: %v, again: %t; want %v, %t", key, got, w.seen[key], want, ok)
	}
	w.seen[key] = true
	delete(w.due, key)
}

func (m *model[V]) clear() {
	m.got.Clear()
	clear(m.want)
	for _, w := range m.walks {
		clear(w.due)
		clear(w.seen)
	}
}

func (m *model[V]) finish() {
	for len(m.walks) > 0 {
		m.advance(0)
	}
	if !maps.Equal(maps.Collect(m.got.All()), m.want) {
		m.t.Fatal("All differs from the built-in map")
	}
	for key, want := range m.want {
		if got, ok := m.got.GetBytes([]byte(key)); !ok || got != want {
			m.t.Fatalf("GetBytes(%.50q) = %v, %t, want %v", key, got, ok, want)
		}
	}
}

// run grows the map, churns it, drains it, and clears it.
func (m *model[V]) run(seed uint64, keys int) {
	r := rand.New(rand.NewPCG(seed, 0))
	for _, deletes := range []int{10, 90, 175, 20} {
		for range 3 * keys {
			m.step(byte(r.Uint32()), r.IntN(keys), deletes)
		}
		if deletes == 20 {
			m.clear()
			m.step(100, 1, 0)
		}
		if r.IntN(2) == 0 {
			m.finish()
		}
	}
	m.finish()
}

type odd struct {
	A byte
	B [3]int16
	C float64
}

func TestAgainstTheBuiltInMap(t *testing.T) {
	sizes := []int{3, 30, 300, 3000, 60000}
	if testing.Short() {
		sizes = sizes[:4]
	}
	for seed, keys := range sizes {
		t.Run(fmt.Sprint(keys, " keys"), func(t *testing.T) {
			seed := uint64(seed)
			newModel(t, 0, false, func(n int) int { return n }).run(seed, keys)
			keys = min(keys, 3000)
			newModel(t, keys, false, func(n int) odd { return odd{byte(n), [3]int16{2: int16(n)}, float64(n)} }).run(seed, keys)
			newModel(t, 0, false, func(int) struct{} { return struct{}{} }).run(seed, keys)
			newModel(t, 0, false, strconv.Itoa).run(seed, keys)
			newModel(t, 0, true, func(n int) byte { return byte(n) }).run(seed, min(keys, 600))
		})
	}
}

func FuzzMap(f *testing.F) {
	f.Add([]byte("\x64\x00\x01\x64\x00\x02\xff\x00\x00\x00\x00\x01\xc8\x00\x02"), false)
	f.Add([]byte("\x64\x03\xe5\xb3\x00\x01\xff\x00\x00\x01\x00\x01\xfe\x00\x00"), true)
	f.Fuzz(func(t *testing.T, steps []byte, collide bool) {
		m := newModel(t, 0, collide, func(n int) int { return n })
		for steps = steps[:min(len(steps), 900)]; len(steps) >= 3; steps = steps[3:] {
			op, n := steps[0], int(steps[1])<<8|int(steps[2])
			if op == 254 {
				m.clear()
			}
			for i := range 1 + int(op%2)*30 { // a run, to make the map grow and compact
				m.step(op, n+i, 90)
			}
		}
		m.finish()
	})
}
