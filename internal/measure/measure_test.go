package measure

import (
	"math"
	"testing"
	"time"
)

var sink []byte

func TestGarbageIsCountedForItsOwner(t *testing.T) {
	wasteful := func() func() { return func() { sink = make([]byte, 4096) } }
	frugal := func() func() { return func() { sink = nil } }
	results := Config{Rounds: 3, Slice: 20 * time.Millisecond, Procs: 1}.Compare([]Task{wasteful, frugal})
	if r := results[0]; math.Round(r.Allocs) != 1 || math.Abs(r.Bytes-4096) > 64 {
		t.Errorf("one allocation of 4096 bytes was measured as %+v", r)
	}
	if r := results[1]; r.Allocs > 0.01 || r.Nanos > results[0].Nanos {
		t.Errorf("no work was measured as %+v", r)
	}
}

func TestLiveHeapDoesNotDependOnTheInputs(t *testing.T) {
	for _, size := range []int{0, 10 << 20, 1 << 20} {
		sink = make([]byte, size)
		FillHeap()
		if got := liveBytes(); math.Abs(float64(got)/LiveHeap-1) > 0.1 {
			t.Errorf("with %d bytes of input the live heap is %d bytes, want about %d", size, got, LiveHeap)
		}
	}
}
