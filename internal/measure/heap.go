package measure

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// LiveHeap is the size in bytes of the live heap during a measurement.
const LiveHeap = 16 << 20

// entry stands for what a service keeps in memory: a 64-byte struct with
// pointers, a 32-byte string and 160 bytes of plain data.
type entry struct {
	key  string
	data []byte
	prev *entry
	_    [16]byte
}

const entrySize = 64 + 32 + 160

// ballast makes up the difference between the inputs and LiveHeap.
var ballast []*entry

// FillHeap grows or shrinks the ballast until the live heap is about LiveHeap.
func FillHeap() {
	want := max(0, len(ballast)+(LiveHeap-liveBytes())/entrySize)
	if want < len(ballast) {
		clear(ballast[want:])
		ballast = ballast[:want]
	}
	for i := len(ballast); i < want; i++ {
		e := &entry{key: fmt.Sprintf("%032d", i), data: make([]byte, 160)}
		if i%8 != 0 {
			e.prev = ballast[i-1]
		}
		ballast = append(ballast, e)
	}
}

// touched keeps the allocations of touchHeap on the heap.
var touched []byte

// touchHeap fills the heap with garbage up to its usual peak. After a task that
// allocates little, the runtime gives free memory back to the system; without
// this, the next task would pay for the page faults.
func touchHeap() {
	const chunk, page, margin = 64 << 10, 4 << 10, LiveHeap / 4
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	for size := stats.HeapAlloc; size < 2*LiveHeap+margin; size += chunk {
		touched = make([]byte, chunk)
		for i := 0; i < len(touched); i += page {
			touched[i] = 1
		}
	}
}

// liveBytes returns the size of the live heap. It takes two collections to
// empty a sync.Pool.
func liveBytes() int {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
