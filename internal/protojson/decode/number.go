package decode

import (
	"math"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/protojson/plan"
)

// limits holds, for each kind of integer, the largest magnitude of a positive and of a negative one.
var limits = [...][2]uint64{
	plan.Int32:  {math.MaxInt32, -math.MinInt32},
	plan.Named:  {math.MaxInt32, -math.MinInt32},
	plan.Null:   {math.MaxInt32, -math.MinInt32},
	plan.Int64:  {math.MaxInt64, -math.MinInt64},
	plan.Uint32: {math.MaxUint32, 0},
	plan.Uint64: {math.MaxUint64, 0},
}

// is returns 1 if c is want, and otherwise 0.
func is(c, want byte) int {
	if c == want {
		return 1
	}
	return 0
}

// integer decodes an integer, with or without quotes.
func (d *decoder) integer(f *plan.Field, v mem.Pointer, i int) int {
	quotes := is(d.Byte(i), '"')
	sign := is(d.Byte(i+quotes), '-')
	magnitude, next := number.ParseUint(d.Base, i+quotes+sign)
	if next > 0 && is(d.Byte(next), '"') == quotes {
		next += quotes
	} else {
		var text string
		var ok bool
		text, next = d.numberText(i)
		text, negative := strings.CutPrefix(text, "-")
		if magnitude, ok = wholeNumber(text); !ok {
			return d.invalid(f, i)
		}
		if sign = 0; negative {
			sign = 1
		}
	}
	if magnitude > limits[f.Kind][sign&1] {
		return d.invalid(f, i)
	}
	storeInteger(f, v, magnitude^-uint64(sign)+uint64(sign))
	return next
}

func storeInteger(f *plan.Field, v mem.Pointer, bits uint64) {
	if f.Size == 8 {
		*(*uint64)(v) = bits
	} else {
		*(*uint32)(v) = uint32(bits)
	}
}

// numberText returns the number at i, or the one that the string at i holds. It is empty if there is none.
func (d *decoder) numberText(i int) (text string, next int) {
	if d.Byte(i) == '"' {
		content, next := d.strictString(i)
		if text = mem.StringOf(content); !scan.IsNumber(text) {
			return "", next
		}
		return text, next
	}
	if next = d.numberEnd(i); next < 0 {
		return "", next
	}
	return mem.StringOf(d.Bytes(i, next)), next
}

// wholeNumber returns the value of a number without a sign, such as 1.5e1, if it is an integer that fits.
func wholeNumber(text string) (n uint64, ok bool) {
	mantissa, exponentText := text, ""
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		mantissa, exponentText = text[:e], text[e+1:]
	}
	if mantissa == "" || exponentText == "+" || exponentText == "-" {
		return 0, false
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	whole, fraction = strings.TrimPrefix(whole, "0"), strings.TrimRight(fraction, "0")
	if whole == "" && fraction == "" {
		return 0, true
	}
	exponent, err := int64(0), error(nil)
	if exponentText != "" {
		exponent, err = strconv.ParseInt(exponentText, 10, 32)
	}
	const maxDigits = 20
	if err != nil || int64(len(whole))+exponent > maxDigits {
		return 0, false
	}
	digits, zeros := whole+fraction, exponent-int64(len(fraction))
	if zeros >= 0 {
		digits += strings.Repeat("0", int(zeros))
	} else if kept := int64(len(digits)) + zeros; kept >= int64(len(strings.TrimRight(digits, "0"))) {
		digits = digits[:kept]
	} else {
		return 0, false
	}
	n, err = strconv.ParseUint(digits, 10, 64)
	return n, err == nil
}

// float decodes a float or a double.
func (d *decoder) float(f *plan.Field, v mem.Pointer, i int) int {
	x, next := number.ParseFloat(d.Base, i)
	ok := next > 0
	if ok && f.Kind == plan.Float {
		_, ok = number.Narrow(x)
	}
	if !ok {
		if x, next = d.rareFloat(i, 8*f.Size); next < 0 {
			return d.invalid(f, i)
		}
	}
	if f.Kind == plan.Float {
		*(*float32)(v) = float32(x)
	} else {
		*(*float64)(v) = x
	}
	return next
}

// rareFloat takes what the kernel declines, or returns scan.Bad.
func (d *decoder) rareFloat(i, bits int) (x float64, next int) {
	if d.Byte(i) == '"' {
		switch content, next := d.strictString(i); string(content) {
		case "NaN":
			return math.NaN(), next
		case "Infinity":
			return math.Inf(1), next
		case "-Infinity":
			return math.Inf(-1), next
		}
	}
	text, next := d.numberText(i)
	x, err := strconv.ParseFloat(text, bits)
	if err != nil {
		return 0, scan.Bad
	}
	return x, next
}
