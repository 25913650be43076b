//go:build goexperiment.jsonv2

package decode

import (
	"encoding/base64"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/rfc3339"
	"github.com/taut/taut/internal/kernel/simd"
)

// A strict plan is that of encoding/json, with the functions in this file where json/v2 differs.

// tighten turns pl into the plan for json/v2.
func (c *compiler) tighten(pl *plan) {
	pl.nullClears = true
	switch t := pl.typ; {
	case t == timeType:
		pl.decode = decodeStrictTime
	case t == numberType:
		pl.decode = decodeStrictNumber
	case t == rawType, pl.method == jsonMethod, pl.method == textMethod:
	case pl.method == fromMethod:
		pl.decode = decodeByReference
	case pl.isForeign, pl.isUnsupported, t == reflect.TypeFor[time.Duration]() && !c.flags.Has(settings.DurationsAsNanos),
		t.Kind() == reflect.Map && !isPlainKey(t.Key()), pl.isDense():
		pl.decode, pl.op, pl.isForeign, pl.callsUser = decodeByReference, opCall, true, true
	case t.Kind() == reflect.Map:
		pl.decode = decodeStrictMap
	case t.Kind() == reflect.Interface:
		pl.decode = decodeStrictInterface
	case t.Kind() == reflect.Array && t.Elem() == reflect.TypeFor[byte]():
		pl.decode = decodeByteArray
	case t.Kind() == reflect.Array:
		pl.decode = decodeStrictArray
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		pl.decode = decodeStrictBytes
	case t.Kind() == reflect.Slice:
		pl.decode = decodeSlice
	case pl.object.fallback != nil:
		pl.decode = decodeStrictOpenStruct
	}
}

// isDense reports whether so much of a struct, list or map is left to json/v2 that it is quicker at the whole.
func (pl *plan) isDense() bool {
	if pl.typ.Kind() != reflect.Struct {
		return !pl.isPointer() && pl.elem != nil && pl.elem.gainsNothing()
	}
	// Handing a value over takes as long as taut saves on this many scalars.
	const cost = 3
	left, scalars := 0, 0
	for f := range pl.object.all() {
		switch kind := f.plan.typ.Kind(); {
		case f.plan.gainsNothing():
			left++
		case kind <= reflect.Float64 || kind == reflect.String:
			scalars++
		default:
			return false
		}
	}
	return left > 0 && scalars <= cost*left
}

// gainsNothing reports whether json/v2 or a method decodes all of a value, with no part worth a [Resume].
func (pl *plan) gainsNothing() bool {
	if pl.isPointer() && pl.elem != nil {
		pl = pl.elem
	}
	return pl.isForeign || pl.method == fromMethod && isSmall(pl.typ)
}

// isSmall reports whether a value of type t has room for only a few scalars.
func isSmall(t reflect.Type) bool {
	const most = 48
	switch kind := t.Kind(); {
	case t.Size() > most:
		return false
	case kind == reflect.Struct && t != timeType:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !isSmall(f.Type) })
	default:
		return kind <= reflect.Float64 || kind == reflect.String || t == timeType || kind == reflect.Array && isSmall(t.Elem())
	}
}

func isPlainKey(t reflect.Type) bool {
	return (t.Kind() == reflect.String || model.IsInteger(t.Kind())) && t != reflect.TypeFor[time.Duration]() &&
		!model.Of(t).PointerMethods().Has(dialect.Unmarshalers)
}

// needsMerging reports whether p has a map with entries, or an interface that holds
// something other than a pointer to decode into. Those are left to json/v2.
func (pl *plan) needsMerging(p mem.Pointer) bool {
	if pl.op != opNilable || *(*mem.Pointer)(p) == nil {
		return false
	}
	v := pl.ref.Value(p)
	if v.Kind() == reflect.Interface {
		held := v.Elem()
		return held.Kind() != reflect.Pointer || held.IsNil() || loops(held)
	}
	return v.Kind() == reflect.Map && v.Len() > 0
}

func decodeStrictMap(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if pl.needsMerging(p) {
		return decodeByReference(d, pl, p, i)
	}
	return decodeMap(d, pl, p, i)
}

// decodeStrictOpenStruct leaves to json/v2 a struct whose fallback is in use.
func decodeStrictOpenStruct(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if fallback := pl.object.fallback; fallback.hops != nil && *mem.At[mem.Pointer](p, fallback.hops[0].Offset) != nil ||
		fallback.hops == nil && *mem.At[mem.Pointer](p, fallback.offset) != nil {
		return decodeByReference(d, pl, p, i)
	}
	return decodeOpenStruct(d, pl, p, i)
}

