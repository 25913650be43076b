//go:build tautcheck

package bufpool

import (
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

func TestBuffersAreRegionsUntilReleased(t *testing.T) {
	for range 10 { // so that some come from the pool
		b := Get(MinSize)
		base := mem.Data(b.Bytes)
		memtest.IsRegion(t, "pooled buffer", base, MinSize)
		b.Release()
		memtest.Overruns(t, "released buffer", func() { mem.Load8(base, 0) })
		if idle := largestIdle(0, MinSize); idle != nil {
			memtest.IsRegion(t, "pooled buffer", mem.Data(idle.Bytes), MinSize)
			idle.Release()
		}
	}
	memtest.IsRegion(t, "pooled buffer", mem.Data(GetSnug(100).Bytes), 100)
}
