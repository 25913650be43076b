package decode

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// any decodes a google.protobuf.Any.
func (d *decoder) any(pl *plan.Message, p mem.Pointer, start int) int {
	typeAt, end := d.findType(start)
	switch {
	case end < 0:
		return failed
	case typeAt == 0 && d.Byte(d.SkipSpace(start+1)) == '}':
		return end
	case typeAt == 0 && d.options.DiscardUnknown:
		return d.skip(start, d.levels, false)
	case typeAt == 0:
		return d.fail(start, `missing "@type" field`)
	case !d.budget.Spend(end - start):
		return d.fail(start, plan.AnyTooDeep)
	}
	text, _ := d.unquote(typeAt)
	url := d.slabs.String(text, d.End-typeAt)
	mt, err := d.options.Resolver.FindMessageByURL(url)
	if err != nil {
		return d.fail(typeAt, "unable to resolve %s: %q", d.token(typeAt), fault.CauseOf(err))
	}
	content := mt.New().Interface()
	inner, q := plan.Of(content)
	if inner.Form == plan.Foreign {
		return d.handOver(pl.At(p), start, d.levels+1)
	}

	outside := d.doubt // required fields are not checked within an Any
	if inner.Form != plan.Object {
		end = d.wrapped(inner, q, start)
	} else if d.levels--; d.levels < 0 {
		end = d.fail(start, fault.TooDeep)
	} else {
		end = d.object(inner, q, start, true)
		d.levels++
	}
	if d.doubt = outside; end < 0 {
		return failed
	}
	wire, err := encode.Append(d.wire[:0], content, &proto.MarshalOptions{AllowPartial: true, Deterministic: true})
	if err != nil {
		return d.fail(start, "error in marshaling Any.value field: %s", fault.CauseOf(err))
	}
	if *mem.At[string](p, pl.Fields[0].Offset) = url; len(wire) > 0 {
		*mem.At[[]byte](p, pl.Fields[1].Offset) = d.slabs.Clone(wire, d.End-start)
	}
	if cap(wire) <= bufpool.MaxHeld {
		d.wire = wire
	}
	return end
}

// findType checks the object at start, and returns the index of its type, or 0, and the index after it.
func (d *decoder) findType(start int) (typeAt, end int) {
	i, more := d.open(start, '{')
	for ; more; i, more = d.next(i, '}') {
		switch name, value := d.key(i); {
		case value < 0:
			return 0, failed
		case string(name) != plan.TypeKey:
			i = d.skip(value, d.levels, false)
		case typeAt != 0:
			return 0, d.fail(i, `duplicate "@type" field`)
		case d.Byte(value) != '"':
			return 0, d.fail(value, "@type field value is not a string: %s", d.token(value))
		case d.Byte(value+1) == '"':
			return 0, d.fail(value, "@type field contains empty value")
		default:
			typeAt = value
			_, i = d.unquote(value)
		}
	}
	return typeAt, i
}

// wrapped decodes a well-known type from the "value" of the Any at start, which has been checked.
func (d *decoder) wrapped(pl *plan.Message, p mem.Pointer, start int) int {
	found := false
	i, more := d.open(start, '{')
	for ; more; i, more = d.next(i, '}') {
		switch name, value := d.key(i); {
		case string(name) == plan.TypeKey:
			i = d.scalarEnd(value)
		case string(name) != "value":
			i = d.unknown(i, value)
		case found:
			return d.fail(i, `duplicate "value" field`)
		default:
			i, found = d.body(pl, p, value), true
		}
	}
	if i >= 0 && !found && pl.Form != plan.Empty {
		return d.fail(i-1, `missing "value" field`)
	}
	return i
}
