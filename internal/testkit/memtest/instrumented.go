package memtest

import (
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
)

// Instrumented reports whether the build adds checks that allocate, take time, and
// make pools drop what they are given.
func Instrumented() bool { return mem.Checked || instrumented() }

// SkipIfInstrumented skips a test that counts allocations, in a build that adds some.
func SkipIfInstrumented(t *testing.T) {
	t.Helper()
	if Instrumented() {
		t.Skip("this build adds allocations")
	}
}

// SkipIfChecked skips a test that measures the heap, to which -tags tautcheck adds its notes of regions.
func SkipIfChecked(t *testing.T) {
	t.Helper()
	if mem.Checked {
		t.Skip("this build keeps notes on the heap")
	}
}

var instrumented = sync.OnceValue(func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-asan" || s.Key == "-msan" || s.Key == "-gcflags"
	})
})
