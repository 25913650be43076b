package number

import (
	"math"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/word"
)

// The parsers take the common shapes of JSON numbers. They return next == 0 for
// all else, valid or not, and for a number that is followed by a zero byte,
// which may stand for input that has not arrived yet.

// maxDigits is how many digits always fit a uint64.
const maxDigits = 19

// endsInteger holds the bytes that may follow an integer.
var endsInteger = [256]bool{',': true, ']': true, '}': true, '"': true, ' ': true, '\n': true, '\r': true, '\t': true}

// nonDigits has its lowest bit in the first byte of w that is not a digit. w is
// eight bytes of text with zeros taken off by exclusive or.
func nonDigits(w uint64) uint64 { return (w + 0x7676767676767676 | w) & 0x8080808080808080 }

// digitBits returns eight times the number of leading digits in w, which is as for nonDigits.
func digitBits(w uint64) uint { return uint(word.TrailingZeros(nonDigits(w))) &^ 7 }

// fold returns the value of eight digits, one in each byte, the first in the lowest.
func fold(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF
	w = w * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF
	return w * (10000<<32 + 1) >> 32
}

// foldFirst returns the value of the digits in the low n bits of w, where n < 64.
func foldFirst(w uint64, n uint) uint64 { return fold(w << 8 << ((56 - n) & 63)) }

// EightPlaces reads the digits that a little-endian word of text starts with, and returns how
// many there are. They count as the first of eight, as they do after a decimal point.
func EightPlaces(text uint64) (v uint64, count int) {
	n := digitBits(text ^ zeros)
	return fold((text ^ zeros) & (1<<n - 1)), int(n / 8)
}

// ParseUint reads an integer that has no sign and fits, at p+i.
func ParseUint(p mem.Pointer, i int) (v uint64, next int) {
	first := mem.Load64(p, i) ^ zeros
	if nonDigits(first) != 0 {
		n := digitBits(first)
		v, next = foldFirst(first, n), i+int(n/8)
		if n == 0 {
			return 0, 0
		}
	} else if second := mem.Load64(p, i+8) ^ zeros; nonDigits(second) != 0 {
		rest := digitBits(second)
		v, next = fold(first)*powers[rest/8&7]+foldFirst(second, rest), i+8+int(rest/8)
	} else {
		third := mem.Load64(p, i+16) ^ zeros
		rest := min(digitBits(third), 8*(maxDigits+1-16))
		hi, lo := bits.Mul64(fold(first)*1e8+fold(second), powers[rest/8])
		if v, next = lo+foldFirst(third, rest), i+16+int(rest/8); hi != 0 || v < lo {
			return 0, 0
		}
	}
	if byte(first) == 0 && next > i+1 || !endsInteger[mem.Load8(p, next)] {
		return 0, 0
	}
	return v, next
}

