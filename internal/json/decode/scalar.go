package decode

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/rfc3339"
	"github.com/taut/taut/internal/kernel/simd"
)

func decodeBool(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	switch c := d.Byte(i); {
	case d.Word(i) == scan.True:
		*(*bool)(p) = true
		return i + len("true")
	case c == 'f' && d.Word(i+1) == scan.False:
		*(*bool)(p) = false
		return i + len("false")
	case c == 't' || c == 'f':
		return d.retry(pl, p, i)
	}
	return d.unexpected(pl, p, i)
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

func decodeInt[T integer](d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) != '-' {
		if v, next := number.ParseUint(d.Base, i); next > 0 && T(v) >= 0 && uint64(T(v)) == v {
			*(*T)(p) = T(v)
			return next
		}
	} else if v, next := number.ParseUint(d.Base, i+1); next > 0 && T(-v) < 0 && uint64(T(-v)) == -v {
		*(*T)(p) = T(-v)
		return next
	}
	return d.rareNumber(pl, p, i)
}

func decodeFloat64(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if f, next := number.ParseFloat(d.Base, i); next > 0 {
		*(*float64)(p) = f
		return next
	}
	return d.rareNumber(pl, p, i)
}

func decodeFloat32(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if wide, next := number.ParseFloat(d.Base, i); next > 0 {
		if f, ok := number.Narrow(wide); ok {
			*(*float32)(p) = f
			return next
		}
	}
	return d.rareNumber(pl, p, i)
}

func startsNumber(c byte) bool { return c-'0' <= 9 || c == '-' }

// rareNumber takes what the kernels decline.
func (d *Decoder) rareNumber(pl *plan, p mem.Pointer, i int) int {
	if !startsNumber(d.Byte(i)) {
		return d.unexpected(pl, p, i)
	}
	end := d.SkipNumber(i)
	switch {
	case end < 0:
	case !d.Strict:
		d.setNumber(pl, p, d.Bytes(i, end), i, end)
	case !parseNumber(pl.ref.Value(p), mem.StringOf(d.Bytes(i, end))):
		return d.rareScalar(pl, p, i)
	}
	return end
}

// setNumber stores text, which is the value from i to end or its content, or records why it cannot.
func (d *Decoder) setNumber(pl *plan, p mem.Pointer, text []byte, i, end int) {
	v := pl.ref.Value(p)
	if parseNumber(v, mem.StringOf(text)) {
		return
	}
	if d.badNumber(pl.typ, text, i, end); dialect.FloatsSaturate && v.Kind() == reflect.Float32 {
		v.SetFloat(d.saturated(math.MaxFloat32, i))
	} else if dialect.FloatsSaturate && v.CanFloat() {
		v.SetFloat(d.saturated(math.MaxFloat64, i))
	}
}

// parseNumber stores text in v, an integer or a float, if it fits.
func parseNumber(v reflect.Value, text string) bool {
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		if err == nil {
			v.SetInt(n)
		}
		return err == nil
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, v.Type().Bits())
		if err == nil {
			v.SetUint(n)
		}
		return err == nil
	}
	f, err := strconv.ParseFloat(text, v.Type().Bits())
	if err == nil {
		v.SetFloat(f)
	}
	return err == nil
}

// decodeNumber decodes into a json.Number.
func decodeNumber(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	switch c := d.Byte(i); {
	case startsNumber(c):
		s, next := d.numberText(i)
		*(*string)(p) = s
		return next
	case c == '"':
		if s, next := d.string(i); scan.IsNumber(s) {
			*(*string)(p) = s
			return next
		}
	}
	return d.refuseNumber(pl, p, i)
}

// refuseNumber is [Decoder.unexpected] for a json.Number.
func (d *Decoder) refuseNumber(pl *plan, p mem.Pointer, i int) int {
	c := d.Byte(i)
	if c <= ' ' || c == 'n' || c != '"' && !dialect.NumberHasMethod {
		return d.unexpected(pl, p, i)
	}
	end := d.Skip(i)
	switch {
	case end < 0:
	case !dialect.NumberHasMethod:
		return d.abort(failure{err: notANumber(d.Bytes(i, end))})
	case d.isFirstFault():
		err := &json.UnmarshalTypeError{Value: kindName(c), Type: numberType}
		if d.failure.err = err; c == '"' {
			err.Value += " " + string(d.Bytes(i, end))
			setCause(err, strconv.ErrSyntax)
		}
	}
	return end
}

