package decode

import (
	"bytes"
	"encoding/base64"
	"slices"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/protojson/plan"
)

// value decodes one value of f to v.
func (d *decoder) value(f *plan.Field, v mem.Pointer, i int) int {
	switch f.Kind {
	case plan.String:
		if d.Byte(i) != '"' {
			break
		}
		if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
			*(*string)(v) = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1)
			return end + 1
		}
		content, next := d.unquote(i)
		*(*string)(v) = d.slabs.String(content, d.End-i)
		return next
	case plan.Nested:
		return d.nested(f.Child, (*mem.Pointer)(v), i)
	case plan.Int32, plan.Uint32, plan.Int64, plan.Uint64:
		return d.integer(f, v, i)
	case plan.Double, plan.Float:
		return d.float(f, v, i)
	case plan.Bool:
		if d.Word(i) == scan.True {
			*(*bool)(v) = true
			return i + len("true")
		}
		if d.Byte(i) == 'f' && d.Word(i+1) == scan.False {
			*(*bool)(v) = false
			return i + len("false")
		}
	case plan.Bytes:
		if d.Byte(i) == '"' {
			return d.base64(f, (*[]byte)(v), i)
		}
	case plan.Named, plan.Null:
		return d.enum(f, (*int32)(v), i)
	}
	return d.invalid(f, i)
}

func (d *decoder) base64(f *plan.Field, v *[]byte, i int) int {
	text, next := d.unquote(i)
	if next < 0 {
		return failed
	}
	b := d.slabs.Bytes(simd.DecodedBase64Len(text), d.End-i)
	n, ok := 0, false
	if len(text)%4 == 0 {
		n, ok = simd.DecodeBase64(b, text)
	}
	if !ok {
		var err error
		if n, err = encodingOf(text).Decode(b, text); err != nil {
			return d.invalid(f, i)
		}
	}
	if len(b)-n > slab.MaxShared { // room that was made for line breaks
		b = slices.Clone(b[:n])
	}
	if n > 0 || !f.NilIfEmpty {
		*v = slices.Clip(b[:n])
	}
	return next
}

// encodingOf tells the alphabet of text by its characters, and its padding by its length.
func encodingOf(text []byte) *base64.Encoding {
	url := bytes.IndexByte(text, '-') >= 0 || bytes.IndexByte(text, '_') >= 0
	switch padded := len(text)%4 == 0; {
	case url && padded:
		return base64.URLEncoding
	case url:
		return base64.RawURLEncoding
	case padded:
		return base64.StdEncoding
	}
	return base64.RawStdEncoding
}

func (d *decoder) enum(f *plan.Field, v *int32, i int) int {
	if name := d.find(&f.Enum.Names, i); name != nil {
		*v = name.Number
		return i + name.Len
	}
	if f.Kind == plan.Null && d.Word(i) == scan.Null {
		*v = 0
		return i + len("null")
	}
	if d.Byte(i) != '"' {
		return d.integer(f, mem.Pointer(v), i)
	}
	content, next := d.unquote(i)
	if next < 0 {
		return failed
	}
	if number, ok := f.Enum.Numbers[string(content)]; ok {
		*v = number
	} else if d.dropped = d.options.DiscardUnknown; !d.dropped {
		return d.invalid(f, i)
	}
	return next
}
