// Package memtest has the probes with which the codecs' tests check their promises on memory.
package memtest

import (
	"fmt"
	"runtime"
	"testing"
)

// What the docs promise about the values that share memory.
const (
	Short      = 128     // the most bytes of a string or list of numbers that may share a block
	BlockLimit = 512     // what a kept one holds alive at most
	BoxLimit   = 2 << 10 // the same, for such a string in an interface
)

// slack covers what holds a kept value, and the runtime's own noise.
const slack = 256

// LiveHeap returns the bytes that are reachable, leaving out those in pools.
func LiveHeap() int64 {
	runtime.GC() // with the next, empties the pools
	return collect()
}

func collect() int64 {
	runtime.GC()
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

// held returns what is freed when each of the values is dropped, in turn. It clears values.
func held(values ...any) []int64 {
	freed := make([]int64, len(values))
	before := LiveHeap()
	for i := range values {
		values[i] = nil
		after := collect()
		freed[i], before = before-after, after
	}
	runtime.KeepAlive(values)
	return freed
}

// persistent returns the error of measure if it fails three times. Something else
// may be freed during one measurement, but not during all.
func persistent(measure func() error) (err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // with more, a collection spins while the machine is busy
	for range 3 {
		if err = measure(); err == nil {
			break
		}
	}
	return err
}

// CheckRetention reports if the result of keep holds more than limit bytes alive.
func CheckRetention(t *testing.T, name string, limit int64, keep func() any) {
	t.Helper()
	err := persistent(func() error {
		if n := held(keep())[0]; n > limit+slack {
			return fmt.Errorf("%d bytes are kept alive, want at most %d", n, limit)
		}
		return nil
	})
	if err != nil {
		t.Errorf("%s: %v", name, err)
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
