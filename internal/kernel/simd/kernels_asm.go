//go:build (amd64 || arm64) && !purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

// Index fills two bitmaps with one bit for each byte of text, whose length is
// blocks times BlockSize, at least one. stops marks quotes, backslashes and
// control bytes; solids marks all that is not JSON white space. Index reports
// whether any byte is not ASCII. On the way it copies text to dst, which may be text.
//
//go:noescape
func Index(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool)

// Escape copies the n bytes at src to dst and replaces those that e marks, up to
// the first marked byte that has no replacement. dst needs room for
// n*MaxEscape+EscapePadding bytes.
//
//go:noescape
func Escape(dst, src mem.Pointer, n int, e *Escapes) (read, written int)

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
