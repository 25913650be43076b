package equal

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/proto/layout"
)

// plan says how to compare two messages of one type.
type plan struct {
	// words has the bits of all numbers that lie in the struct, and the presence bits.
	// Where some differ, numbers decides, since a float has more than one form.
	words   []layout.Test
	numbers []step
	texts   []int // the offsets of strings and bytes that are set unless empty
	steps   []step
	unknown int // an offset

	foreign bool        // protobuf-go compares it
	zero    mem.Pointer // an empty message, which stands in for a nil one
	ref     mem.Ref
}

// step says how to compare one field, if it is set in either message.
type step struct {
	present layout.Test
	offset  int
	op      op
	value   op    // of what a pointer or list holds
	size    int   // of that
	child   *plan // of a message

	tab     mem.Type // of a member of a oneof
	members []step   // of a oneof; for a map, its key and its value
	maps    mapaccess.Access
}

type op uint8

const (
	// A single value, which must be set in both messages.
	opBool op = iota
	opBits32
	opBits64
	opFloat32
	opFloat64
	opText // a string or bytes
	opMessage

	opPointer
	opOneof
	opList
	opListPointer
	opStringMap
	opMap
	opExtensions
)

var (
	plans plancache.Cache[*plan]
	// compiled is guarded by plans, which runs one compileRoot at a time.
	compiled = map[reflect.Type]*plan{}
)

// compileRoot returns nil for a type that protobuf-go compares.
func compileRoot(t reflect.Type) *plan {
	if t.Kind() == reflect.Pointer {
		if pl := compile(t.Elem()); !pl.foreign {
			return pl
		}
	}
	return nil
}

func compile(t reflect.Type) *plan {
	if pl := compiled[t]; pl != nil {
		return pl
	}
	s := layout.Of(t)
	pl := &plan{foreign: s == nil, zero: reflect.New(t).UnsafePointer(), ref: mem.RefTo(t)}
	compiled[t] = pl
	if s == nil {
		return pl
	}
	if pl.unknown = s.Unknown; s.Extensions != 0 {
		pl.steps = append(pl.steps, step{present: s.WordAt(s.Extensions), offset: s.Extensions, op: opExtensions})
	}
	for k := range s.Fields {
		pl.addField(s, &s.Fields[k])
	}
	return pl
}

func (pl *plan) addField(s *layout.Struct, l *layout.Field) {
	switch f := stepOf(l); {
	case l.Storage == layout.Oneof:
		if len(pl.steps) == 0 || pl.steps[len(pl.steps)-1].offset != f.offset {
			pl.steps = append(pl.steps, step{present: f.present, offset: f.offset, op: opOneof})
		}
		oneof := &pl.steps[len(pl.steps)-1]
		oneof.members = append(oneof.members, f)
	case f.op <= opFloat64:
		pl.numbers = append(pl.numbers, f)
		pl.addBits(l.Present)
		pl.addBits(s.BytesAt(f.offset, f.size))
	case f.op == opText && l.Storage == layout.Implicit:
		pl.texts = append(pl.texts, f.offset)
	default:
		pl.steps = append(pl.steps, f)
	}
}

func (pl *plan) addBits(bits layout.Test) {
	if k := slices.IndexFunc(pl.words, func(w layout.Test) bool { return w.Offset == bits.Offset }); k >= 0 {
		pl.words[k].Mask |= bits.Mask
	} else {
		pl.words = append(pl.words, bits)
	}
}

func stepOf(l *layout.Field) step {
	f := step{present: l.Present, offset: l.Offset, size: int(l.Type.Size()), tab: l.Tab}
	switch {
	case l.Storage == layout.Map:
		entry := layout.EntryOf(l).Fields
		f.op, f.maps, f.members = opMap, mapaccess.To(l.Type), []step{stepOf(&entry[0]), stepOf(&entry[1])}
		if l.Type == reflect.TypeFor[map[string]string]() {
			f.op = opStringMap
		}
		return f
	case l.IsFloat():
		f.value = [...]op{4: opFloat32, 8: opFloat64}[f.size]
	case l.Kind.IsNumber():
		f.value = [...]op{1: opBool, 4: opBits32, 8: opBits64}[f.size]
	case l.Kind.IsMessage():
		f.value, f.child = opMessage, compile(l.Type.Elem())
	default:
		f.value = opText
	}
	switch l.Storage {
	case layout.Pointer, layout.FlaggedPointer:
		f.op = opPointer
	case layout.List:
		f.op = opList
	case layout.ListPointer:
		f.op = opListPointer
	default:
		f.op = f.value
	}
	return f
}
