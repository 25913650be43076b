// Package plan compiles a message's layout to what ProtoJSON needs in both
// directions: its fields in declared order, with their names ready to match and to write.
package plan

import (
	"reflect"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
)

// Message is the plan of one Go type of message. It is shared between cores, and never written to.
type Message struct {
	Form Form
	// Fields are in their declared order.
	Fields []Field
	// Present has the test of each field. They lie close together, since most fail in a wide message.
	Present []layout.Test
	// Names holds every spelling of the fields' names.
	Names Names
	// Marks is how many fields and oneofs there are.
	Marks int
	// Slot identifies the start of this message, as a Name's does the place after that name.
	Slot int
	Size int
	Slab *slab.Kind
	// Required is empty unless the message has required fields.
	Required layout.Required
	// Zero is an empty message, which stands in for a nil one.
	Zero mem.Pointer
	// Layout is nil if the form is Foreign.
	Layout *layout.Struct
	ref    mem.Ref
}

// At returns the message at p.
func (m *Message) At(p mem.Pointer) proto.Message { return layout.AsMessage(m.ref.Pointer(p)) }

// Field is the plan of a field, or of the keys or values of a map.
type Field struct {
	Present layout.Test
	Offset  int
	Kind    Kind
	Storage layout.Storage
	// NilIfEmpty is set where protobuf-go keeps empty bytes as nil.
	NilIfEmpty bool
	// InOneof is also set for an optional field of proto3. Nothing stands for either when it is not set.
	InOneof bool
	// Others is how many members of the same oneof follow this one.
	Others int
	Tab    mem.Type
	Child  *Message
	Enum   *Enum
	// Mark stands for the field in a set of those that were seen, and OneofMark for its oneof.
	Mark, OneofMark Mark
	// Size is that of one value, and Slab is where those of a list, a pointer or a oneof come from.
	Size int
	Slab *slab.Kind
	// Header is where the slice comes from that the opaque API points to.
	Header *slab.Kind
	// Texts holds a comma and the key: with the JSON name, and with the proto name.
	Texts [2]Text
	// Unset is what stands for the field when it is not set. It is empty where that is the zero value.
	Unset string
	Map   *Map
	Desc  protoreflect.FieldDescriptor
}

// Map is the part of a field's plan that is particular to maps.
type Map struct {
	*slab.MapKind
	// Key and Value have their offsets in a layout.Entry.
	Key, Value Field
	Type       reflect.Type
	Source     *layout.MapSource
}

// Mark is one bit in an array of 64-bit words.
type Mark struct {
	Offset int
	Bit    uint64
}

func markOf(index int) Mark { return Mark{index / 64 * 8, 1 << (index % 64)} }

// Set sets the bit in the array at p, and reports whether it was set already.
func (m *Mark) Set(p mem.Pointer) bool {
	word := mem.At[uint64](p, m.Offset)
	was := *word&m.Bit != 0
	*word |= m.Bit
	return was
}

var (
	roots     plancache.Cache[*Message]
	compiling sync.Mutex // guards the next three, and enums
	compiled  = map[reflect.Type]*Message{}
	slabs     = map[slabUse]*slab.Kind{}
	slots     int

	foreign = &Message{Form: Foreign}
)

func init() { mapaccess.Register[string, *structpb.Value]() }

// Of returns the plan for m, which must not be nil, and its address. Neither is of use
// if the form is Foreign.
func Of(m proto.Message) (*Message, mem.Pointer) {
	_, p := mem.Unpack(m)
	return *roots.Get(m, compileRoot), p
}

func compileRoot(t reflect.Type) *Message {
	if t.Kind() != reflect.Pointer {
		return foreign
	}
	compiling.Lock()
	defer compiling.Unlock()
	return compile(t.Elem())
}

func compile(t reflect.Type) *Message {
	if m := compiled[t]; m != nil {
		return m
	}
	m := &Message{Form: Foreign, Slab: slab.NewUnsharedKind(t), Zero: reflect.New(t).UnsafePointer(), ref: mem.RefTo(t)}
	compiled[t] = m
	s := layout.Of(t)
	if s == nil {
		return m
	}
	if m.Form = formOf(s); m.Form == Foreign {
		return m
	}
	m.Size, m.Present = int(t.Size()), make([]layout.Test, len(s.Fields))
	m.Layout, m.Slab, m.Required = s, slab.NewKind(t), s.Required()
	m.Slab.AllocateWith(layout.Allocator(t))
	m.Fields, m.Marks = make([]Field, len(s.Fields)), len(s.Fields)+s.Desc.Oneofs().Len()
	for k := range s.Fields {
		m.Fields[s.Fields[k].Desc.Index()] = compileField(&s.Fields[k])
	}
	for k := len(m.Fields) - 1; k >= 0; k-- {
		f := &m.Fields[k]
		m.Present[k] = f.Present
		f.NilIfEmpty = f.Storage == layout.Implicit && !s.Opaque
		if f.Mark = markOf(k); f.Storage == layout.Oneof {
			f.OneofMark = markOf(len(m.Fields) + f.Desc.ContainingOneof().Index())
			if k+1 < len(m.Fields) && m.Fields[k+1].OneofMark == f.OneofMark {
				f.Others = m.Fields[k+1].Others + 1
			}
		}
	}
	m.indexNames()
	return m
}

func compileField(l *layout.Field) Field {
	f := Field{
		Present: l.Present, Offset: l.Offset, Kind: kindOf(l.Desc), Storage: l.Storage,
		InOneof: l.Desc.ContainingOneof() != nil, Tab: l.Tab, Size: int(l.Type.Size()), Desc: l.Desc,
		Texts: [2]Text{keyText(l.Desc.JSONName()), keyText(l.Desc.TextName())},
	}
	switch {
	case l.Storage == layout.Map:
		entry := layout.EntryOf(l)
		f.Map = &Map{
			MapKind: slab.NewMapKind(l.Type, mapaccess.To(l.Type)), Type: l.Type, Source: layout.SourceOf(l),
			Key: compileField(&entry.Fields[0]), Value: compileField(&entry.Fields[1]),
		}
		f.Unset = "{}"
		return f
	case l.Desc.IsList():
		f.Unset = "[]"
	case l.Desc.HasPresence():
		f.Unset = "null"
	}
	switch l.Storage {
	case layout.ListPointer:
		f.Header = slabOf(reflect.SliceOf(l.Type), false)
		fallthrough
	case layout.List:
		f.Slab = slabOf(l.Type, true)
	case layout.Pointer, layout.FlaggedPointer:
		f.Slab = slabOf(l.Type, false)
	case layout.Oneof:
		f.Slab = slabOf(l.Wrapper, false)
	}
	if f.Kind == Nested {
		f.Child = compile(l.Type.Elem())
	} else if l.Desc.Enum() != nil {
		f.Enum = enumOf(l.Desc.Enum())
	}
	return f
}

// slabUse is what fields must have in common to share slabs.
type slabUse struct {
	element reflect.Type
	inLists bool
}

func slabOf(element reflect.Type, inLists bool) *slab.Kind {
	use := slabUse{element, inLists}
	if slabs[use] == nil {
		slabs[use] = slab.NewKind(element)
	}
	return slabs[use]
}
