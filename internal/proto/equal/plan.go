package equal

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/proto/layout"
)

// Func compares the messages at p and q. A nil one stands for an empty one.
type Func = func(pl *Plan, p, q mem.Pointer) bool

// Plan says how to compare two messages of one type.
type Plan struct {
	// generated is nil if the type has no generated code.
	generated Func
	fields    []Step // for that code, in the order of layout.Schema

	// first starts the steps, which are sorted by class up to classValue, and end with classEnd.
	first   *Step
	unknown int // an offset
	// numbers decides where some bits differ, since a float has more than one form.
	numbers []Step

	foreign bool        // protobuf-go compares it
	zero    mem.Pointer // an empty message, which stands in for a nil one
	ref     mem.Ref
}

// Field returns the plan's kth field, in the order of layout.Schema.
func (pl *Plan) Field(k int) *Step { return mem.Index(pl.fields, k) }

// Child returns the plan of the messages in the kth field.
func (pl *Plan) Child(k int) *Plan { return pl.Field(k).child }

// Step says how to compare one field, or several.
type Step struct {
	present layout.Test
	offset  int
	class   class
	value   value // what the field, or its pointer or list, holds
	size    int   // of that; for classPart, of the part
	child   *Plan // of a message, a part, or a map's values

	tab     mem.Type // of a member of a oneof
	members []Step   // of a oneof; for a map, its key and its value
	maps    mapaccess.Access
}

// Each of the first classes has a small loop of its own, which costs far less than a switch for each field.
type class uint8

const (
	classBits class = iota // of the numbers and presence bits in one word
	classText              // a string or bytes, set unless empty
	classPointer
	classExtensions // before any child, which would be compared twice
	classOneof

	classPart // some neighbouring fields of a wide message
	classValue
	classList
	classListPointer
	classStringMap
	classMap
	classMessage

	classLastMessage // a classMessage that no other step follows
	classEnd
)

type value uint8

const (
	valueBool value = iota
	valueBits32
	valueBits64
	valueFloat32
	valueFloat64
	valueText // a string or bytes
	valueStringPointer
	valueMessage
)

var (
	plans plancache.Cache[*Plan]
	// compiled is guarded by plans, which runs one compileRoot at a time.
	compiled = map[reflect.Type]*Plan{}
)

func compileRoot(t reflect.Type) *Plan { return layout.CompileRoot(t, compile) }

func compile(t reflect.Type) *Plan {
	if pl := compiled[t]; pl != nil {
		return pl
	}
	s := layout.Of(t)
	pl := &Plan{foreign: s == nil, zero: reflect.New(t).UnsafePointer(), ref: mem.RefTo(t)}
	if compiled[t] = pl; s == nil {
		return pl
	}
	pl.unknown = s.Unknown
	var steps []Step
	if s.Extensions != 0 {
		steps = append(steps, Step{offset: s.Extensions, class: classExtensions})
	}
	parts, rest := partsOf(s)
	for _, fields := range parts {
		part := &Plan{unknown: s.Unknown, zero: pl.zero, ref: pl.ref}
		part.fill(s, fields, nil)
		steps = append(steps, Step{offset: fields[0].Offset, size: endOf(fields[len(fields)-1]) - fields[0].Offset, class: classPart, child: part})
	}
	pl.fill(s, rest, steps)
	// Code that is registered later still gets this plan, from that of a message that holds a t.
	for k := range s.Fields {
		pl.fields = append(pl.fields, stepOf(&s.Fields[k]))
	}
	code, _ := layout.Generated.Find(t)
	pl.generated, _ = code.Equal.(Func)
	return pl
}

