//go:build tautcheck

package decode

import (
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

func TestInputIsARegionOfItsLength(t *testing.T) {
	probe := &Plan{decode: func(d *Decoder, _ *Plan, _ mem.Pointer, _, end int) int {
		memtest.IsRegion(t, "input", d.base, 10)
		return end
	}}
	if !newDecoder(false).decode(make([]byte, 10, 100), 0, probe, nil, &defaults) {
		t.Error("the plan was not run")
	}
}
