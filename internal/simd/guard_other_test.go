//go:build !(linux || darwin)

package simd

import "testing"

func guarded(_ testing.TB, size int) []byte { return make([]byte, size) }
