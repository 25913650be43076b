package encode

import (
	"encoding/base64"
	"math"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/protojson/plan"
)

// value writes one value of f, which is at v. There must be room for one of bounded size.
func (e *encoder) value(f *plan.Field, v mem.Pointer, n int) int {
	switch f.Kind {
	case plan.String:
		return e.quote(f, *(*string)(v), n)
	case plan.Nested:
		return e.message(f.Child, *(*mem.Pointer)(v), n)
	case plan.Int32:
		return number.PutInt(e.Base, n, int64(*(*int32)(v)))
	case plan.Uint32:
		return number.PutUint(e.Base, n, uint64(*(*uint32)(v)))
	case plan.Int64:
		return e.quotes(n, number.PutInt(e.Base, n+1, *(*int64)(v)))
	case plan.Uint64:
		return e.quotes(n, number.PutUint(e.Base, n+1, *(*uint64)(v)))
	case plan.Double:
		if end := number.PutFloat64(e.Base, n, *(*float64)(v)); end >= 0 {
			return end
		}
		return e.Write(n, nonFinite(*(*float64)(v)))
	case plan.Float:
		if end := number.PutFloat32(e.Base, n, *(*float32)(v)); end >= 0 {
			return end
		}
		return e.Write(n, nonFinite(float64(*(*float32)(v))))
	case plan.Bool:
		text, length := uint64('f'|scan.False<<8), len("false")
		if *(*bool)(v) {
			text, length = scan.True, len("true")
		}
		mem.Store64(e.Base, n, text)
		return n + length
	case plan.Bytes:
		b := *(*[]byte)(v)
		size := base64.StdEncoding.EncodedLen(len(b))
		e.Reserve(n, size)
		simd.EncodeBase64(e.Bytes[n+1:], b)
		return e.quotes(n, n+1+size)
	case plan.Named:
		return e.enum(f.Enum, *(*int32)(v), n)
	}
	mem.Store32(e.Base, n, scan.Null)
	return n + len("null")
}

// quotes puts quotes at start and end, around what lies between.
func (e *encoder) quotes(start, end int) int {
	mem.Store8(e.Base, start, '"')
	mem.Store8(e.Base, end, '"')
	return end + 1
}

func nonFinite(x float64) string {
	switch {
	case math.IsNaN(x):
		return `"NaN"`
	case x > 0:
		return `"Infinity"`
	}
	return `"-Infinity"`
}

func (e *encoder) enum(pl *plan.Enum, v int32, n int) int {
	if !e.options.UseEnumNumbers {
		if uint(v) < uint(len(pl.Texts)) && pl.Texts[v].Whole != "" {
			return e.put(n, &pl.Texts[v])
		}
		if text, ok := pl.OtherTexts[v]; ok {
			return e.Write(n, text)
		}
	}
	return number.PutInt(e.Base, n, int64(v))
}

var asciiEscapes, textEscapes = scan.NewEscapes("")

// quote writes s, a string of f. It needs room for one byte only.
func (e *encoder) quote(f *plan.Field, s string, start int) int {
	n := start + 1
	if int64(len(s))*simd.MaxEscape <= int64(e.Limit-n) {
		read, written := simd.Escape(mem.Add(e.Base, n), mem.StringData(s), len(s), asciiEscapes)
		if n += written; read == len(s) {
			return e.quotes(start, n)
		}
		s = s[read:]
	}
	if simd.CheckUTF8(s)&simd.Invalid != 0 {
		return e.fail("field %s contains invalid UTF-8", f.Desc.FullName())
	}
	const maxPiece = 4 << 10 // bounds the room that is made for the worst case
	for s != "" {
		size := min(len(s), maxPiece)
		e.Reserve(n, size*simd.MaxEscape)
		_, written := simd.Escape(mem.Add(e.Base, n), mem.StringData(s), size, textEscapes)
		n, s = n+written, s[size:]
	}
	return e.quotes(start, n)
}
