package decode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
	"github.com/taut/taut/internal/kernel/number"
)

// leapSlots is the size of a Decoder's leaps. Structs that share a slot only guess worse.
const leapSlots = 1 << 11

func (c *compiler) compileStruct(pl *plan) {
	seen := fields.For(pl.typ, c.flags)
	pl.decode, pl.isForeign = decodeStruct, seen.ForeignToDecode
	o := &pl.object
	if c.isStrict() {
		// Past those in a fieldSet, a field is known again only by the very same key.
		ignoresCase := slices.ContainsFunc(seen.Fields, func(f fields.Field) bool { return !f.StrictCase })
		o.typ, pl.isForeign = pl.typ, pl.isForeign || len(seen.Fields) > fieldSetSize && ignoresCase
	}
	o.fields, o.slot = make([]field, len(seen.Fields)), c.slots
	c.slots += len(seen.Fields) + 1
	for k, source := range seen.Fields {
		f, declared := newField(source), source.Declared()
		f.plan = c.compile(model.Reflect(declared.Type), reachIf(declared.Exported && declared.Type.IsNamed()))
		if source.Quoted {
			f.plan = c.quotedPlan(f.plan)
		}
		if f.op = f.plan.op; f.hops != nil {
			f.op = opEmbedded
		}
		o.fields[k] = f
	}
	o.link()
	switch {
	case pl.isForeign:
		pl.decode, pl.callsUser, c.hasForeign = decodeForeign, true, true
	case seen.Fallback != nil:
		pl.decode, o.fallback = decodeOpenStruct, new(newField(*seen.Fallback))
		o.fallback.plan = c.compileFallback(model.Reflect(seen.Fallback.Declared().Type))
	}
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

	var set fieldSet
	var unknown scan.Names
	for f := pl.object.at(0); ; f = f.following {
	key:
		if text := mem.Add(d.Base, i); f.HeadIs(text) && f.TailIs(text) {
			i += f.Len
		} else {
			var found *field
			if found, i = d.otherMember(&pl.object, f, &unknown, i); found == nil {
				if i >= 0 && d.Byte(i) == ',' {
					i = d.HopSpace(i + 1)
					goto key
				}
				var more bool
				if i, more = d.Next(i, '}'); !more {
					d.CloseNames(&unknown)
					return i
				}
				goto key
			}
			f = found
		}
		if f.bit != 0 && !set.add(f) && !d.allowsRepeats() {
			d.Repeated = i
			return stop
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
			if i = d.embeddedField(pl, f, p, i); i < 0 {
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
			d.CloseNames(&unknown)
			return i + 1
		}
		var more bool
		if i, more = d.Next(i, '}'); !more {
			d.CloseNames(&unknown)
			return i
		}
	}
}

// otherMember reads a key at or after i that is not that of the expected field. It
// returns the field and the index after the colon; or, for an unknown key, nil
// and the index after the value.
func (d *Decoder) otherMember(o *object, expected *field, unknown *scan.Names, i int) (f *field, next int) {
	if d.leaps == nil {
		d.leaps = new([leapSlots]uint16)
	}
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
		case f == nil && o.allASCII && isASCII(name, end-i-1) && !d.DisallowUnknownFields && o.folded == nil:
			if d.Strict && !d.AddName(unknown, d.Bytes(i+1, end), i) {
				return nil, stop
			}
			if d.Byte(next) == ' ' {
				next++
			}
			return nil, d.Skip(next)
		default:
			f, next = d.anyKey(o, unknown, i)
		}
	} else {
		f, next = d.anyKey(o, unknown, i)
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
func (d *Decoder) anyKey(o *object, unknown *scan.Names, i int) (f *field, next int) {
	if i = d.SkipSpace(i); d.Byte(i) != '"' {
		return nil, scan.Bad
	}
	key, end := d.Unquote(i)
	if end < 0 {
		return nil, end
	}
	if d.Strict {
		f, end = d.strictField(o, key, unknown, i, end)
		return f, d.Colon(end)
	}
	if f = o.lookup(key); f == nil && d.DisallowUnknownFields && d.isFirstFault() {
		d.failure.err = fmt.Errorf("json: unknown field %q", key)
	}
	return f, d.Colon(end)
}

// strictField returns the field, if any, for the key from i to end, or else adds that to unknown.
// It also returns end, or stop if json/v2 refuses that key.
func (d *Decoder) strictField(o *object, key []byte, unknown *scan.Names, i, end int) (*field, int) {
	f, isAmbiguous := o.lookupStrictly(key)
	switch {
	case isAmbiguous, f == nil && d.DisallowUnknownFields && o.fallback == nil:
		return nil, d.refuseName(o, isAmbiguous, i, end)
	case (f == nil || f.bit == 0) && !d.AddName(unknown, key, i):
		return nil, stop
	}
	return f, end
}

// embeddedField decodes a field of the struct at p, which may lie behind embedded pointers.
func (d *Decoder) embeddedField(pl *plan, f *field, p mem.Pointer, i int) int {
	p, hidden := f.reach(p)
	if hidden != nil {
		return d.hiddenStruct(pl, hidden, i)
	}
	return f.plan.decode(d, f.plan, p, i)
}

// reach returns the address of f in the struct at p, and makes the embedded structs on the
// way. If one of those is not exported, it returns that type instead.
func (f *field) reach(p mem.Pointer) (_ mem.Pointer, hidden reflect.Type) {
	for _, hop := range f.hops {
		pointer := mem.At[mem.Pointer](p, hop.Offset)
		if *pointer == nil {
			if !hop.Exported {
				return nil, hop.Target
			}
			*pointer = reflect.New(hop.Target).UnsafePointer()
		}
		p = *pointer
	}
	return mem.Add(p, f.offset), nil
}

// hiddenStruct refuses the value at i, for a field of pl that lies in a hidden struct that is not there.
func (d *Decoder) hiddenStruct(pl *plan, hidden reflect.Type, i int) int {
	switch {
	case i < 0:
		return i
	case dialect.CausesWrapped:
		return d.refuseUnread(pl.typ, errHiddenStruct, i)
	case d.isFirstFault():
		d.failure.err = fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", hidden)
	}
	return d.Skip(i)
}
