//go:build goexperiment.jsonv2

package encode

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
)

// A strict plan is that of encoding/json, with the functions in this file where json/v2 differs.

var (
	byteType     = reflect.TypeFor[byte]()
	durationType = reflect.TypeFor[time.Duration]()
)

// compileStrictly reports whether json/v2 has a rule of its own for the type of pl.
func (c *compiler) compileStrictly(pl *plan) bool {
	t := pl.typ
	switch pointer, kind := reflect.PointerTo(t), t.Kind(); {
	case kind == reflect.Interface && t.NumMethod() > 0:
		pl.weight, pl.encode = unknown, func(e *Encoder, pl *plan, p mem.Pointer, n int) int { return e.any(pl.ref.Value(p).Interface(), n) }
	case t == timeType, t == numberType:
		return false
	case hasMarshalJSONTo(pointer):
		pl.encode, pl.weight, pl.blamed = encodeStreamed, weight{mirrored: 1}, t
	case hasMarshaler(pointer):
		if !pl.addressable && !sharesMarshaler(t) {
			pl.encode, pl.elem, pl.blamed = encodeCopy, c.compile(t, true), t
		}
		return pl.elem != nil
	case t == durationType && !c.flags.Has(settings.DurationsAsNanos):
	case kind == reflect.Array && t.Elem() == byteType:
		pl.encode = func(e *Encoder, pl *plan, p mem.Pointer, n int) int {
			return e.base64(mem.Elements[byte](p, pl.size), n)
		}
	case kind != reflect.Pointer && c.isForeign(t):
		pl.encode, pl.weight = encodeForeign, weight{mirrored: 1}
	default:
		return false
	}
	return true
}

// sharesMarshaler reports whether t itself has the method that json/v2 prefers among those of its pointer.
func sharesMarshaler(t reflect.Type) bool {
	for _, method := range []reflect.Type{marshalerType, textAppenderType, textMarshalerType} {
		if reflect.PointerTo(t).Implements(method) {
			return t.Implements(method)
		}
	}
	return false
}

// encodeCopy gives a method the address of a copy of a value that may be read-only, shared or pooled.
func encodeCopy(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	own := reflect.New(pl.typ)
	own.Elem().Set(pl.ref.Value(p))
	return pl.elem.encode(e, pl.elem, own.UnsafePointer(), n)
}

// isForeign reports whether json/v2 must write what t is or points to. Nothing can be taken
// back from a mirror, so that includes a struct that may have to omit such a value.
func (c *compiler) isForeign(t reflect.Type) bool {
	met := map[reflect.Type]bool{}
	if c.leadsToForeign(t, met) {
		return true
	}
	if c.native == nil {
		c.native = map[reflect.Type]bool{}
	}
	maps.Copy(c.native, met)
	return false
}

// leadsToForeign searches the types that are not yet in met.
func (c *compiler) leadsToForeign(t reflect.Type, met map[reflect.Type]bool) bool {
	if met[t] || c.native[t] || t == numberType {
		return false
	}
	met[t] = true
	switch pointer := reflect.PointerTo(t); {
	case hasMarshaler(pointer):
		return hasMarshalJSONTo(pointer)
	case t.Kind() == reflect.Pointer:
		return c.leadsToForeign(t.Elem(), met)
	case t.Kind() == reflect.Map:
		key := t.Key()
		return key.Kind() != reflect.String && !model.IsInteger(key.Kind()) || hasMarshaler(reflect.PointerTo(key)) || key == durationType
	case t.Kind() != reflect.Struct:
		return false
	}
	seen := fields.For(t, c.flags)
	return seen.Foreign || slices.ContainsFunc(seen.Fields, func(f fields.Field) bool {
		return c.omitsAfterwards(f) && c.leadsToForeign(model.Reflect(f.Declared().Type), met)
	})
}

// omitsAfterwards reports whether only its output can tell that f is empty.
func (c *compiler) omitsAfterwards(f fields.Field) bool {
	if !f.OmitEmpty || !c.omitsByOutput() {
		return false
	}
	t := model.Reflect(f.Declared().Type)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		return !isNeverEmpty(t)
	}
	return !isNeverEmpty(t) && (hasMarshaler(reflect.PointerTo(t)) || t.Kind() == reflect.Struct || t.Kind() == reflect.Interface)
}

func isNeverEmpty(t reflect.Type) bool {
	return t == timeType || t == numberType || t.Kind() <= reflect.Float64 && !hasMarshaler(reflect.PointerTo(t))
}