// ParseFloat reads a number at p+i and returns the nearest float64.
func ParseFloat(p mem.Pointer, i int) (f float64, next int) {
	var sign uint64
	if mem.Load8(p, i) == '-' {
		sign = 1 << 63
		i++
	}
	start := i
	var digits uint64
	w := mem.Load64(p, i) ^ zeros
	if others := nonDigits(w); others == 0 {
		digits, i = fold(w), i+8
	} else {
		// Most numbers end within one word. Their lengths are as good as random, so no branch looks at those.
		whole := uint(word.TrailingZeros(others)) & 56 // in bits, as are end and count
		hasPoint := bit(byte(w>>whole) == '.'^'0')
		if others &= others - hasPoint; others != 0 {
			end := uint(word.TrailingZeros(others)) & 56
			count, before := end-8*uint(hasPoint), uint64(1)<<whole-1
			if endsInteger[byte(w>>end)^'0'] && whole != 0 && (byte(w) != 0 || whole == 8) && end != whole+8 {
				f = float64(int64(foldFirst(w&before|w>>8&^before, count))) / exactPowers[(count-whole)/8&7]
				return math.Float64frombits(math.Float64bits(f) | sign), i + int(end/8)
			}
		}
	}
	for c := mem.Load8(p, i) - '0'; c <= 9; c = mem.Load8(p, i) - '0' {
		digits = digits*10 + uint64(c)
		i++
	}
	count := i - start
	if count == 0 || count > 1 && mem.Load8(p, start) == '0' {
		return 0, 0
	}
	exponent := 0
	if mem.Load8(p, i) == '.' {
		i++
		point := i
		w = mem.Load64(p, i) ^ zeros
		for ; nonDigits(w) == 0; w = mem.Load64(p, i) ^ zeros {
			digits, i = digits*1e8+fold(w), i+8
		}
		n := digitBits(w)
		digits = digits*powers[n/8&7] + foldFirst(w, n)
		i += int(n / 8)
		exponent = point - i
		if exponent == 0 {
			return 0, 0
		}
		count -= exponent
	}
	if count > maxDigits {
		for ; mem.Load8(p, start) == '0'; start++ {
			count--
			if mem.Load8(p, start+1) == '.' {
				start++
			}
		}
		if count > maxDigits {
			return 0, 0
		}
	}
	if c := mem.Load8(p, i); c|0x20 == 'e' {
		var scale int
		if scale, i = parseExponent(p, i+1); i == 0 {
			return 0, 0
		}
		exponent += scale
	} else if c == 0 {
		return 0, 0
	}

	if count <= 15 && uint(-exponent) < uint(len(exactPowers)) {
		// Both operands are exact, so the one rounding is the right one.
		if f = float64(int64(digits)); exponent != 0 {
			f /= exactPowers[-exponent]
		}
		return math.Float64frombits(math.Float64bits(f) | sign), i
	}
	if digits == 0 || exponent < minPower || exponent > maxPower {
		return 0, 0
	}

	// The Eisel-Lemire method: multiply by a truncated power of ten, and give up
	// where the lost bits could change the rounding.
	shift := bits.LeadingZeros64(digits)
	digits <<= shift & 63
	power := &widePowers[exponent-minPower]
	hi, lo := bits.Mul64(digits, power.hi)
	const spare = 1<<9 - 1 // the bits below the 54 that decide the result
	if hi&spare == spare {
		more, _ := bits.Mul64(digits, power.lo)
		var carry uint64
		lo, carry = bits.Add64(lo, more, 0)
		hi += carry
		if lo == math.MaxUint64 {
			return 0, 0
		}
	}
	top := hi >> 63
	significand := hi >> (9 + top)
	biased := log2OfPower(exponent) + 63 - shift + int(top) + 1023
	if lo == 0 && hi&spare == 0 && significand&3 == 1 || biased < 1 || biased > 2045 {
		return 0, 0
	}
	// The leading bit, and any carry from rounding, add into the exponent.
	return math.Float64frombits(uint64(biased-1)<<52 + (significand+1)>>1 | sign), i
}

var exactPowers = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// parseExponent reads a sign and up to four digits.
func parseExponent(p mem.Pointer, i int) (exponent, next int) {
	sign := mem.Load8(p, i)
	if sign == '-' || sign == '+' {
		i++
	}
	w := mem.Load64(p, i) ^ zeros
	n := digitBits(w)
	next = i + int(n/8)
	if n == 0 || n > 32 || mem.Load8(p, next) == 0 {
		return 0, 0
	}
	exponent = int(foldFirst(w, n))
	if sign == '-' {
		exponent = -exponent
	}
	return exponent, next
}

// Narrow returns the float32 nearest to the decimal that ParseFloat rounded to f.
// It fails where rounding twice could differ from rounding once.
func Narrow(f float64) (narrow float32, ok bool) {
	const dropped = 1<<29 - 1
	size := math.Abs(f)
	return float32(f), math.Float64bits(f)&dropped != 1<<28 && size <= math.MaxFloat32 && (size >= 0x1p-126 || f == 0)
}

// Skip passes a number without an exponent at p+i.
func Skip(p mem.Pointer, i int) (next int) {
	if mem.Load8(p, i) == '-' {
		i++
	}
	next = skipDigits(p, i)
	if next == i || next > i+1 && mem.Load8(p, i) == '0' {
		return 0
	}
	if mem.Load8(p, next) == '.' {
		i = next + 1
		next = skipDigits(p, i)
	}
	if next == i || !endsInteger[mem.Load8(p, next)] {
		return 0
	}
	return next
}

func skipDigits(p mem.Pointer, i int) int {
	for ; ; i += 8 {
		if n := digitBits(mem.Load64(p, i) ^ zeros); n < 64 {
			return i + int(n/8)
		}
	}
}
