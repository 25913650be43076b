package memtest

import (
	"runtime"
	"strings"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
)

// Overruns reports unless -tags tautcheck stops access with a message that names region.
func Overruns(t *testing.T, region string, access func()) {
	t.Helper()
	if err := Catch(access); err == nil || !strings.Contains(err.Error(), "tautcheck: ") || !strings.Contains(err.Error(), region) {
		t.Errorf("got %v, want a panic about the %s", err, region)
	}
}

// IsRegion reports unless -tags tautcheck lets base reach size bytes, and not one more on either side.
func IsRegion(t *testing.T, region string, base mem.Pointer, size int) {
	t.Helper()
	if err := Catch(func() { mem.Bytes(base, 0, size) }); err != nil {
		t.Errorf("within the %s: %v", region, err)
	}
	Overruns(t, region, func() { mem.Load8(base, -1) })
	Overruns(t, region, func() { mem.Load8(base, size) })
	runtime.KeepAlive(base)
}