// ifStrictlyEmpty is [ifEmpty] for the values that json/v2 would write as null, "", [] or {}.
func ifStrictlyEmpty(pl *plan, offset int) guard {
	if t := pl.typ; t.Kind() <= reflect.Float64 || hasMarshaler(reflect.PointerTo(t)) {
		return guard{}
	}
	return ifEmpty(pl, offset)
}

// unlessEmpty returns a plan that writes the member f with its comma, and takes it back if the value is empty.
func unlessEmpty(f fields.Field, value *plan) *plan {
	key := `,"` + f.Name + `":`
	isPlain := !f.NeedsEscaping()
	return &plan{encode: func(e *Encoder, _ *plan, p mem.Pointer, start int) int {
		var n int
		if isPlain {
			n = e.Write(start, key)
		} else {
			n = e.writeByte(e.Quote(f.Name, e.writeByte(start, ',')), ':')
		}
		e.mayOmitAt = n
		end := value.encode(e, value, p, n)
		e.mayOmitAt = 0
		switch {
		case end < 0:
		case end-n <= len("null") && e.isEmpty(n, end):
			e.trail.retract(start)
			e.checked, e.firstHigh = min(e.checked, start), min(e.firstHigh, start)
			return start
		case e.SkipMethods && (string(e.Bytes[n:end]) == Hole || strings.Contains(mem.StringOf(e.Bytes[n:end]), OptionalHole)):
			return e.Write(n, OptionalHole)
		}
		return end
	}}
}

// retract forgets the member whose comma is at start, which has been taken back.
func (t *trail) retract(start int) {
	if t.at <= start {
		return
	}
	open, isFirst := len(t.levels), false
	for ; open > 0 && t.levels[open-1].opener >= start; open-- {
		isFirst = t.levels[open-1].opener == start
	}
	if t.levels, t.at, t.isAfter = t.levels[:open], start, !isFirst; !isFirst {
		t.levels[open-1].index--
	}
}

// isEmpty reports whether the short value from n to end is. One that holds a gap is longer.
func (e *Encoder) isEmpty(n, end int) bool {
	c := mem.Load8(e.Base, n)
	return c == 'n' || end-n == 2 && (c == '"' || c|0x20 == '{')
}

// guardFallback makes pl leave a struct to json/v2 where its fallback may repeat the name of a field, or has one to refuse.
func guardFallback(pl *plan, seen fields.Struct) {
	names := make(map[string]bool, len(seen.Fields))
	for _, f := range seen.Fields {
		names[string(fields.AppendFolded(nil, f.Name))] = true
	}
	index := make([]int, 0, len(seen.Fallback.Path))
	for _, step := range seen.Fallback.Path {
		index = append(index, step.Index)
	}
	native := pl.encode
	pl.encode = func(e *Encoder, pl *plan, p mem.Pointer, n int) int {
		fallback, _ := pl.ref.Value(p).FieldByIndexErr(index)
		if fallback = reflect.Indirect(fallback); fallback.IsValid() && fallback.Len() > 0 && e.mayRefuse(fallback, names, n) {
			return encodeForeign(e, pl, p, n)
		}
		return native(e, pl, p, n)
	}
}

// mayRefuse reports whether json/v2 may object to the fallback of the struct at n, whose fields have those folded names.
func (e *Encoder) mayRefuse(fallback reflect.Value, names map[string]bool, n int) bool {
	if fallback.Type() == reflect.TypeFor[json.RawMessage]() {
		return !e.areNewMembers(fallback.Bytes(), names, n)
	}
	folded, key := make([]byte, 0, 64), reflect.New(fallback.Type().Key()).Elem()
	for entries := fallback.MapRange(); entries.Next(); {
		key.SetIterKey(entries)
		if folded = fields.AppendFolded(folded[:0], key.String()); names[string(folded)] || !utf8.ValidString(key.String()) {
			return true
		}
	}
	return false
}

// areNewMembers reports whether raw is an object that can stand at n, and has none of those folded names.
func (e *Encoder) areNewMembers(raw []byte, names map[string]bool, n int) bool {
	t := &e.text
	defer t.Release()
	if !e.loadStrictly(raw, n) || t.Byte(t.SkipSpace(0)) != '{' {
		return false
	}
	folded := make([]byte, 0, 64)
	for i, more := t.Open(t.SkipSpace(0), '}'); more; {
		key, end := t.Unquote(i)
		if folded = fields.AppendFolded(folded[:0], mem.StringOf(key)); names[string(folded)] {
			return false
		}
		i, more = t.Next(t.SkipLeniently(t.Colon(end)), '}')
	}
	return true
}
