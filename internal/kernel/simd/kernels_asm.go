//go:build (amd64 || arm64) && !purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

//go:noescape
func index(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool)

//go:noescape
func escape(dst, src mem.Pointer, n int, e *Escapes) (read, written int)

// findUTF8Fault returns the index of the first byte that cannot follow those before
// it, or that completes U+2028 or U+2029; or else n, which is at least minVectorUTF8.
//
//go:noescape
func findUTF8Fault(text mem.Pointer, n int) int

//go:noescape
func encodeBase64(dst, src mem.Pointer, n int) (read int)

// decodeBase64 stops before a block that has padding or anything but the alphabet.
//
//go:noescape
func decodeBase64(dst, src mem.Pointer, n int) (read int)
