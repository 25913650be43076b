package encode

import (
	"encoding/base64"
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/simd"
)

func encodeBool(e *Encoder, _ *plan, p mem.Pointer, n int) int { return e.Bool(n, *(*bool)(p)) }

// Bool writes v.
func (e *Encoder) Bool(n int, v bool) int {
	// With no branch, since booleans are as good as random.
	var isTrue int
	if v {
		isTrue = 1
	}
	mem.Store64(e.Base, n, boolTexts[isTrue&1])
	return n + len("false") - isTrue
}

var boolTexts = [2]uint64{'f' | scan.False<<8, scan.True}

func encodeInt[T int | int8 | int16 | int32 | int64](e *Encoder, _ *plan, p mem.Pointer, n int) int {
	return number.PutInt(e.Base, n, int64(*(*T)(p)))
}

func encodeUint[T uint | uint8 | uint16 | uint32 | uint64 | uintptr](e *Encoder, _ *plan, p mem.Pointer, n int) int {
	return number.PutUint(e.Base, n, uint64(*(*T)(p)))
}

func encodeFloat64(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	if end := number.PutFloat64(e.Base, n, *(*float64)(p)); end >= 0 {
		return end
	}
	return e.notFinite(pl.typ, *(*float64)(p), n)
}

func encodeFloat32(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	if end := number.PutFloat32(e.Base, n, *(*float32)(p)); end >= 0 {
		return end
	}
	return e.notFinite(pl.typ, float64(*(*float32)(p)), n)
}

// encodeNumber encodes a json.Number.
func encodeNumber(e *Encoder, _ *plan, p mem.Pointer, n int) int {
	s := *(*string)(p)
	if end := number.PutText(e.Base, n, s); end > 0 {
		return end
	}
	switch {
	case s == "":
		return e.writeByte(n, '0')
	case scan.IsNumber(s):
		return e.Write(n, s)
	case e.isStrict():
		return e.refuse(n, json.Number(s), nil)
	}
	return e.fail(refusal(*(*json.Number)(p)))
}

func encodeBytes(e *Encoder, _ *plan, p mem.Pointer, n int) int {
	b := *(*[]byte)(p)
	if b == nil {
		return e.nilAs(n, settings.NilSliceIsNull, `""`)
	}
	return e.base64(b, n)
}

func (e *Encoder) base64(b []byte, n int) int {
	size := base64.StdEncoding.EncodedLen(len(b))
	e.Reserve(n, size)
	mem.Store8(e.Base, n, '"')
	simd.EncodeBase64(e.Bytes[n+1:], b)
	mem.Store8(e.Base, n+1+size, '"')
	return n + size + 2
}

// quoted returns the plan for a field that has the string option, given the plan without it.
// The option reaches through one pointer, to a scalar or to MarshalJSONTo.
func (c *compiler) quoted(plain *plan) *plan {
	pl := *plain
	pl.quoted = true
	switch t := plain.typ; {
	case plain.blamed != nil:
	case t.Kind() == reflect.Pointer && t.Elem().Kind() != reflect.Pointer:
		target := plain.elem
		if target == nil { // the pointer is still being compiled
			target = c.compile(t.Elem(), true)
		}
		if pl.op, pl.elem = opNilable, c.quoted(target); pl.elem == target {
			return plain
		}
	case scalars[t.Kind()] != nil:
		pl.encode, pl.op, pl.elem = encodeQuoted, opCall, plain
	default:
		return plain
	}
	return &pl
}

// quotedNumber has encoding/json refuse a bad number in the words for the string option.
type quotedNumber struct {
	N json.Number `json:",string"`
}

func encodeQuoted(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	if pl.elem.op == opString {
		end := e.Quote(*(*string)(p), n)
		inner := appendRepaired(e.scratch[:0], e.Bytes[n:end])
		e.keepScratch(inner)
		e.firstHigh = min(e.firstHigh, n)
		return e.Quote(mem.StringOf(inner), n)
	}
	if pl.typ == numberType {
		if s := *(*json.Number)(p); s != "" && !scan.IsNumber(string(s)) {
			return e.fail(refusal(quotedNumber{s}))
		}
	}
	mem.Store8(e.Base, n, '"')
	end := pl.elem.encode(e, pl.elem, p, n+1)
	switch {
	case end >= 0:
		return e.writeByte(end, '"')
	case e.isStrict():
		return e.refuse(n, pl.ref.Value(p).Interface(), nil)
	}
	return end
}