func decodeStrictInterface(d *Decoder, pl *plan, p mem.Pointer, i int) (next int) {
	if *(*mem.Pointer)(p) == nil && pl.typ == anyType {
		*(*any)(p), next = d.any(i)
		return next
	}
	if c := d.Byte(i); c <= ' ' || c == 'n' {
		return d.unexpected(pl, p, i)
	}
	if *(*mem.Pointer)(p) == nil || pl.needsMerging(p) {
		return decodeByReference(d, pl, p, i)
	}
	held := pl.ref.Value(p).Elem()
	inner := d.planner().targetOf(held.Interface()).plan.elem
	return inner.decode(d, inner, held.UnsafePointer(), i)
}

var (
	anyType = reflect.TypeFor[any]()

	errTooFew  = errors.New("too few array elements")
	errTooMany = errors.New("too many array elements")
)

func decodeStrictArray(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '[' {
		return d.unexpected(pl, p, start)
	}
	n := 0
	i, more := d.Open(start, ']')
	for ; more; n++ {
		if n < pl.length {
			element := mem.Add(p, n*pl.elem.size)
			pl.elem.clear(element)
			i = pl.elem.decode(d, pl.elem, element, i)
		} else {
			i = d.Skip(i)
		}
		if i >= 0 && d.Byte(i) == ',' {
			i++
		} else {
			i, more = d.Next(i, ']')
		}
	}
	if i < 0 || n == pl.length {
		return i
	}
	cause := errTooMany
	for ; n < pl.length; n++ {
		pl.elem.clear(mem.Add(p, n*pl.elem.size))
		cause = errTooFew
	}
	err := d.semanticError(pl.typ, cause, start)
	err.ByteOffset = int64(d.offset(i - len("]")))
	err.JSONKind = ']'
	return d.failAt(err, i)
}

// plainBase64 returns the content of the string at i, and the length of what it stands
// for. next is 0 for anything but a string of whole groups.
func (d *Decoder) plainBase64(i int) (text []byte, size, next int) {
	if d.Byte(i) != '"' {
		return nil, 0, 0
	}
	text, next = d.Unquote(i)
	if size = simd.DecodedBase64Len(text); next < 0 || len(text) != base64.StdEncoding.EncodedLen(size) {
		return nil, 0, 0
	}
	return text, size, next
}

func decodeStrictBytes(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if text, size, next := d.plainBase64(i); next > 0 {
		b := *(*[]byte)(p)
		if cap(b) < size || b == nil {
			b = d.slabs.Bytes(size, d.inputLeft(i))
		}
		if n, ok := simd.DecodeBase64(b, text); ok && n == size {
			*(*[]byte)(p) = b[:n]
			return next
		}
	}
	return d.rareScalar(pl, p, i)
}

func decodeByteArray(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if text, size, next := d.plainBase64(i); next > 0 && size == pl.size {
		if n, ok := simd.DecodeBase64(mem.Elements[byte](p, size), text); ok && n == size {
			return next
		}
	}
	return d.rareScalar(pl, p, i)
}

func decodeStrictTime(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) == '"' {
		if t, end := rfc3339.Parse(d.Base, i+1); end > 0 && d.Byte(end) == '"' {
			*(*time.Time)(p) = t
			return end + 1
		}
		if text, next := d.Unquote(i); next >= 0 { // some writers escape the plus of a zone
			if t, end := rfc3339.Parse(mem.Data(text), 0); end > 0 && end == len(text) {
				*(*time.Time)(p) = t
				return next
			}
		}
	}
	return d.rareScalar(pl, p, i)
}

func decodeStrictNumber(d *Decoder, pl *plan, p mem.Pointer, i int) (next int) {
	if !startsNumber(d.Byte(i)) {
		return d.rareScalar(pl, p, i)
	}
	*(*string)(p), next = d.numberText(i)
	return next
}

// decodeStrictQuoted is a number in a string: a key, or a field with the string option.
func decodeStrictQuoted(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) == '"' {
		end := number.Skip(d.Base, i+1)
		if end > 0 && d.Byte(end) == '"' && parseNumber(pl.ref.Value(p), mem.StringOf(d.Bytes(i+1, end))) {
			return end + 1
		}
	}
	return d.rareScalar(pl, p, i)
}

// strictQuoted is [compiler.quotedPlan] for a number, or a pointer to one.
func (c *compiler) strictQuoted(plain *plan) *plan {
	if plain.isForeign {
		return plain
	}
	pl := newPlan(plain.typ)
	pl.decode, pl.elem, pl.nullClears, pl.isQuoted = decodeStrictQuoted, plain, true, true
	if plain.isPointer() {
		pl.decode, pl.elem = decodePointer, c.strictQuoted(c.inPlace(plain.typ.Elem()))
		c.addKind(pl)
	}
	return pl
}

// readsTokens reports whether json/v2 refuses a value for pl by its first token.
func (pl *plan) readsTokens() bool {
	kind := pl.typ.Kind()
	return pl.method == noMethod && (kind == reflect.Bool || kind == reflect.Struct || kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array)
}
