package wire

import (
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/word"
)

// Highs has the bit of each byte that is not ASCII.
const Highs = 0x8080808080808080

// Plain runs over the text from i on that is the same in Hessian and in UTF-8: valid
// characters up to U+FFFF. It stops at limit, or after left units, and returns where
// it stopped and how many of those are still left.
func Plain(base mem.Pointer, i, limit, left int) (next, stillLeft int) {
	if min(left, limit-i) > 2*minBlock {
		return plainInBlocks(base, i, limit, left)
	}
	for left > 0 && i < limit {
		var w uint64
		switch room := limit - i; {
		case room >= 8:
			w = mem.Load64(base, i)
		case limit >= 8:
			w = mem.Load64(base, limit-8) >> ((64 - 8*uint(room)) & 63)
		default:
			w = ShortWord(mem.Add(base, i), room)
		}
		switch {
		case w&0x80 == 0:
			for ; w&Highs == 0 && left > 8 && i+16 <= limit; w = mem.Load64(base, i) {
				i, left = i+8, left-8
			}
			run := min(word.TrailingZeros(w&Highs)>>3, left, limit-i)
			i, left = i+run, left-run
		case left >= 2 && i+8 <= limit && isPlainPair(w):
			// Most of Chinese, Japanese and Korean goes two characters at a time.
			for i, left = i+6, left-2; left > 2 && i+8 <= limit && isPlainPair(mem.Load64(base, i)); {
				i, left = i+6, left-2
			}
			// The last pair may overlap the one before, which spares a branch on an odd count.
			if end := i + 3*left; left <= 2 && end+2 <= limit && isPlainPair(mem.Load64(base, end-6)) {
				return end, 0
			}
		case w&0xC0C0F0 == 0x8080E0 && isPlainTriple(w):
			i, left = i+3, left-1
		case w&0xC0E0 == 0x80C0 && w&0x1E != 0:
			i, left = i+2, left-1
		default:
			return i, left
		}
	}
	return i, left
}

func isASCII32(base mem.Pointer, i int) bool {
	return (mem.Load64(base, i)|mem.Load64(base, i+8)|mem.Load64(base, i+16)|mem.Load64(base, i+24))&Highs == 0
}

// ShortWord returns the 1 to 7 bytes at p as a word.
func ShortWord(p mem.Pointer, size int) uint64 {
	if size >= 4 {
		return uint64(mem.Load32(p, 0)) | uint64(mem.Load32(p, size-4))<<(8*uint(size-4)&31)
	}
	return uint64(mem.Load8(p, 0)) | uint64(mem.Load8(p, size>>1))<<(8*uint(size>>1)&15) | uint64(mem.Load8(p, size-1))<<(8*uint(size-1)&31)
}

const minBlock, maxBlock = 64, 4 << 10

// plainInBlocks is Plain for long text, which it checks by vector. Blocks double until
// one stops early, so that little is wasted on text that often does.
func plainInBlocks(base mem.Pointer, i, limit, left int) (next, stillLeft int) {
	for block, step := minBlock, minBlock; min(left, limit-i) > 2*minBlock; {
		for min(left, limit-i) > 2*minBlock+32 && isASCII32(base, i) {
			i, left = i+32, left-32
		}
		// This also passes what the vector kernels stop at needlessly.
		next, rest := Plain(base, i, limit, step)
		if i, left = next, left-step+rest; rest > 0 || i == limit {
			return i, left
		}
		text := mem.String(base, i, min(block, left, limit-i))
		size, units := simd.CountRunes(text)
		valid := simd.PlainPrefix(text[:size])
		for at := valid; at < size; at++ {
			if utf8.RuneStart(text[at]) {
				units--
			}
		}
		if i, left = i+valid, left-units; valid > block-utf8.UTFMax {
			block, step = min(2*block, maxBlock), 1
		} else {
			block, step = minBlock, minBlock
		}
	}
	return Plain(base, i, limit, left)
}

// isPlainPair reports whether w starts with two sequences of three bytes that are
// neither overlong nor surrogates.
func isPlainPair(w uint64) bool { return pairFaults(w) == 0 }

func pairFaults(w uint64) uint64 {
	const both = 1 | 1<<24
	// A lane is zero where a sequence is at fault, and otherwise carries into its bit 14.
	telling := w & (0x200F * both)
	carries := (telling + 0x3FFF*both) & ((telling ^ 0x200D*both) + 0x3FFF*both)
	return (w&0xC0C0F0C0C0F0 ^ 0x8080E08080E0) | (0x4000*both)&^carries
}

// CopyTriples copies size bytes, a multiple of three from 6 on, and reports whether
// they are plain characters of three bytes each. It may overwrite two bytes more.
func CopyTriples(dst, src mem.Pointer, size int) bool {
	last := uint64(mem.Load32(src, size-6)) | uint64(mem.Load16(src, size-2))<<32
	faults := pairFaults(last)
	for at := 0; at+8 <= size; at += 6 {
		w := mem.Load64(src, at)
		mem.Store64(dst, at, w)
		faults |= pairFaults(w)
	}
	mem.Store64(dst, size-6, last)
	return faults == 0
}

// isPlainTriple reports whether the three-byte sequence that starts w is neither overlong nor a surrogate.
func isPlainTriple(w uint64) bool { return w&0x200F != 0 && w&0x200F != 0x200D }

// AppendUnit appends the three bytes of a UTF-16 unit from U+0800 on, which may be a surrogate.
func AppendUnit(b []byte, unit rune) []byte {
	return append(b, 0xE0|byte(unit>>12), 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F)
}

// Surrogate returns the surrogate whose three bytes start s, or 0.
func Surrogate(s string) rune {
	if len(s) < 3 || s[0] != 0xED || s[1]&0xE0 != 0xA0 || s[2]&0xC0 != 0x80 {
		return 0
	}
	return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F)
}

// IsHigh reports whether unit is the first half of a surrogate pair.
func IsHigh(unit rune) bool { return unit&^0x3FF == 0xD800 }
