package decode

import (
	"bytes"
	"reflect"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
)

// quotedPlan returns the plan for a field that has the string option, given the plan without it.
func quotedPlan(plain *plan) *plan {
	pl := newPlan(plain.typ)
	pl.decode, pl.quoted, pl.elem = decodeQuoted, true, plain
	pl.nullClears = plain.nullClears
	if plain.isPointer() {
		pl.elem = plain.elem
	}
	if pl.elem.callsUser {
		pl.decode, pl.takesContainers = decodeForeign, true
	}
	return pl
}

// decodeQuoted takes a well-formed value inside a string. The looser forms that
// encoding/json also accepts differ between its versions, and go to it.
func decodeQuoted(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) != '"' {
		return d.unexpected(pl, p, i)
	}
	if pl.elem.op == opInt64 && !pl.nullClears { // which a pointer has
		if v, end := number.ParseUint(d.Base, i+1); end > 0 && d.Byte(end) == '"' && int64(v) >= 0 {
			*(*uint64)(p) = v
			return end + 1
		}
	}
	content, next := d.Unquote(i)
	if next < 0 {
		return next
	}
	target := p
	if pl.isPointer() {
		if target = *(*mem.Pointer)(p); target == nil {
			target = reflect.New(pl.elem.typ).UnsafePointer()
		}
	}
	if !d.setQuoted(pl.elem, target, content, i) {
		return d.handOver(pl, p, i)
	}
	if target != p {
		*(*mem.Pointer)(p) = target
	}
	return next
}

func (d *Decoder) setQuoted(pl *plan, p mem.Pointer, content []byte, i int) bool {
	switch text := mem.StringOf(content); {
	case pl.op == opBool:
		if text != "true" && text != "false" {
			return false
		}
		*(*bool)(p) = text == "true"
	case pl.op == opString:
		s, ok := d.unquoteAgain(content, i)
		if ok {
			*(*string)(p) = s
		}
		return ok
	case !scan.IsNumber(text):
		return false
	case pl.typ == numberType:
		*(*string)(p) = d.slabs.String(content, d.inputLeft(i))
	default:
		return setNumber(pl.ref.Value(p), text)
	}
	return true
}

// unquoteAgain reads the JSON string that content holds, unless it needs repair.
func (d *Decoder) unquoteAgain(content []byte, i int) (s string, ok bool) {
	inner := Get()
	defer inner.Release()
	inner.Load(content)
	if inner.Byte(0) != '"' {
		return "", false
	}
	content, end := inner.Unquote(0)
	if end != inner.End || bytes.Contains(content, []byte(string(utf8.RuneError))) {
		return "", false
	}
	return d.slabs.String(content, d.inputLeft(i)), true
}
