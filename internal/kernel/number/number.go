// Package number converts between decimal text and binary numbers, a word at a time.
//
// Text is named by a base and an index, and must be followed by [Padding] bytes
// that may be read, or overwritten when formatting.
package number

//go:generate go run ./gen

// Padding is how far past the start of a number a formatter may write, and how
// far past its end a parser may read.
const Padding = 32

const zeros = 0x3030303030303030 // eight times '0'

type uint128 struct{ hi, lo uint64 }

var powers = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// log2OfPower returns floor(log2(10^e)), for |e| up to 1200.
func log2OfPower(e int) int { return e * 1741647 >> 19 }