// fill gives the plan some steps, and those of some fields of s.
func (pl *Plan) fill(s *layout.Struct, fields []layout.Field, steps []Step) {
	addBits := func(bits layout.Test) {
		if k := slices.IndexFunc(steps, func(f Step) bool { return f.class == classBits && f.present.Offset == bits.Offset }); k >= 0 {
			steps[k].present.Mask |= bits.Mask
		} else {
			steps = append(steps, Step{present: bits})
		}
	}
	for k := range fields {
		switch f := stepOf(&fields[k]); {
		case fields[k].Storage == layout.Oneof:
			if len(steps) == 0 || steps[len(steps)-1].offset != f.offset {
				steps = append(steps, Step{offset: f.offset, class: classOneof, members: []Step{{class: classEnd}}})
			}
			oneof := &steps[len(steps)-1]
			oneof.members = slices.Insert(oneof.members, len(oneof.members)-1, f)
		case f.class == classBits:
			pl.numbers = append(pl.numbers, f)
			addBits(f.present)
			addBits(s.BytesAt(f.offset, f.size))
		default:
			steps = append(steps, f)
		}
	}
	// What may take long keeps its order, so that a difference is found about as early as protobuf-go finds it.
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(min(a.class, classValue), min(b.class, classValue)) })
	if last := len(steps) - 1; last >= 0 && steps[last].class == classMessage {
		steps[last].class = classLastMessage
	}
	pl.first = &append(steps, Step{class: classEnd})[0]
}

// partsOf divides the plain fields of a wide message into runs of neighbours. Most
// runs are empty in both messages, which one comparison of their memory shows.
func partsOf(s *layout.Struct) (parts [][]layout.Field, rest []layout.Field) {
	const wide, partSize = 48, 128
	if len(s.Fields) < wide {
		return nil, s.Fields
	}
	var plain []layout.Field
	for _, f := range s.Fields {
		if f.Storage == layout.Implicit || f.Storage == layout.Pointer {
			plain = append(plain, f)
		} else {
			rest = append(rest, f)
		}
	}
	slices.SortFunc(plain, func(a, b layout.Field) int { return cmp.Compare(a.Offset, b.Offset) })
	for len(plain) > 0 {
		n := 1
		for n < len(plain) && endOf(plain[n])-plain[0].Offset <= partSize {
			n++
		}
		parts, plain = append(parts, plain[:n]), plain[n:]
	}
	return parts, rest
}

// endOf returns the offset after a plain field.
func endOf(f layout.Field) int {
	if f.Storage == layout.Pointer {
		return f.Offset + mem.WordSize
	}
	return f.Offset + int(f.Type.Size())
}

func stepOf(l *layout.Field) Step {
	f := Step{present: l.Present, offset: l.Offset, size: int(l.Type.Size()), tab: l.Tab, class: classValue}
	switch {
	case l.Storage == layout.Map:
		entry := layout.EntryOf(l).Fields
		f.class, f.maps, f.members = classMap, mapaccess.To(l.Type), []Step{stepOf(&entry[0]), stepOf(&entry[1])}
		f.members[0].offset, f.members[1].offset = layout.OffsetInCell(entry[0].Kind), layout.OffsetInCell(entry[1].Kind)
		f.child = f.members[1].child
		if l.Type == reflect.TypeFor[map[string]string]() {
			f.class = classStringMap
		}
		return f
	case l.IsFloat():
		f.class, f.value = classBits, [...]value{4: valueFloat32, 8: valueFloat64}[f.size]
	case l.Kind.IsNumber():
		f.class, f.value = classBits, [...]value{1: valueBool, 4: valueBits32, 8: valueBits64}[f.size]
	case l.Kind.IsMessage():
		if f.value, f.child = valueMessage, compile(l.Type.Elem()); !f.child.foreign {
			f.class = classMessage
		}
	default:
		if f.value = valueText; l.Storage == layout.Implicit {
			f.class = classText
		}
	}
	switch {
	case l.KeepsPointer():
		f.value = valueStringPointer
	case l.Storage == layout.Pointer || l.Storage == layout.FlaggedPointer:
		f.class = classPointer
	case l.Storage == layout.List:
		f.class = classList
	case l.Storage == layout.ListPointer:
		f.class = classListPointer
	}
	return f
}
