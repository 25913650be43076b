package decode

import (
	"bytes"
	"errors"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

// In Go 1.27 a struct can have a fallback: a map or a raw object, which takes the
// members that no field does.

var errRawNotObject = errors.New("embedded raw value must be a JSON object")

// compileFallback returns the plan of a fallback of type t. Its elem is that of a map's values.
func (c *compiler) compileFallback(t reflect.Type) *plan {
	pl := newPlan(t)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t != rawType {
		pl.elem = c.inPlace(t.Elem())
	}
	return pl
}

func decodeOpenStruct(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '{' {
		return d.unexpected(pl, p, start)
	}
	var set fieldSet
	var unknown scan.Names
	var raw *[]byte
	given := 0 // the capacity that raw came with
	i, more := d.Open(start, '}')
	for ; more; i, more = d.Next(i, '}') {
		if d.Byte(i) != '"' {
			return scan.Bad
		}
		name, end := d.Unquote(i)
		if end < 0 {
			return end
		}
		var f *field
		if !d.Strict {
			f = pl.object.lookup(name)
		} else if f, end = d.strictField(&pl.object, name, &unknown, i, end); end < 0 {
			return end
		} else if name, _ = d.Unquote(i); f != nil && !set.add(f) && !d.allowsRepeats() {
			d.Repeated = i
			return stop
		}
		if f != nil {
			if i = d.Colon(end); i >= 0 {
				i = d.embeddedField(pl, f, p, i)
			}
			continue
		}
		fallback := pl.object.fallback
		switch _, hidden := fallback.reach(p); {
		case hidden != nil:
			i = d.hiddenStruct(pl, hidden, d.Colon(end))
		case fallback.plan.elem != nil:
			i = d.fallbackEntry(fallback, p, d.slabs.String(name, d.inputLeft(i)), end)
		default:
			if raw == nil {
				raw = (*[]byte)(fallback.holder(p).Addr().UnsafePointer())
				given = cap(*raw)
			}
			i = d.fallbackMember(raw, i, end)
		}
	}
	d.CloseNames(&unknown)
	if raw != nil && cap(*raw) != given {
		*raw = slices.Clip(*raw)
	}
	return i
}

// holder returns the map or raw object of the fallback f, in the struct at p.
func (f *field) holder(p mem.Pointer) reflect.Value {
	p, _ = f.reach(p)
	v := f.plan.ref.Value(p)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return reflect.Indirect(v)
}

// fallbackEntry decodes the value after the key that ends at i, over what the map has for it.
func (d *Decoder) fallbackEntry(f *field, p mem.Pointer, name string, i int) int {
	if i = d.Colon(i); i < 0 {
		return i
	}
	m, elem := f.holder(p), f.plan.elem
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	key, value := reflect.ValueOf(name).Convert(m.Type().Key()), reflect.New(elem.typ)
	if earlier := m.MapIndex(key); earlier.IsValid() {
		value.Elem().Set(earlier)
	}
	i = elem.decode(d, elem, value.UnsafePointer(), i)
	m.SetMapIndex(key, value.Elem())
	return i
}

// fallbackMember adds the member whose key lies from key to keyEnd to the object in raw.
func (d *Decoder) fallbackMember(raw *[]byte, key, keyEnd int) int {
	i := d.Colon(keyEnd)
	if i < 0 {
		return i
	}
	end := d.Skip(i)
	if end == scan.Bad {
		return end
	}
	const space = " \t\r\n"
	trimmed := (*raw)[:len(bytes.TrimRight(*raw, space))]
	object, closed := bytes.CutSuffix(trimmed, []byte("}"))
	switch object = bytes.TrimRight(object, space); {
	case len(*raw) == 0:
		object = append(*raw, '{')
	case !closed:
		if *raw = trimmed; d.isFirstFault() {
			d.setTypeError(rawType, "string", errRawNotObject, key, keyEnd)
		}
		return end
	case !bytes.HasSuffix(object, []byte("{")) && !bytes.HasSuffix(object, []byte(",")):
		object = append(object, ',')
	}
	object = append(append(object, d.Bytes(key, keyEnd)...), ':')
	if *raw = object; end >= 0 {
		*raw = append(append(object, d.Bytes(i, end)...), '}')
	}
	return end
}
