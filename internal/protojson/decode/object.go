package decode

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// message decodes into the message at p, one level down.
func (d *decoder) message(pl *plan.Message, p mem.Pointer, i int) int {
	if d.levels <= 0 {
		return d.fail(i, fault.TooDeep)
	}
	d.levels--
	i = d.body(pl, p, i)
	d.levels++
	return i
}

// nested makes the message that slot points to. It is [decoder.message] with one call fewer.
func (d *decoder) nested(pl *plan.Message, slot *mem.Pointer, i int) int {
	p := d.slabs.Slab(pl.Slab).New()
	*slot = p
	if pl.Form == plan.Object && d.levels > 0 {
		d.levels--
		i = d.object(pl, p, i, false)
		d.levels++
	} else {
		i = d.message(pl, p, i)
	}
	return i
}

// object decodes the fields of a message. If inAny, its type is among them.
func (d *decoder) object(pl *plan.Message, p mem.Pointer, start int, inAny bool) int {
	var few [4]uint64
	seen := mem.Pointer(&few)
	if pl.Marks > 64*len(few) {
		seen = mem.Data(make([]uint64, (pl.Marks+63)/64))
	}
	var extensions extensionSet
	i, more := start+1, true
	if mem.Load16(d.Base, start) != '{'|'"'<<8 {
		i, more = d.open(start, '{')
	}

	for slot := pl.Slot; more; {
		var f *plan.Field
		key, text, guess := i, mem.Add(d.Base, i), &d.guesses[slot&(guessSlots-1)]
		if names, k := pl.Names.List, int(*guess); k < len(names) && names[k].HeadIs(text) && names[k].TailIs(text) {
			f, slot, i = names[k].Field, names[k].Slot, i+names[k].Len
		} else if name := d.find(&pl.Names, i); name != nil {
			f, slot, i, *guess = name.Field, name.Slot, i+name.Len, uint16(name.Number)
		} else if f, i = d.otherMember(pl, p, i, inAny, &extensions); f == nil {
			i, more = d.next(i, '}')
			continue
		}
		if d.Byte(i) <= ' ' {
			i = d.SkipSpace(i + is(d.Byte(i), ' '))
		}
		if f.Mark.Set(seen) {
			return d.within(f, d.fail(key, "duplicate field %s", d.token(key)))
		}

		switch v := mem.Add(p, f.Offset); {
		case d.Word(i) == scan.Null && !f.TakesNull():
			i += len("null")
		case f.Storage == layout.Implicit:
			if f.Kind == plan.String && d.Byte(i) == '"' {
				if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
					*(*string)(v), i = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1), end+1
					break
				}
			}
			i, d.dropped = d.value(f, v, i), false
		case f.Storage == layout.Nilable && f.Kind == plan.Nested:
			i = d.nested(f.Child, (*mem.Pointer)(v), i)
		case f.Storage == layout.Oneof && f.OneofMark.Set(seen):
			i = d.fail(key, "error parsing %s, oneof %s is already set", d.token(key), f.Desc.ContainingOneof().FullName())
		default:
			i = d.field(f, p, i)
		}
		if i < 0 {
			return d.within(f, i)
		}

		switch mem.Load16(d.Base, i) {
		case ',' | '"'<<8:
			i++
		default:
			if d.Byte(i) == '}' {
				i, more = i+1, false
			} else {
				i, more = d.next(i, '}')
			}
		}
	}
	if len(pl.Required) > 0 && !d.doubt.found && pl.Required.Missing(p) {
		d.noteMissing(pl, p, start)
	}
	return i
}

// within adds f to the path of a failure.
func (d *decoder) within(f *plan.Field, i int) int {
	d.err.InField(f.Desc)
	return i
}

func (d *decoder) noteMissing(pl *plan.Message, p mem.Pointer, start int) {
	for k := range pl.Fields {
		if f := &pl.Fields[k]; f.Desc.Cardinality() == protoreflect.Required && !f.Present.Holds(p) {
			d.doubt = doubt{true, start, "required field " + string(f.Desc.FullName()) + " not set"}
			return
		}
	}
}

// find returns the name at i if it is written plainly, or else nil.
func (d *decoder) find(names *plan.Names, i int) *plan.Name {
	if d.Byte(i) != '"' {
		return nil
	}
	return names.Find(mem.Add(d.Base, i), d.HopPlain(i+1)-i-1)
}

// otherMember reads a key of any form. It returns its field and the
// index of its value; or, for a member that is no field, nil and the index after it.
func (d *decoder) otherMember(pl *plan.Message, p mem.Pointer, key int, inAny bool, extensions *extensionSet) (*plan.Field, int) {
	content, i := d.key(key)
	switch name := mem.StringOf(content); {
	case i < 0:
		return nil, failed
	case inAny && name == plan.TypeKey:
		return nil, d.scalarEnd(i)
	case plan.IsExtension(name) && pl.Form == plan.Object:
		return nil, d.extension(pl.At(p).ProtoReflect(), protoreflect.FullName(content[1:len(content)-1]), key, i, extensions)
	case pl.Names.Partial || !d.isInPlace(content, key) || d.Byte(key+len(name)+2) != ':': // or else find has looked
		if f := pl.Lookup(name); f != nil {
			return f, i
		}
	}
	return nil, d.unknown(key, i)
}

// unknown passes or refuses a member that is no field.
func (d *decoder) unknown(key, value int) int {
	if d.options.DiscardUnknown {
		return d.skip(value, d.levels, false)
	}
	return d.fail(key, "unknown field %s", d.token(key))
}

// field decodes into f, however the message at p holds it.
func (d *decoder) field(f *plan.Field, p mem.Pointer, i int) int {
	v := mem.Add(p, f.Offset)
	switch f.Storage {
	case layout.List:
		return d.list(f, (*mem.Slice)(v), i)
	case layout.Map:
		return d.entriesOf(f.Map, v, i)
	case layout.ListPointer:
		header := d.slabs.Slab(f.Header).New()
		*(*mem.Pointer)(v) = header
		return d.list(f, (*mem.Slice)(header), i)
	case layout.Oneof, layout.Pointer, layout.FlaggedPointer:
		box := d.slabs.Slab(f.Slab).New()
		if i = d.value(f, box, i); d.dropped {
			break
		}
		if f.Storage == layout.Oneof {
			*(*any)(v) = mem.Pack(f.Tab, box)
		} else {
			*(*mem.Pointer)(v) = box
		}
	default:
		i = d.value(f, v, i)
	}
	if d.dropped {
		d.dropped = false
	} else if f.Storage == layout.Flagged || f.Storage == layout.FlaggedPointer {
		f.Present.Set(p)
	}
	return i
}
