package number

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"

	"github.com/taut/taut/internal/mem"
)

// The float formatters write the shortest decimal that reads back as the same
// float, as ECMAScript lays it out: with an exponent below 1e-6 and from 1e21 on.
// They return the index after it, or -1 for NaN and the infinities.

// PutFloat64 writes f at p+i.
func PutFloat64(p mem.Pointer, i int, f float64) int {
	b := math.Float64bits(f)
	mem.Store8(p, i, '-')
	i += int(b >> 63)
	f = math.Float64frombits(b &^ (1 << 63))
	if f < 1<<53 {
		if whole := int64(f); float64(whole) == f {
			return PutUint(p, i, uint64(whole))
		}
	}
	biased := int(b >> 52 & 0x7FF)
	if biased == 0x7FF {
		return -1
	}
	return putShortest(p, i, b&(1<<52-1), 1<<52, biased, 1075)
}

// PutFloat32 writes f at p+i.
func PutFloat32(p mem.Pointer, i int, f float32) int {
	b := math.Float32bits(f)
	mem.Store8(p, i, '-')
	i += int(b >> 31)
	if b<<1 == 0 {
		return PutUint(p, i, 0)
	}
	biased := int(b >> 23 & 0xFF)
	if biased == 0xFF {
		return -1
	}
	return putShortest(p, i, uint64(b&(1<<23-1)), 1<<23, biased, 150)
}

// scale returns the top word of power times v, made odd if the rest is not zero.
func scale(power uint128, v uint64) uint64 {
	low, _ := bits.Mul64(power.lo, v)
	hi, lo := bits.Mul64(power.hi, v)
	lo, carry := bits.Add64(lo, low, 0)
	return hi + carry | bit(lo > 1)
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// putShortest writes a positive float, given the fields of its encoding. It finds
// the digits by Giulietti's Schubfach method: scaled by the right power of ten,
// the interval that rounds to the float holds an integer and at most one multiple of ten.
func putShortest(p mem.Pointer, i int, fraction, hidden uint64, biased, bias int) int {
	significand, binary := fraction|hidden, biased-bias
	if biased == 0 {
		significand, binary = fraction, 1-bias
	}
	below := uint64(2) // quarters of a unit down to the interval's lower end
	exponent := binary * 1262611 >> 22
	if fraction == 0 && biased > 1 {
		below, exponent = 1, (binary*1262611-524031)>>22
	}
	power := widePowers[-exponent-minPower]
	power.lo += bit(uint(-exponent) > 55) // round up those that are not exact
	shift := (binary + log2OfPower(-exponent) + 1) & 63
	open := significand & 1
	lower := scale(power, (4*significand-below)<<shift) + open
	exact := scale(power, 4*significand<<shift)
	upper := scale(power, (4*significand+2)<<shift) - open

	// Which candidate wins is as good as random, so choose without branching.
	digits := exact / 4
	tens := digits / 10
	nearerUp := bit(exact&3+digits&1 > 2)
	if fraction == 0 && exact&3 == 2 {
		nearerUp = tieOfPowerOfTwo(hidden, binary) ^ digits&1
	}
	digits += bit(4*digits+4 <= upper) & (bit(4*digits < lower) | nearerUp)
	tenUp := bit(40*tens+40 <= upper)
	round := (tens + tenUp) * 10
	if bit(lower <= 40*tens)|tenUp != 0 {
		digits = round
	}

	// Make it 17 digits, with the point after the first point of them.
	point := exponent + 17
	if digits < 1e15 {
		missing := 17 - bits.Len64(digits)*1233>>12 - 1
		digits, point = digits*powers[missing], point-missing
	}
	short := bit(digits < 1e16)
	digits += 9 * digits & -short
	point -= int(short)

	head, tail := digits/1e9, digits%1e9
	middle := tail * 0xCCCCCCCD >> 35 // tail / 10
	first, second, last := spread(head), spread(middle), tail-middle*10
	count := 8 + (bits.Len64(second)+7)>>3
	if last != 0 {
		count = 17
	}
	if count == 8 {
		count = (bits.Len64(first) + 7) >> 3
	}
	first, second, last = first|zeros, second|zeros, last|zeros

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
		mem.Store64(p, i+16, last)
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

// tieOfPowerOfTwo returns the parity of the last digit that strconv picks for a
// power of two that lies midway between two decimals. Go releases differ on it.
func tieOfPowerOfTwo(hidden uint64, binary int) uint64 {
	size := 64
	if hidden < 1<<52 {
		size = 32
	}
	var buf [Padding]byte
	text := strconv.AppendFloat(buf[:0], math.Ldexp(float64(hidden), binary), 'e', -1, size)
	return uint64(text[bytes.IndexByte(text, 'e')-1] & 1)
}

func putExponent(p mem.Pointer, i, exponent int) int {
	if exponent < 0 {
		mem.Store16(p, i, '-'<<8|'e')
		return PutUint(p, i+2, uint64(-exponent))
	}
	mem.Store16(p, i, '+'<<8|'e')
	return PutUint(p, i+2, uint64(exponent))
}
