package flatmap

import (
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/taut/taut/internal/testkit/memtest"
)

func filled(n int) *Map[int] {
	m := New[int](0)
	for i := range n {
		m.Set("key"+strconv.Itoa(i), i)
	}
	return m
}

func TestEmptyMapsOfEveryKind(t *testing.T) {
	for _, m := range []*Map[int]{nil, new(Map[int]), New[int](-1), New[int](math.MaxInt)} {
		m.Delete("some key")
		m.Clear()
		if _, ok := m.Get("some key"); ok || m.Len() != 0 || len(maps.Collect(m.All())) != 0 {
			t.Errorf("%v is not empty", m)
		}
		if m != nil {
			m.Set("some key", 1)
			if got, _ := m.Get("some key"); got != 1 {
				t.Errorf("got %d, want 1", got)
			}
		}
	}
}

// Under a collision only the comparison tells keys apart.
func TestEveryByteOfAKeyCounts(t *testing.T) {
	for n := 1; n < 140; n++ {
		colliding, hasher, key := New[int](0), newHasher(), strings.Repeat("a", n)
		colliding.store.spread = 0
		colliding.Set(key, 1)
		for i := range n {
			other := key[:i] + "b" + key[i+1:]
			_, found := colliding.Get(other)
			_, foundPrefix := colliding.Get(key[:i])
			if found || foundPrefix || hasher.hash(other) == hasher.hash(key) || hasher.hash(key[:i]) == hasher.hash(key) {
				t.Fatalf("byte %d of %d is ignored", i, n)
			}
		}
	}
}

func TestTablesStaySmallAndKeysStayHome(t *testing.T) {
	m := filled(100_000)
	for _, table := range m.store.directory {
		away := 0
		for i := range table.buckets {
			for _, e := range m.store.appendEntries(nil, tableOf(table.buckets[i:i+1])) {
				if e.hash.home(len(table.buckets)) != i {
					away++
				}
			}
		}
		if table.count > maxEntries*9/8 || away > table.count/5 {
			t.Fatalf("a table has %d entries, %d of them away from home", table.count, away)
		}
	}
}

func tableOf(buckets []bucket) *table { return &table{buckets: buckets} }

func TestCollidingKeysDoNotSplitATable(t *testing.T) {
	if testing.Short() {
		t.Skip("collisions take quadratic time")
	}
	m := New[int](0)
	m.store.spread = 0
	for i := range maxEntries {
		m.Set(strconv.Itoa(i), i)
	}
	m.store.rebuild(0)
	if got, _ := m.Get("12345"); got != 12345 || len(m.store.directory) != 1 {
		t.Errorf("got %d, and %d tables", got, len(m.store.directory))
	}
}

func TestChurnRunsInSteadyMemory(t *testing.T) {
	const entries = 10_000
	rounds := 40
	if testing.Short() {
		rounds = 8
	}
	key := func(slot, version int) string {
		return strconv.Itoa(slot) + "/" + strconv.Itoa(1e6+version) + "/some more text"
	}
	versions, r, before := make([]int, entries), rand.New(rand.NewPCG(1, 1)), memtest.LiveHeap()
	m := New[int](0)
	for slot := range entries {
		m.Set(key(slot, 0), slot)
	}
	full := memtest.LiveHeap() - before
	for round := range rounds {
		for range entries {
			slot := r.IntN(entries*9/10) * 10 / 9 // every tenth key stays, and is in every chunk's way
			m.Delete(key(slot, versions[slot]))
			versions[slot]++
			m.Set(key(slot, versions[slot]), slot)
		}
		if now := memtest.LiveHeap() - before; now > 2*full {
			t.Fatalf("round %d: %d bytes, up from %d", round, now, full)
		}
	}
	for slot := 100; slot < entries; slot++ {
		m.Delete(key(slot, versions[slot]))
	}
	if now := memtest.LiveHeap() - before; now > full/5 || m.Len() != 100 {
		t.Errorf("%d entries take %d bytes, down from %d", m.Len(), now, full)
	}
	runtime.KeepAlive(versions)
}

func TestKeysAreCopiedBothWays(t *testing.T) {
	m, want := filled(5000), map[string]int{}
	kept := maps.Collect(m.All())
	for key, value := range kept {
		want[strings.Clone(key)] = value
		m.Delete(key)
		m.Set(strings.ToUpper(key), -1)
	}
	if !maps.Equal(want, kept) {
		t.Error("a key that was handed out has changed")
	}
	memtest.CheckRetention(t, "a key", 4<<10, func() any {
		for key, value := range filled(50_000).All() {
			if value == 25_000 {
				return key
			}
		}
		return nil
	})
}

func TestPointersInValuesLiveAsLongAsTheirEntries(t *testing.T) {
	type value struct{ p [1]*[64]byte }
	m := New[value](0)
	set := func(key string) weak.Pointer[[64]byte] {
		v := value{[1]*[64]byte{new([64]byte)}}
		m.Set(key, v)
		return weak.Make(v.p[0])
	}
	replaced, kept, deleted := set("kept"), set("kept"), set("deleted")
	m.Delete("deleted")
	runtime.GC()
	if got, _ := m.Get("kept"); got.p[0] == nil || got.p[0] != kept.Value() || replaced.Value() != nil || deleted.Value() != nil {
		t.Errorf("kept %p, replaced %p, deleted %p", kept.Value(), replaced.Value(), deleted.Value())
	}
}

func TestTheCollectorHasNextToNothingToScan(t *testing.T) {
	scanned := func() int64 {
		memtest.LiveHeap()
		sample := []metrics.Sample{{Name: "/gc/scan/heap:bytes"}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	before, m := scanned(), filled(100_000)
	if more := scanned() - before; more > int64(m.Len())/2 {
		t.Errorf("%d entries add %d bytes to scan", m.Len(), more)
	}
}

func TestLookupsAndUpdatesDoNotAllocate(t *testing.T) {
	m, key := filled(100), []byte("key42")
	if allocs := testing.AllocsPerRun(100, func() {
		var onStack [200]byte
		value, _ := m.GetBytes(key)
		m.GetBytes(onStack[:])
		m.Set("key42", value)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestConcurrentReaders(t *testing.T) {
	m := filled(2000)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for key, want := range m.All() {
				if got, _ := m.Get(key); got != want {
					t.Errorf("Get(%q) = %d, want %d", key, got, want)
				}
			}
		})
	}
	readers.Wait()
}

// A cache evicts by deleting the first key of a loop, which must not pass the same dead records each time.
func TestEvictionLeavesNoDeadRecordsToPass(t *testing.T) {
	const entries = 5000
	m := filled(entries)
	for i := 1; i < entries; i += 10 {
		m.Delete("key" + strconv.Itoa(i))
	}
	passed := 0
	for m.Len() > 0 {
		for key := range m.All() {
			m.Delete(key)
			break
		}
		for _, c := range m.store.log.chunks {
			if c == nil {
				continue
			}
			for at := c.start; at < c.end && isDead(c.at(at)); passed++ {
				_, _, size := m.store.log.read(c.at(at))
				at += size
			}
		}
	}
	if passed > entries {
		t.Errorf("%d evictions passed %d dead records", entries, passed)
	}
}
