package wire

import (
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/word"
)

// Highs has the bit of each byte that is not ASCII.
const Highs = 0x8080808080808080

// Plain runs over the text from i on that is the same in Hessian and in UTF-8: valid
// characters up to U+FFFF. It stops at limit, or after left units, and returns where
// it stopped and how many of those are still left.
func Plain(base mem.Pointer, i, limit, left int) (next, stillLeft int) {
	for left > 0 && i < limit {
		// Most of Chinese, Japanese and Korean goes two characters at a time.
		for left >= 2 && i+8 <= limit && isPlainPair(mem.Load64(base, i)) {
			i, left = i+6, left-2
		}
		if left == 0 {
			break
		}
		var w uint64
		switch room := limit - i; {
		case room >= 8:
			w = mem.Load64(base, i)
		case limit >= 8:
			w = mem.Load64(base, limit-8) >> (64 - 8*uint(room))
		default:
			for k := room - 1; k >= 0; k-- {
				w = w<<8 | uint64(mem.Load8(base, i+k))
			}
		}
		switch {
		case w&Highs == 0:
			run := min(8, left, limit-i)
			i, left = i+run, left-run
			for left >= 32 && i+32 <= limit && (mem.Load64(base, i)|mem.Load64(base, i+8)|mem.Load64(base, i+16)|mem.Load64(base, i+24))&Highs == 0 {
				i, left = i+32, left-32
			}
		case w&0x80 == 0:
			run := min(word.TrailingZeros(w&Highs)>>3, left)
			i, left = i+run, left-run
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

// isPlainPair reports whether w starts with two sequences of three bytes that are
// neither overlong nor surrogates.
func isPlainPair(w uint64) bool {
	const both = 1 | 1<<24
	// A lane is zero where a sequence is at fault, and otherwise carries into its bit 14.
	telling := w & (0x200F * both)
	return w&0xC0C0F0C0C0F0 == 0x8080E08080E0 && (telling+0x3FFF*both)&((telling^0x200D*both)+0x3FFF*both)&(0x4000*both) == 0x4000*both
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
