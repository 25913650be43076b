package java

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// maxDigits bounds the numbers that a BigDecimal is converted to. The twelve
// bytes of 1E+999999999 would otherwise take minutes and 400 MB.
const maxDigits = 100_000

// BigDecimal is java.math.BigDecimal: an integer divided by ten to the power of
// a scale. The zero value is 0. As with Java's equals, == tells 1.0 from 1.00.
type BigDecimal struct {
	digits   string // no leading zeros, so empty for 0
	scale    int32
	negative bool
}

// NewBigDecimal returns unscaled / 10^scale.
func NewBigDecimal(unscaled *big.Int, scale int32) BigDecimal {
	return BigDecimal{strings.TrimLeft(unscaled.String(), "-0"), scale, unscaled.Sign() < 0}
}

// ParseBigDecimal reads a number such as 12.50 or -1E+3, and keeps its scale.
func ParseBigDecimal(s string) (BigDecimal, error) {
	number, exponent := s, "0"
	if i := strings.IndexAny(s, "eE"); i >= 0 {
		number, exponent = s[:i], s[i+1:]
	}
	number, negative := strings.CutPrefix(number, "-")
	if !negative {
		number = strings.TrimPrefix(number, "+")
	}
	whole, fraction, _ := strings.Cut(number, ".")
	digits := whole + fraction
	// 40 bits hold every exponent that can give a scale, and the subtraction cannot overflow.
	power, err := strconv.ParseInt(exponent, 10, 40)
	scale := int64(len(fraction)) - power
	if err != nil || digits == "" || strings.Trim(digits, "0123456789") != "" || scale != int64(int32(scale)) {
		return BigDecimal{}, fmt.Errorf("invalid BigDecimal %.40q", s)
	}
	digits = strings.TrimLeft(digits, "0")
	return BigDecimal{digits, int32(scale), negative && digits != ""}, nil
}

// BigDecimalOf returns r exactly, with the fewest decimals. It fails if they
// never end, as for 1/3.
func BigDecimalOf(r *big.Rat) (BigDecimal, error) {
	decimals, exact := r.FloatPrec()
	if !exact {
		return BigDecimal{}, fmt.Errorf("%.40s has no exact decimal form", r.String())
	}
	return ParseBigDecimal(r.FloatString(decimals))
}

// Scale returns the number of decimals. It is negative for a number like 1E+3.
func (d BigDecimal) Scale() int32 { return d.scale }

// Unscaled returns d * 10^Scale. It fails if that has over 100,000 digits.
func (d BigDecimal) Unscaled() (*big.Int, error) {
	if len(d.digits) > maxDigits {
		return nil, fmt.Errorf("a BigDecimal of %d digits is too long to convert", len(d.digits))
	}
	n, _ := new(big.Int).SetString(d.signedDigits(), 10)
	return n, nil
}

// Rat returns d exactly. It fails if d has over 100,000 digits, or a scale beyond ±100,000.
func (d BigDecimal) Rat() (*big.Rat, error) {
	if d.digits == "" {
		return new(big.Rat), nil
	}
	if d.scale < -maxDigits || d.scale > maxDigits {
		return nil, fmt.Errorf("a BigDecimal of scale %d is too long to convert", d.scale)
	}
	n, err := d.Unscaled()
	if err != nil {
		return nil, err
	}
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(d.scale, -d.scale))), nil)
	if d.scale < 0 {
		return new(big.Rat).SetInt(n.Mul(n, power)), nil
	}
	return new(big.Rat).SetFrac(n, power), nil
}

// Float64 returns the float64 nearest to d. It fails if d is too large for one.
func (d BigDecimal) Float64() (float64, error) {
	if d.digits == "" {
		return 0, nil
	}
	// With the point in front, the exponent is small whenever the result is in
	// range. strconv reads only five digits of an exponent.
	f, err := strconv.ParseFloat("0."+d.digits+"e"+strconv.FormatInt(d.exponent()+1, 10), 64)
	if err != nil {
		return 0, fmt.Errorf("the BigDecimal %.40s overflows float64", d.String())
	}
	if d.negative {
		f = math.Copysign(f, -1)
	}
	return f, nil
}

// String returns what Java's toString does.
func (d BigDecimal) String() string {
	sign, digits := "", cmp.Or(d.digits, "0")
	if d.negative {
		sign = "-"
	}
	switch exponent := d.exponent(); {
	case d.scale == 0:
		return sign + digits
	case d.scale < 0 || exponent < -6:
		if len(digits) > 1 {
			digits = digits[:1] + "." + digits[1:]
		}
		return fmt.Sprintf("%s%sE%+d", sign, digits, exponent)
	case exponent < 0:
		return sign + "0." + strings.Repeat("0", int(-exponent-1)) + digits
	default:
		return sign + digits[:exponent+1] + "." + digits[exponent+1:]
	}
}

// exponent returns the power of ten that the first digit stands for.
func (d BigDecimal) exponent() int64 {
	return int64(max(len(d.digits), 1)) - 1 - int64(d.scale)
}

func (d BigDecimal) signedDigits() string {
	if d.negative {
		return "-" + d.digits
	}
	return cmp.Or(d.digits, "0")
}

// MarshalText returns the same as String.
func (d BigDecimal) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what [ParseBigDecimal] does.
func (d *BigDecimal) UnmarshalText(text []byte) (err error) {
	*d, err = ParseBigDecimal(string(text))
	return err
}

// MarshalHessian implements hessian.Marshaler.
func (d BigDecimal) MarshalHessian() (any, error) {
	return textWire{header{classBigDecimal}, d.String()}, nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (d *BigDecimal) UnmarshalHessian(decode func(any) error) error {
	return readText(decode, d, ParseBigDecimal, classBigDecimal)
}
