//go:build !purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

//go:noescape
func copyText(dst mem.Pointer, s string) (highs uint64)
