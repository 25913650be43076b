//go:build !amd64 || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

func countRunes(text mem.Pointer, n int) (size, runes int) { return countRunesGo(text, n) }
