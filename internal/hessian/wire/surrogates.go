package wire

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/word"
)

// A character above U+FFFF, such as an emoji, has four bytes in UTF-8. Hessian writes the two halves of its
// surrogate pair, in three bytes each. These functions convert such characters and the ASCII between them. Each
// appends to out, which must have room for three bytes for each unit and eight more. Like [Plain], it returns where it
// stopped and how many units are still left.

// pairBits is what the six bytes of a surrogate pair have under pairMask.
const pairBits, pairMask = 0x80B0ED80A0ED, 0xC0F0FFC0F0FF

// firstWide is the first character that needs a pair, and wideCount the number of those.
const firstWide, wideCount = 0x10000, 0x100000

// JoinPairs converts from Hessian, if a pair is at i.
func JoinPairs(out []byte, base mem.Pointer, i, limit, left int) (longer []byte, next, stillLeft int) {
	dst, n := mem.Data(out), len(out)
	for left >= 2 && i+8 <= limit {
		w := mem.Load64(base, i)
		if w&pairMask != pairBits {
			break
		}
		r := firstWide + (w<<8&0xF0000 | w>>6&0xFC00 | w>>26&0x3C0 | w>>40&0x3F)
		mem.Store64(dst, n, 0x808080F0|r>>18|r>>4&0x3F00|r<<10&0x3F0000|r<<24&0x3F000000)
		run := copyASCII(dst, n+4, base, i+6, min(left-2, limit-i-6))
		n, i, left = n+4+run, i+6+run, left-2-run
	}
	return out[:n], i, left
}

// SplitPairs converts to Hessian, if a valid character of four bytes is at i.
func SplitPairs(out []byte, base mem.Pointer, i, limit, left int) (longer []byte, next, stillLeft int) {
	dst, n := mem.Data(out), len(out)
	for left >= 2 && i+4 <= limit {
		w := uint64(mem.Load32(base, i))
		r := (w<<18&0x1C0000 | w<<4&0x3F000 | w>>10&0xFC0 | w>>24&0x3F) - firstWide
		if w&0xC0C0C0F8 != 0x808080F0 || r >= wideCount {
			break
		}
		mem.Store64(dst, n, pairBits|r>>8&0xF00|r<<6&0x3F0000|r<<26&0xF00000000|r&0x3F<<40)
		run := copyASCII(dst, n+6, base, i+4, min(left-2, limit-i-4))
		n, i, left = n+6+run, i+4+run, left-2-run
	}
	return out[:n], i, left
}

// copyASCII copies up to most bytes in whole words, and returns how many of those at their start are ASCII.
func copyASCII(dst mem.Pointer, n int, src mem.Pointer, i, most int) (run int) {
	for ; run+16 <= most; run += 16 {
		first, second := mem.Load64(src, i+run), mem.Load64(src, i+run+8)
		mem.Store64(dst, n+run, first)
		mem.Store64(dst, n+run+8, second)
		if (first|second)&Highs != 0 {
			zeros := word.TrailingZeros(first & Highs)
			return run + (zeros+zeros>>6*word.TrailingZeros(second&Highs))>>3 // the second counts only after 64 zeros
		}
	}
	return run
}
