package simd

import (
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// CountBlock is how many bytes [CountRunes] takes at a time.
const CountBlock = 32

// CountRunes counts the bytes that start a rune in the whole blocks of s, and returns the size of those.
// It stops before a block with a byte from 0xF0 on, which starts a rune above U+FFFF. It checks nothing else.
func CountRunes(s string) (size, runes int) { return countRunes(mem.StringData(s), len(s)) }

func countRunesGo(text mem.Pointer, n int) (size, runes int) {
	for ; size+CountBlock <= n; size += CountBlock {
		var starts, wide uint64
		for at := 0; at < CountBlock; at += 8 {
			w := mem.Load64(text, size+at)
			two := w & (w << 1) // the high bit is set in a byte that starts with 11
			starts, wide = starts>>1|(^w|two)&highs, wide|two&(two<<2)
		}
		if wide&highs != 0 {
			break
		}
		runes += bits.OnesCount64(starts)
	}
	return size, runes
}
