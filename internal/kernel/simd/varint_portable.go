//go:build !amd64 || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

// PackVarints writes the count > 0 numbers at src as varints that end at end, and
// returns their length. It may overwrite the 8 bytes before them.
func PackVarints(end, src mem.Pointer, count int, form VarintForm) (written int) {
	return packVarintsGo(end, src, count, form)
}

// UnpackVarints decodes varints from the front of the n bytes at src to the numbers at
// dst, and returns the bytes of each that it took. It stops when fewer than BlockSize
// bytes are left, or at a varint that is invalid. It may read 8 bytes past the n.
func UnpackVarints(dst, src mem.Pointer, n int, form VarintForm) (read, written int) {
	return unpackVarintsGo(dst, src, n, form)
}
