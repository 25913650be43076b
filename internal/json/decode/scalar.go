package decode

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
	"github.com/taut/taut/internal/rfc3339"
	"github.com/taut/taut/internal/simd"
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
	if f, next := d.Float32(i); next > 0 {
		*(*float32)(p) = f
		return next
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
	if end < 0 || setNumber(pl.ref.Value(p), mem.StringOf(d.Bytes(i, end))) {
		return end
	}
	return d.unexpected(pl, p, i)
}

// setNumber stores text in v, an integer or a float, if it fits.
func setNumber(v reflect.Value, text string) bool {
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
	return d.unexpected(pl, p, i)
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
			return d.handOver(pl, p, i)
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
		return d.handOver(pl, p, i)
	}
	*target = b[:n:n]
	return next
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
	if d.Byte(i) != '"' {
		return d.unexpected(pl, p, i)
	}
	for whole := false; ; whole = true {
		if t, end := rfc3339.Parse(d.Base, i+1); end > 0 && d.Byte(end) == '"' {
			*(*time.Time)(p) = t
			return end + 1
		}
		if whole {
			return d.handOver(pl, p, i)
		}
		if d.SkipString(i) < 0 {
			return scan.Bad
		}
	}
}
