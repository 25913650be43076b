package bufpool

import (
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/taut/taut/internal/testkit/memtest"
)

// emptyPools relies on a pool keeping its content through one collection, but not two.
func emptyPools() {
	runtime.GC()
	runtime.GC()
}

func TestGetReturnsTheSmallestClassThatFits(t *testing.T) {
	Get(1 << 20).Release() // which must not serve a smaller request
	for size, want := range map[int]int{0: MinSize, 1: MinSize, MinSize: MinSize, MinSize + 1: 2 * MinSize, 1 << 18: 1 << 18, 1<<18 + 1: 1 << 19} {
		b := Get(size)
		if len(b.Bytes) != want {
			t.Errorf("Get(%d) has %d bytes, want %d", size, len(b.Bytes), want)
		}
		b.Release()
	}
}

func TestSnugBuffersStayOutOfThePool(t *testing.T) {
	emptyPools()
	snug := GetSnug(100)
	snug.Release()
	(*Buffer)(nil).Release()
	if pooled, larger := Get(100), GetSnug(MinSize/2); len(snug.Bytes) != 100 || len(pooled.Bytes) != MinSize || len(larger.Bytes) != MinSize {
		t.Errorf("the sizes are %d, %d and %d", len(snug.Bytes), len(pooled.Bytes), len(larger.Bytes))
	}
}

func TestReleasedBuffersAreReused(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	if n := testing.AllocsPerRun(100, func() { Get(MaxHeld).Release() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestUnusedClassIsFreed(t *testing.T) {
	large := Get(1 << 20)
	memory := weak.Make(&large.Bytes[0])
	large.Release()
	for range 3 {
		Get(0).Release()
		runtime.GC()
	}
	if memory.Value() != nil {
		t.Error("small traffic keeps a large buffer alive")
	}
}

func TestLargestIdleKeepsToItsRange(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that all calls meet the same pool
	emptyPools()
	for _, size := range []int{1 << 13, 1 << 15, 1 << 16, 1 << 18} {
		Get(size).Release()
	}
	for _, want := range []int{1 << 16, 1 << 15} {
		if b := largestIdle(1<<14, 1<<17); b == nil || len(b.Bytes) != want {
			t.Fatalf("the idle buffer of %d bytes was passed over", want)
		}
	}
	if b := largestIdle(1<<14, 1<<17); b != nil {
		t.Errorf("got a buffer of %d bytes", len(b.Bytes))
	}
}

func TestBufferHasOneUserAtATime(t *testing.T) {
	var group sync.WaitGroup
	for worker := range byte(8) {
		group.Go(func() {
			for round := range 500 {
				b := Get(MinSize << (round % 3))
				b.Bytes[0] = worker
				if runtime.Gosched(); b.Bytes[0] != worker {
					t.Error("another goroutine wrote to the buffer")
				}
				b.Release()
			}
		})
	}
	group.Wait()
}
