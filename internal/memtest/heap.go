// Package memtest has the probes with which the codecs' tests check their promises on memory.
package memtest

import (
	"runtime"
	"testing"
)

// What the docs promise that a kept value holds alive at most.
const (
	StringLimit = 4 << 10
	RecordLimit = 64 << 10
)

// LiveHeap returns the bytes that are reachable, leaving out those in pools.
func LiveHeap() int64 {
	runtime.GC()
	runtime.GC() // empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// HeldInTraffic returns how much the heap has grown after one call of huge, while
// calls of usual keep the pooled state in use.
func HeldInTraffic(huge, usual func()) int64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that all calls meet the same state
	before := LiveHeap()
	huge()
	var stats runtime.MemStats
	for range 4 {
		usual()
		runtime.GC()
	}
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc) - before
}

// CheckRetention measures what is freed when the result of keep is dropped. keep
// decodes a list of the given length, and returns a part of its ith element.
func CheckRetention(t *testing.T, name string, limit int64, length int, keep func(i int) any) {
	t.Helper()
	const slack = 512 // the kept value itself, its box, and the runtime's own noise
	positions := []int{length / 2, 0, length - 1}
	if testing.Short() {
		positions = positions[:1]
	}
	for _, i := range positions {
		measure := func() int64 {
			kept := new(keep(i))
			with := LiveHeap()
			runtime.KeepAlive(kept)
			return with - LiveHeap()
		}
		// Something else may be freed during one measurement, but not during three.
		held := measure()
		for try := 1; try < 3 && held > limit+slack; try++ {
			held = measure()
		}
		if held > limit+slack {
			t.Errorf("%s: element %d keeps %d bytes alive, want at most %d", name, i, held, limit)
		}
	}
	runtime.KeepAlive(keep) // and its input
}

// Allocated returns the bytes that f allocates.
func Allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// Warm repeats a decoding call until the decoder has learnt its message: the chunks of a
// small one then come from one allocation.
func Warm(call func()) {
	for range 40 {
		call()
	}
}
