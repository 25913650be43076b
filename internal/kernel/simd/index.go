package simd

import "github.com/taut/taut/internal/kernel/mem"

// BlockSize is how many bytes of text make one word of each bitmap of [Index].
const BlockSize = 64

const (
	ones  = 0x0101010101010101
	lows  = 0x7F * ones
	highs = 0x80 * ones
)

// differs sets the high bit of each byte of w, an ASCII word, that is not c.
func differs(w uint64, c byte) uint64 { return w ^ uint64(c)*ones + lows }

// gatherHighs packs the high bits of w's bytes into one byte.
func gatherHighs(w uint64) byte { return byte(w & highs * 0x0002040810204081 >> 56) }

// Index fills two bitmaps with one bit for each byte of text, whose length is
// blocks times BlockSize, at least one. stops marks quotes, backslashes and
// control bytes; solids marks all that is not JSON white space. Index reports
// whether any byte is not ASCII. On the way it copies text to dst, which may be text.
func Index(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool) {
	if mem.Checked {
		mem.Check(dst, 0, blocks*BlockSize)
		mem.Check(text, 0, blocks*BlockSize)
		mem.Check(stops, 0, blocks*BlockSize/8)
		mem.Check(solids, 0, blocks*BlockSize/8)
	}
	return index(dst, text, blocks, stops, solids)
}

func indexGo(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool) {
	var all uint64
	for i := range blocks * BlockSize / 8 {
		w := mem.Load64(text, 8*i)
		mem.Store64(dst, 8*i, w)
		ascii := w & lows
		all |= w
		// Flipping bit 1 brings the quote down to just above the control bytes.
		plain := (ascii ^ 2*ones + (0x80-0x21)*ones) & differs(ascii, '\\')
		mem.Store8(stops, i, gatherHighs(^(plain | w)))
		solid := differs(ascii, ' ') & differs(ascii, '\n') & differs(ascii|4*ones, '\r')
		mem.Store8(solids, i, gatherHighs(solid|w))
	}
	return all&highs != 0
}
