//go:build !(amd64 || arm64) || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

// Index fills two bitmaps with one bit for each byte of text, whose length is
// blocks times BlockSize, at least one. stops marks quotes, backslashes and
// control bytes; solids marks all that is not JSON white space. Index reports
// whether any byte is not ASCII. On the way it copies text to dst, which may be text.
func Index(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool) {
	return indexGo(dst, text, blocks, stops, solids)
}

// Escape copies the n bytes at src to dst and replaces those that e marks, up to
// the first marked byte that has no replacement. dst needs room for
// n*MaxEscape+EscapePadding bytes.
func Escape(dst, src mem.Pointer, n int, e *Escapes) (read, written int) {
	return escapeGo(dst, src, n, e)
}

func findUTF8Fault(text mem.Pointer, n int) int { return findUTF8FaultGo(text, n) }

func encodeBase64(_, _ mem.Pointer, _ int) (read int) { return 0 }

func decodeBase64(_, _ mem.Pointer, _ int) (read int) { return 0 }
