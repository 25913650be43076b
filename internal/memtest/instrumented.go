package memtest

import (
	"runtime/debug"
	"slices"
)

// Instrumented reports whether the build adds checks that allocate, take time, and
// make pools drop what they are given.
func Instrumented() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-asan" || s.Key == "-msan" || s.Key == "-gcflags"
	})
}
