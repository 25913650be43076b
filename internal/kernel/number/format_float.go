package number

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/word"
)

// The float formatters write the shortest decimal that reads back as the same
// float, as ECMAScript lays it out: with an exponent below 1e-6 and from 1e21 on.
// They return the index after it, or -1 for NaN and the infinities.

// PutFloat64 writes f at p+i.
func PutFloat64(p mem.Pointer, i int, f float64) int {
	b := math.Float64bits(f)
	mem.Store8(p, i, '-')
	i += int(b >> 63)
	biased, significand := int(b>>52&0x7FF), b&(1<<52-1)|1<<52
	afterPoint := uint(1075 - biased) // how many bits of the significand
	if afterPoint < 64 {
		fractionMask := uint64(1)<<afterPoint - 1
		if significand&fractionMask == 0 {
			return PutUint(p, i, significand>>afterPoint)
		}
		// Is a whole number of millionths within half a unit in the last place? Below 2^29
		// it has at most 15 digits, and no two such decimals read as the same float.
		if (significand*1e6+5e5)&fractionMask < 1e6 && afterPoint >= 24 {
			hi, lo := bits.Mul64(significand&fractionMask, 1e6)
			millionths := (hi<<(-afterPoint&63) | lo>>afterPoint) + lo>>((afterPoint-1)&63)&1
			if whole := significand >> afterPoint; whole < 1e3 {
				i = putLeading(p, i, whole)
			} else {
				i = PutUint(p, i, whole)
			}
			k := thousands(millionths)
			text := uint64(triple(k)&0xFFFFFF) | uint64(triple(millionths-k*1e3)&0xFFFFFF)<<24
			mem.Store64(p, i, text<<8|'.')
			return i + 1 + textLen(text^zeros>>16)
		}
	} else if b<<1 == 0 {
		return PutUint(p, i, 0)
	} else if biased == 0x7FF {
		return -1
	}
	return putShortest(p, i, f, significand, biased-1075, b<<12 != 0 && biased != 0)
}

// PutFloat32 writes f at p+i.
func PutFloat32(p mem.Pointer, i int, f float32) int {
	b := math.Float32bits(f)
	biased, fraction := int(b>>23&0xFF), uint64(b&(1<<23-1))
	// The powers of two that have up to six digits are written as they are.
	if b<<1 == 0 || biased == 0xFF || fraction == 0 && biased >= 127-6 && biased <= 127+19 {
		return PutFloat64(p, i, float64(f))
	}
	mem.Store8(p, i, '-')
	return putShortest(p, i+int(b>>31), float64(f), fraction|1<<23, biased-150, fraction != 0 && biased != 0)
}

// textLen returns how many of eight digits, one in each byte, are left without trailing zeros.
func textLen(digits uint64) int { return 8 - word.TrailingZeros(bits.ReverseBytes64(digits))>>3 }

// putShortest writes the magnitude of f, which equals significand * 2^binary.
// regular says that it is normal and that its neighbours are equally far away.
//
// Scaled by the right power of ten, the interval that rounds to f is from 1 to 10
// wide. So it holds the nearest integer, and at most one multiple of ten, which is
// then the shortest. A case too close to call is left to strconv.
func putShortest(p mem.Pointer, i int, f float64, significand uint64, binary int, regular bool) int {
	exponent := binary * 1262611 >> 22 // floor(log10(2^binary))
	power := &widePowers[-exponent-minPower]
	shift := uint(binary+log2OfPower(-exponent)+1) & 7
	low, _ := bits.Mul64(power.lo, significand<<shift)
	digits, fraction := bits.Mul64(power.hi, significand<<shift)
	fraction, carry := bits.Add64(fraction, low, 0)
	digits += carry

	// These have 60 bits after the point, and are short by less than 2 in the last place.
	const ten, margin = 10 << 60, 4
	round := digits / 10 * 10
	pastTen := (digits-round)<<60 | fraction>>4
	reach := power.hi >> ((5 - shift) & 7)
	below, above := pastTen-reach, pastTen+reach-ten
	if regular && min(below+margin, above+margin, fraction-1<<63+margin) > 2*margin {
		// Which candidate wins is as good as random, so choose without branching.
		up := bit(pastTen+reach > ten)
		digits += fraction >> 63
		digits += (round + 10*up - digits) & -(up | bit(pastTen < reach))
	} else {
		digits, exponent = askStrconv(f, significand < 1<<24)
	}

	// Make it 17 digits, in two words and a byte, with the point after the first point of them.
	var first, second, last uint64
	point := exponent + 17
	if digits < 1e9 && digits >= 1e6 { // as it is for a float32
		missing := bit(digits < 1e8) + bit(digits < 1e7)
		first, second = nineDigits(digits * powers[missing&3])
		second, last, point = second|zeros, '0', point-8-int(missing)
	} else {
		if digits < 1e15 {
			missing := 17 - bits.Len64(digits)*1233>>12 - 1
			digits, point = digits*powers[missing], point-missing
		}
		short := bit(digits < 1e16)
		digits += 9 * digits & -short
		point -= int(short)
		head := digits / 1e9
		first = EightDigits(head)
		second, last = nineDigits(digits - head*1e9)
	}
	count := 8 + textLen(second^zeros)
	if last != '0' {
		count = 17
	}
	if count == 8 {
		count = textLen(first ^ zeros)
	}

	switch {
	case point > 21 || point <= -6:
		mem.Store64(p, i+1, first)
		mem.Store16(p, i, '.'<<8|uint16(byte(first)))
		mem.Store64(p, i+9, second)
		mem.Store8(p, i+17, byte(last))
		return putExponent(p, i+count+int(bit(count > 1)), point-1)
	case point <= 0:
		mem.Store64(p, i, zeros&^0xFF00|'.'<<8)
		i += 2 - point
		point = count
	}
	mem.Store64(p, i, first)
	if point >= count {
		mem.Store64(p, i+8, second)
		mem.Store64(p, i+16, last|zeros)
		return i + point
	}
	if point < 8 {
		mem.Store64(p, i+point+1, first>>(8*point&63))
		mem.Store64(p, i+9, second)
	} else {
		mem.Store64(p, i+8, second)
		mem.Store64(p, i+point+1, second>>(8*point&63))
	}
	mem.Store8(p, i+point, '.')
	mem.Store8(p, i+17, byte(last))
	return i + count + 1
}

// askStrconv returns the shortest digits of f, and the power of ten that they are multiplied by.
func askStrconv(f float64, narrow bool) (digits uint64, exponent int) {
	var buf [Padding]byte
	text := strconv.AppendFloat(buf[:0], math.Abs(f), 'e', -1, 64>>bit(narrow))
	end := bytes.IndexByte(text, 'e')
	exponent, _ = strconv.Atoi(string(text[end+1:]))
	for _, c := range text[:end] {
		if c != '.' {
			digits, exponent = digits*10+uint64(c-'0'), exponent-1
		}
	}
	return digits, exponent + 1
}

func putExponent(p mem.Pointer, i, exponent int) int {
	negative := exponent >> 31
	mem.Store16(p, i, uint16('+'+negative&('-'-'+'))<<8|'e')
	return putLeading(p, i+2, uint64(exponent^negative-negative))
}
