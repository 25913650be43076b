package decode

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

// The string option puts a value inside a string. The dialects agree only on well-formed ones.

// quotedPlan returns the plan for a field that has the string option, given the plan without it.
func (c *compiler) quotedPlan(plain *plan) *plan {
	if c.isStrict() {
		return c.strictQuoted(plain)
	}
	pl := newPlan(plain.typ)
	pl.elem, pl.callsUser = plain, plain.callsUser
	switch kind := plain.typ.Kind(); {
	case dialect.QuotedAsLiteral:
		pl.decode = decodeQuotedLiteral
	case kind == reflect.Pointer:
		if elem := plain.typ.Elem().Kind(); elem == reflect.Pointer || elem == reflect.Interface {
			return plain
		}
		pl.elem = c.quotedPlan(c.inPlace(plain.typ.Elem()))
		pl.decode, pl.nullClears = decodeQuotedPointer, true
		c.addKind(pl)
	case plain.method == noMethod && scalars[kind] != nil:
		pl.decode = decodeQuotedScalar
	default:
		return plain
	}
	return pl
}

// quotedInteger takes the usual quoted value, for an integer of 64 bits at p. It returns 0 for all else.
func (d *Decoder) quotedInteger(p mem.Pointer, i int) (next int) {
	if v, end := number.ParseUint(d.Base, i+1); end > 0 && d.Byte(end) == '"' && int64(v) >= 0 {
		*(*uint64)(p) = v
		return end + 1
	}
	return 0
}

// decodeQuotedPointer is the pointer to a quoted value in json/v2, which "null" clears afterwards.
func decodeQuotedPointer(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if i = d.settle(i); i < 0 {
		return i
	}
	faults := d.faults
	end := decodePointer(d, pl, p, i)
	if end == i+len(`"null"`) && d.faults == faults && d.Word(i+1) == scan.Null && d.Byte(i) == '"' {
		*(*mem.Pointer)(p) = nil
	}
	return end
}

// decodeQuotedScalar is a quoted bool, number or string in json/v2, and a number as a key.
func decodeQuotedScalar(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) != '"' {
		if pl.typ == numberType {
			return d.refuseNumber(pl, p, i)
		}
		return d.unexpected(pl, p, i)
	}
	if pl.elem.op == opInt64 {
		if next := d.quotedInteger(p, i); next > 0 {
			return next
		}
	}
	if pl.typ == numberType {
		return decodeNumber(d, pl.elem, p, i)
	}
	content, end := d.Unquote(i)
	switch text := mem.StringOf(content); {
	case end < 0:
	case pl.elem.op == opString:
		d.setQuotedString(pl, p, content, i, end)
	case text == "null":
	case pl.elem.op != opBool:
		if dialect.QuotedNumbersStrict && !scan.IsNumber(text) {
			d.badNumber(pl.typ, content, i, end)
		} else {
			d.setNumber(pl, p, content, i, end)
		}
	case text == "true" || text == "false":
		*(*bool)(p) = text == "true"
	case d.isFirstFault():
		d.setTypeError(pl.typ, "string "+string(d.Bytes(i, end)), strconv.ErrSyntax, i, end)
	}
	return end
}

// decodeQuotedLiteral is a quoted value in v1, which reads the content as a literal that nothing has checked.
func decodeQuotedLiteral(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	plain := pl.elem
	if d.Byte(i) != '"' {
		if i = d.settle(i); i < 0 {
			return i
		}
	}
	switch c := d.Byte(i); {
	case c == '"':
		if plain.op == opInt64 {
			if next := d.quotedInteger(p, i); next > 0 {
				return next
			}
		}
		content, end := d.Unquote(i)
		if end < 0 {
			return end
		}
		return d.setLiteral(plain, p, content, i, end)
	case c == 'n':
		return plain.decode(d, plain, p, i)
	case startsNumber(c) && !d.UseNumber:
		if _, end, ok := d.rareFloat(i); !ok && end >= 0 {
			d.hugeNumber(i, end)
			return d.setLiteral(plain, p, []byte("null"), i, end)
		}
	}
	if d.isFirstFault() {
		d.failure.err = fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", pl.typ)
	}
	return d.Skip(i)
}

// setLiteral decodes content, which stands for the value from i to end, into a field of v1.
func (d *Decoder) setLiteral(field *plan, p mem.Pointer, content []byte, i, end int) int {
	if len(content) == 0 {
		return d.misquoted(field, content, end)
	}
	pl, first, text := field, content[0], mem.StringOf(content)
	if pl.isPointer() && first != 'n' {
		pl, p = pl.elem, d.pointee(pl, p)
	}
	switch {
	case pl.method == jsonMethod:
		return d.call(pl, p, d.slabs.Clone(content, 0), i, end)
	case text == "null":
		if pl.isPointer() {
			*(*mem.Pointer)(p) = nil
		}
	case pl.method == textMethod && first != '"':
		if first == 'n' {
			return d.misquoted(pl, content, end)
		}
		return d.misquoted(field, content, end)
	case first == '"':
		return d.setStringLiteral(field, pl, p, content, i, end)
	case pl.op == opBool && (text == "true" || text == "false"):
		*(*bool)(p) = first == 't'
	case first == 'n' || first == 't' || first == 'f':
		return d.misquoted(pl, content, end)
	case !startsNumber(first) || pl.op == opBool || pl.op == opString:
		return d.abort(failure{err: misquotedError(pl, content)})
	case pl.typ == numberType:
		*(*string)(p) = d.slabs.String(content, d.inputLeft(i))
	default:
		d.setNumber(pl, p, content, i, end)
	}
	return end
}

// setStringLiteral is setLiteral for content that starts with a quote. pl is the field without its pointer.
func (d *Decoder) setStringLiteral(field, pl *plan, p mem.Pointer, content []byte, i, end int) int {
	s, ok := d.unquoteAgain(content, i)
	switch {
	case !ok && pl.method == textMethod:
		return d.abort(failure{err: misquotedError(field, content)})
	case !ok:
		return d.abort(failure{err: misquotedError(pl, content)})
	case pl.method == textMethod:
		return d.call(pl, p, []byte(s), i, end)
	case pl.typ == numberType && !scan.IsNumber(s):
		return d.abort(failure{err: notANumber(content)})
	case pl.typ.Kind() == reflect.String:
		*(*string)(p) = s
	case d.isFirstFault():
		d.setTypeError(pl.typ, "string", nil, i, end)
	}
	return end
}

func (d *Decoder) misquoted(pl *plan, content []byte, end int) int {
	if d.isFirstFault() {
		d.failure.err = misquotedError(pl, content)
	}
	return end
}

func misquotedError(pl *plan, content []byte) error {
	return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", content, pl.typ)
}

// apostrophes undoes an escape that v1 takes only within a quoted string.
var apostrophes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`)

// unquoteAgain reads the JSON string that content holds, as v1 does.
func (d *Decoder) unquoteAgain(content []byte, i int) (s string, ok bool) {
	if text := mem.StringOf(content); strings.Contains(text, `\'`) {
		content = []byte(apostrophes.Replace(text))
	}
	inner := Get()
	defer inner.Release()
	inner.Load(content)
	content, end := inner.Unquote(0)
	return d.slabs.String(content, d.inputLeft(i)), end == inner.End
}
