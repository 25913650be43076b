package memtest

import (
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

// Instrumented reports whether the build adds checks that allocate, take time, and
// make pools drop what they are given.
func Instrumented() bool { return instrumented() }

// SkipIfInstrumented skips a test that counts allocations, in a build that adds some.
func SkipIfInstrumented(t *testing.T) {
	t.Helper()
	if Instrumented() {
		t.Skip("this build adds allocations")
	}
}

var instrumented = sync.OnceValue(func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-asan" || s.Key == "-msan" || s.Key == "-gcflags"
	})
})
