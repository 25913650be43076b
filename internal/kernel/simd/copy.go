package simd

import "github.com/taut/taut/internal/kernel/mem"

// CopyText copies s, which has at least 32 bytes, to memory apart from it. Its result is 0 if they are all ASCII.
func CopyText(dst mem.Pointer, s string) (highs uint64) {
	if mem.Checked {
		mem.Check(dst, 0, len(s))
	}
	return copyText(dst, s)
}

func copyTextGo(dst mem.Pointer, s string) uint64 {
	src, n := mem.StringData(s), copy(mem.Bytes(dst, 0, len(s)), s)
	all := mem.Load64(src, n-32) | mem.Load64(src, n-24) | mem.Load64(src, n-16) | mem.Load64(src, n-8)
	for i := 0; i < n-32; i += 32 {
		all |= mem.Load64(src, i) | mem.Load64(src, i+8) | mem.Load64(src, i+16) | mem.Load64(src, i+24)
	}
	return all & highs
}
