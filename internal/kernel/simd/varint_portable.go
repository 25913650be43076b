//go:build !amd64 || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

func packVarints(end, src mem.Pointer, count int, form VarintForm) (written int) {
	return packVarintsGo(end, src, count, form)
}

func unpackVarints(dst, src mem.Pointer, n int, form VarintForm) (read, written int) {
	return unpackVarintsGo(dst, src, n, form)
}

func measureVarints(src mem.Pointer, count int, form VarintForm) (size int) {
	return measureVarintsGo(src, count, form)
}
