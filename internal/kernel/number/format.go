package number

import "github.com/taut/taut/internal/kernel/mem"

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

// triples holds each number under 1000 as three digits of little-endian text. The
// top byte has eight times the count of leading zeros that it can do without.
var triples = func() (table [1000]uint32) {
	for v := range uint32(len(table)) {
		table[v] = uint32(EightDigits(uint64(v))>>40) | uint32(bit(v < 10)+bit(v < 100))*8<<24
	}
	return table
}()

// triple returns the entry for v < 1000.
func triple(v uint64) uint32 { return *mem.At[uint32](mem.Pointer(&triples), 4*int(v)) }

// putLeading writes v < 1000 without leading zeros.
func putLeading(p mem.Pointer, i int, v uint64) int {
	w := triple(v)
	mem.Store32(p, i, w>>(w>>24&31))
	return i + 3 - int(w>>27)
}

// thousands returns v / 1000 for v < 1<<32.
func thousands(v uint64) uint64 { return v * 274877907 >> 38 }

// millions returns v / 1e6 for v < 1<<32.
func millions(v uint64) uint64 { return v * 1125899907 >> 50 }

// nineDigits returns the text of v < 1e9, with leading zeros.
func nineDigits(v uint64) (firstEight, ninth uint64) {
	m, k := millions(v), thousands(v)
	low := uint64(triple(v - k*1e3))
	return uint64(triple(m)&0xFFFFFF) | uint64(triple(k-m*1e3)&0xFFFFFF)<<24 | low<<48, low >> 16 & 0xFF
}

// PutUint writes v at p+i and returns the index after it.
func PutUint(p mem.Pointer, i int, v uint64) int {
	if v < 1e3 {
		return putLeading(p, i, v)
	}
	if v < 1e6 {
		k := thousands(v)
		i = putLeading(p, i, k)
		mem.Store32(p, i, triple(v-k*1e3))
		return i + 3
	}
	if v < 1e9 {
		i = putLeading(p, i, millions(v))
	} else {
		upper := v / 1e9
		if v -= upper * 1e9; upper < 1e3 {
			i = putLeading(p, i, upper)
		} else {
			i = PutUint(p, i, upper)
		}
		mem.Store32(p, i, triple(millions(v)))
		i += 3
	}
	k := thousands(v)
	mem.Store32(p, i, triple(k-millions(v)*1e3))
	mem.Store32(p, i+3, triple(v-k*1e3))
	return i + 6
}

// PutInt writes v at p+i and returns the index after it.
func PutInt(p mem.Pointer, i int, v int64) int {
	sign := v >> 63
	*mem.At[byte](p, i) = '-'
	return PutUint(p, i-int(sign), uint64(v^sign-sign))
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// PutText writes s and returns the index after it, if it has from four to eight bytes and is a
// JSON number with no sign or exponent. Otherwise it returns 0.
func PutText(p mem.Pointer, i int, s string) int {
	size := uint(len(s))
	if size-4 > 4 {
		return 0
	}
	text := uint64(mem.Load32(mem.StringData(s), 0)) | uint64(mem.Load32(mem.StringData(s), len(s)-4))<<((8*size-32)&63)
	// The only byte that need not be a digit is a point between two of them.
	others := nonDigits(text^zeros) << ((64 - 8*size) & 63) >> ((64 - 8*size) & 63)
	point := others >> 7
	faults := others&(others-1) | (text^'.'*point)&(0xFF*point) | point&(1|1<<((8*size-8)&63))
	if faults != 0 || byte(text) == '0' && point != 1<<8 {
		return 0
	}
	mem.Store64(p, i, text)
	return i + len(s)
}
