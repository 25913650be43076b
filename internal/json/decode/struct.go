package decode

import (
	"fmt"
	"reflect"

	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/model"
	"github.com/taut/taut/internal/number"
)

// leapSlots is the size of a Decoder's leaps. Structs that share a slot only guess worse.
const leapSlots = 1 << 11

func (c *compiler) compileStruct(pl *plan) {
	seen := fields.Of(model.Of(pl.typ))
	sources, ok := seen.Fields, !seen.Foreign && seen.Fallback == nil
	if !ok {
		pl.callsUser = true
		return
	}
	pl.decode = decodeStruct
	if generated, ok := Generated.Find(pl.typ); ok {
		pl.decode = generated
	}
	o := &pl.object
	o.fields, o.slot = make([]field, len(sources)), c.slots
	c.slots += len(sources) + 1
	for k, source := range sources {
		f, declared := newField(source), source.Declared()
		f.hops, f.offset = source.Location()
		f.plan = c.compile(model.Reflect(declared.Type), declared.Exported && declared.Type.IsNamed())
		if source.Quoted {
			f.plan = quotedPlan(f.plan)
		}
		if f.op = f.plan.op; f.hops != nil {
			f.op = opEmbedded
		}
		o.fields[k] = f
	}
	o.link()
}

func decodeStruct(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '{' {
		return d.unexpected(pl, p, start)
	}
	i := start + 1
	if d.Byte(i) != '"' {
		i = d.HopSpace(i)
	}
	if d.Byte(i) == '"' && d.Depth < scan.MaxDepth {
		d.Depth++
	} else {
		var more bool
		if i, more = d.Open(start, '}'); !more {
			return i
		}
	}

	for f := pl.object.at(0); ; f = f.following {
	key:
		if text := mem.Add(d.Base, i); f.HeadIs(text) && f.TailIs(text) {
			i += f.Len
		} else {
			var found *field
			if found, i = d.otherMember(&pl.object, f, i); found == nil {
				if i >= 0 && d.Byte(i) == ',' {
					i = d.HopSpace(i + 1)
					goto key
				}
				var more bool
				if i, more = d.Next(i, '}'); !more {
					return i
				}
				goto key
			}
			f = found
		}
		if d.Byte(i) == ' ' {
			i++
		}

		switch f.op {
		case opString:
			if d.Byte(i) == '"' {
				if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
					*mem.At[string](p, f.offset) = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1)
					i = end + 1
					goto separator
				}
				if *mem.At[string](p, f.offset), i = d.longString(i); i < 0 {
					return i
				}
				goto separator
			}
		case opInt64:
			if v, end := number.ParseUint(d.Base, i); end > 0 && int64(v) >= 0 {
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
		case opBool:
			if d.Word(i) == scan.True {
				*mem.At[bool](p, f.offset) = true
				i += len("true")
				goto separator
			} else if d.Word(i+1) == scan.False && d.Byte(i) == 'f' {
				*mem.At[bool](p, f.offset) = false
				i += len("false")
				goto separator
			}
		case opEmbedded:
			if i = d.embeddedField(pl, f, p, start, i); i < 0 {
				return i
			}
			goto separator
		case opNilable:
			if d.Word(i) == scan.Null && *mem.At[mem.Pointer](p, f.offset) == nil {
				i += len("null")
				goto separator
			}
		}
		if i = f.plan.decode(d, f.plan, mem.Add(p, f.offset), i); i < 0 {
			return i
		}

	separator:
		if d.Byte(i) == ',' {
			if i++; d.Byte(i) != '"' {
				i = d.HopSpace(i)
			}
			continue
		}
		if d.Byte(i) != '}' {
			i = d.HopSpace(i)
		}
		if d.Byte(i) == '}' {
			d.Depth--
			return i + 1
		}
		var more bool
		if i, more = d.Next(i, '}'); !more {
			return i
		}
	}
}

// otherMember reads a key at or after i that is not that of the expected field. It
// returns the field and the index after the colon; or, for an unknown key, nil
// and the index after the value.
func (d *Decoder) otherMember(o *object, expected *field, i int) (f *field, next int) {
	text := mem.Add(d.Base, i)
	leap := &d.leaps[(o.slot+expected.index)&(leapSlots-1)]
	if k := int(*leap); k < len(o.fields) && o.fields[k].HeadIs(text) && o.fields[k].TailIs(text) {
		f = &o.fields[k]
		next = i + f.Len
	} else if end := d.HopPlain(min(i+1, d.End)); d.Byte(i) == '"' && mem.Load16(d.Base, end) == '"'|':'<<8 {
		name := mem.Add(text, 1)
		f, next = o.table[o.home(name, end-i-1)], end+2
		switch {
		case f != nil && f.HeadIs(text) && f.TailIs(text):
		case f == nil && o.allASCII && isASCII(name, end-i-1) && !d.DisallowUnknownFields:
			if d.Byte(next) == ' ' {
				next++
			}
			return nil, d.Skip(next)
		default:
			f, next = d.anyKey(o, i)
		}
	} else {
		f, next = d.anyKey(o, i)
	}

	switch {
	case next < 0:
		return nil, next
	case f == nil:
		return nil, d.Skip(next)
	}
	*leap = uint16(f.index)
	return f, next
}

// anyKey reads a key of any form, and returns its field, if any, and the index of its value.
func (d *Decoder) anyKey(o *object, i int) (f *field, next int) {
	if i = d.SkipSpace(i); d.Byte(i) != '"' {
		return nil, scan.Bad
	}
	key, i := d.Unquote(i)
	if i < 0 {
		return nil, i
	}
	if f = o.lookup(key); f == nil && d.DisallowUnknownFields && d.failure.err == nil {
		d.failure.err = fmt.Errorf("json: unknown field %q", key)
	}
	return f, d.Colon(i)
}

// embeddedField decodes a field behind embedded pointers, and makes those that are nil.
// start and i are the indexes of the object and the value.
func (d *Decoder) embeddedField(pl *plan, f *field, object mem.Pointer, start, i int) int {
	p := object
	for _, hop := range f.hops {
		pointer := mem.At[mem.Pointer](p, hop.Offset)
		if *pointer == nil {
			if !hop.Exported {
				if !d.check() {
					return scan.Bad
				}
				i = d.SkipSpace(i)
				end := d.Skip(i)
				d.askMember(pl.ref.Value(object), d.KeyBefore(i), hollow(d.Bytes(i, end)), start)
				return end
			}
			*pointer = reflect.New(hop.Target).UnsafePointer()
		}
		p = *pointer
	}
	return f.plan.decode(d, f.plan, mem.Add(p, f.offset), i)
}
