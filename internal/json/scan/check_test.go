//go:build tautcheck

package scan

import (
	"strings"
	"testing"

	"github.com/taut/taut/internal/json/output"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

func TestPartsOfATextAreRegions(t *testing.T) {
	var text Text
	for _, length := range []int{10, 100_000} {
		text.Load([]byte(`"\n` + strings.Repeat("a", length) + `"`))
		size := text.capacity + padding
		memtest.IsRegion(t, "padded text", text.Base, size)
		memtest.IsRegion(t, "bitmap of stops", text.stops, size/8)
		memtest.IsRegion(t, "bitmap of solids", text.solids, size/8)
		text.unescape(1)
		memtest.IsRegion(t, "pooled buffer", mem.Data(text.unquoted.Bytes), text.unquoted.Size())
	}
}

func TestOutputIsARegionUntilItMoves(t *testing.T) {
	var out output.Buffer
	out.Shrink()
	old := out.Base
	memtest.IsRegion(t, "pooled buffer", old, out.Limit+output.Slack)
	out.Reserve(0, out.Limit+1)
	memtest.IsRegion(t, "pooled buffer", out.Base, out.Limit+output.Slack)
	memtest.Overruns(t, "released buffer", func() { mem.Store8(old, 0, 0) })
}
