//go:build !unix

package memtest

import "testing"

// Guarded returns size bytes, which have no guard on this system.
func Guarded(_ testing.TB, size int) []byte { return make([]byte, size) }