func notANumber(quoted []byte) error {
	return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", quoted)
}

func (d *Decoder) numberText(i int) (text string, next int) {
	if next = number.Skip(d.Base, i); next == 0 {
		if next = d.SkipNumber(i); next < 0 {
			return "", next
		}
	}
	return d.slabs.String(d.Bytes(i, next), d.inputLeft(i)), next
}

// string returns the content of the string whose quote is at i.
func (d *Decoder) string(i int) (s string, next int) {
	if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
		return d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1), end + 1
	}
	return d.longString(i)
}

// longString is string for any string.
func (d *Decoder) longString(i int) (s string, next int) {
	content, next := d.Unquote(i)
	return d.slabs.String(content, d.inputLeft(i)), next
}

func decodeString(d *Decoder, pl *plan, p mem.Pointer, i int) (next int) {
	if d.Byte(i) != '"' {
		if mem.Load16(d.Base, i) != ' '|'"'<<8 {
			return d.unexpected(pl, p, i)
		}
		i++
	}
	if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
		*(*string)(p) = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1)
		return end + 1
	}
	*(*string)(p), next = d.longString(i)
	return next
}

// decodeBytes decodes base64, or a list, into a slice of bytes.
func decodeBytes(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) != '"' {
		return decodeSlice(d, pl, p, i)
	}
	text, next := d.Unquote(i)
	if next < 0 {
		return next
	}
	target := (*[]byte)(p)
	if dialect.BytesReuseTarget && cap(*target) > 0 {
		b, err := base64.StdEncoding.AppendDecode((*target)[:0], text)
		if err != nil {
			return d.badBase64(pl, text, i, next)
		}
		if cap(b) != cap(*target) {
			b = slices.Clip(b)
		}
		*target = b
		return next
	}
	b := d.slabs.Bytes(simd.DecodedBase64Len(text), d.inputLeft(i))
	n, ok := simd.DecodeBase64(b, text)
	if !ok {
		return d.badBase64(pl, text, i, next)
	}
	*target = b[:n:n]
	return next
}

// badBase64 refuses text, which is the content of the string from i to end.
func (d *Decoder) badBase64(pl *plan, text []byte, i, end int) int {
	if d.isFirstFault() {
		if _, d.failure.err = base64.StdEncoding.AppendDecode(nil, text); dialect.CausesWrapped {
			d.setTypeError(pl.typ, "string", d.failure.err, i, end)
		}
	}
	return end
}

// decodeRaw decodes into a json.RawMessage.
func decodeRaw(d *Decoder, _ *plan, p mem.Pointer, i int) int {
	i = d.SkipSpace(i)
	end := d.Skip(i)
	if end < 0 {
		return end
	}
	if target := (*[]byte)(p); cap(*target) >= end-i {
		*target = append((*target)[:0], d.Bytes(i, end)...)
	} else {
		*target = d.slabs.Clone(d.Bytes(i, end), d.inputLeft(i))
	}
	return end
}

// decodeTime needs no check of the input first, since it has no side effects.
func decodeTime(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if c := d.Byte(i); c == '"' {
		if t, end := rfc3339.Parse(d.Base, i+1); end > 0 && d.Byte(end) == '"' {
			*(*time.Time)(p) = t
			return end + 1
		}
	} else if dialect.TimeTakesStrings || c <= ' ' || c == 'n' {
		return d.unexpected(pl, p, i)
	}
	end := d.Skip(i)
	if end < 0 {
		return end
	}
	var err error
	if dialect.TimeTakesStrings {
		var t time.Time
		content, _ := d.Unquote(i)
		if err = t.UnmarshalText(content); err == nil {
			*(*time.Time)(p) = t
		}
	} else {
		err = (*time.Time)(p).UnmarshalJSON(d.Bytes(i, end))
	}
	if err != nil {
		return d.methodFailed(noMethod, err, i, end)
	}
	return end
}
