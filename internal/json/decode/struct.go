package decode

import (
	"fmt"
	"reflect"

	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
)

// leapSlots is the size of a Decoder's leaps. Structs that share a slot only guess worse.
const leapSlots = 1 << 11

func (c *compiler) compileStruct(pl *plan) {
	sources, ok := fields.Of(pl.typ)
	if !ok {
		pl.callsUser = true
		return
	}
	pl.decode = decodeStruct
	o := &pl.object
	o.fields, o.slot = make([]field, len(sources)), c.slots
	c.slots += len(sources) + 1
	for k, source := range sources {
		f, declared := newField(source), source.Declared()
		f.hops, f.offset = source.Location()
		f.plan = c.compile(declared.Type, declared.IsExported() && declared.Type.Name() != "")
		if source.Quoted {
			f.plan = quotedPlan(f.plan)
		}
		if f.op = f.plan.op; f.hops != nil {
			f.op = opEmbedded
		}
		o.fields[k] = f
	}
	o.index()
}

func decodeStruct(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '{' {
		return d.unexpected(pl, p, start)
	}
	i := start + 1
	if d.Byte(i) == '"' && d.Depth < scan.MaxDepth {
		d.Depth++
	} else {
		var more bool
		if i, more = d.Open(start, '}'); !more {
			return i
		}
	}

	for after := 0; ; { // after is the index of the field after the last one seen
		key := i
		k := after + int(d.leaps[(pl.object.slot+after)&(leapSlots-1)])
		var f *field
		if all := pl.object.fields; uint(k) < uint(len(all)) && all[k].headIs(d.Base, i) && all[k].tailIs(d.Base, i) {
			f, i = &all[k], i+all[k].keyLen
			if d.Byte(i) == ' ' {
				i++
			}
		} else if k, i = d.findField(&pl.object, after, i); k >= 0 {
			f = &pl.object.fields[k]
		} else {
			goto next
		}
		after = k + 1

		switch f.op {
		case opString:
			if d.Byte(i) == '"' {
				if end := d.HopPlain(i + 1); d.Byte(end) == '"' && end > i+1 && d.slabs.HasRoom() {
					*mem.At[string](p, f.offset) = d.slabs.ShortString(d.Base, i+1, end-i-1)
					i = end + 1
					goto separator
				}
			}
		case opInt64:
			if v, end := number.ParseUint(d.Base, i); end > 0 && v < 1<<63 {
				*mem.At[uint64](p, f.offset) = v
				i = end
				goto separator
			}
		case opFloat64:
			if v, end := number.ParseFloat(d.Base, i); end > 0 {
				*mem.At[float64](p, f.offset) = v
				i = end
				goto separator
			}
		case opEmbedded:
			i = d.embeddedField(pl, f, p, start, key, i)
			goto next
		}
		i = f.plan.decode(d, f.plan, mem.Add(p, f.offset), i)

	next:
		if i < 0 {
			return i
		}
	separator:
		switch d.Byte(i) {
		case ',':
			if i++; d.Byte(i) != '"' {
				i = d.HopSpace(i)
			}
		case '}':
			d.Depth--
			return i + 1
		default:
			var more bool
			if i, more = d.Next(i, '}'); !more {
				return i
			}
		}
	}
}

// findField reads a key that was not the one expected. It returns the index of
// the field and of its value; or else -1, and the index after the value.
func (d *Decoder) findField(o *object, after, i int) (k, next int) {
	if i = d.SkipSpace(i); d.Byte(i) != '"' {
		return -1, scan.Bad
	}
	key, i := d.Unquote(i)
	if i < 0 {
		return -1, i
	}
	if k = o.lookup(key); k >= 0 {
		d.leaps[(o.slot+after)&(leapSlots-1)] = int16(k - after)
	} else if d.DisallowUnknownFields && d.failure.err == nil {
		d.failure.err = fmt.Errorf("json: unknown field %q", key)
	}
	if i = d.Colon(i); i < 0 {
		return -1, i
	}
	if k < 0 {
		return k, d.Skip(i)
	}
	return k, i
}

// embeddedField decodes a field behind embedded pointers, and makes those that are nil.
// start, key and i are the indexes of the object, the key and the value.
func (d *Decoder) embeddedField(pl *plan, f *field, p mem.Pointer, start, key, i int) int {
	for _, hop := range f.hops {
		pointer := mem.At[mem.Pointer](p, hop.Offset)
		if *pointer == nil {
			if !hop.Exported {
				if !d.check() {
					return scan.Bad
				}
				i = d.SkipSpace(i)
				end := d.Skip(i)
				d.askMember(reflect.New(pl.typ).Elem(), d.SkipSpace(key), hollow(d.Bytes(i, end)), start)
				return end
			}
			*pointer = reflect.New(hop.Target).UnsafePointer()
			d.slabs.Count(int(hop.Target.Size()))
		}
		p = *pointer
	}
	return f.plan.decode(d, f.plan, mem.Add(p, f.offset), i)
}
