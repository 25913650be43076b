//go:build !(amd64 || arm64) || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

func index(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool) {
	return indexGo(dst, text, blocks, stops, solids)
}

func escape(dst, src mem.Pointer, n int, e *Escapes) (read, written int) {
	return escapeGo(dst, src, n, e)
}

func findUTF8Fault(text mem.Pointer, n int) int { return findUTF8FaultGo(text, n) }

func encodeBase64(_, _ mem.Pointer, _ int) (read int) { return 0 }

func decodeBase64(_, _ mem.Pointer, _ int) (read int) { return 0 }
