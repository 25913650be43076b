//go:build !purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

//go:noescape
func countRunes(text mem.Pointer, n int) (size, runes int)
