package number

import (
	"math/bits"

	"github.com/taut/taut/internal/mem"
)

// spread returns the eight digits of v < 1e8, one in each byte, the first in the
// lowest. Each step divides all its lanes by multiplying with a reciprocal.
func spread(v uint64) uint64 {
	upper := v * 109951163 >> 40 // v / 10000
	w := v<<32 - upper*(10000<<32-1)
	upper = w * 10486 >> 20 & 0x0000007F0000007F // each half / 100
	w = w<<16 - upper*(100<<16-1)
	upper = w * 103 >> 10 & 0x000F000F000F000F // each quarter / 10
	return w<<8 - upper*(10<<8-1)
}

// EightDigits returns v < 1e8 as a little-endian word of text, with leading zeros.
func EightDigits(v uint64) uint64 { return spread(v) | zeros }

// putTrimmed writes spread digits, not all zero, without their leading zeros.
func putTrimmed(p mem.Pointer, i int, digits uint64) int {
	skip := bits.TrailingZeros64(digits) & 56
	mem.Store64(p, i, (digits|zeros)>>skip)
	return i + 8 - skip>>3
}

// PutUint writes v at p+i and returns the index after it.
func PutUint(p mem.Pointer, i int, v uint64) int {
	switch {
	case v < 10:
		mem.Store8(p, i, '0'+byte(v))
		return i + 1
	case v < 1e8:
		return putTrimmed(p, i, spread(v))
	case v < 1e10:
		upper := v / 1e8
		tens := upper * 103 >> 10
		i = putTrimmed(p, i, (upper<<8-tens*(10<<8-1))<<48)
		v -= upper * 1e8
	case v < 1e16:
		i = putTrimmed(p, i, spread(v/1e8))
		v %= 1e8
	default:
		i = putTrimmed(p, i, spread(v/1e16))
		mem.Store64(p, i, EightDigits(v/1e8%1e8))
		i += 8
		v %= 1e8
	}
	mem.Store64(p, i, EightDigits(v))
	return i + 8
}

// PutInt writes v at p+i and returns the index after it.
func PutInt(p mem.Pointer, i int, v int64) int {
	if v < 0 {
		mem.Store8(p, i, '-')
		i, v = i+1, -v
	}
	return PutUint(p, i, uint64(v))
}
