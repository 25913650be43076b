package wire

import (
	"math"
	"strconv"
)

// Decimal returns the double that has the shortest decimal digits of f, which is how Java
// writes a Float: 12.3, where widening would give 12.300000190734863.
func Decimal(f float32) float64 {
	v := float64(f)
	// In this range each power of ten below is exact, so the division rounds as parsing would.
	if size := math.Abs(v); size >= 1e-6 && size < 1e6 {
		scale := 1.0
		for size*scale < 1e5 {
			scale *= 10
		}
		for digits := 6; digits <= 9; digits++ { // fewer digits are six that end in zeros
			if decimal := math.RoundToEven(v*scale) / scale; float32(decimal) == f {
				return decimal
			}
			scale *= 10
		}
	}
	if f == 0 {
		return v
	}
	var text [24]byte
	decimal, err := strconv.ParseFloat(string(strconv.AppendFloat(text[:0], v, 'e', -1, 32)), 64)
	if err != nil || float32(decimal) != f { // rounding twice moves 7.038531e-26 to its neighbor
		return v
	}
	return decimal
}
