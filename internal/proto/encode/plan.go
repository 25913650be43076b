package encode

import (
	"reflect"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/proto/layout"
)

// Func writes the fields of the message at p, which is not nil.
type Func = func(e *Encoder, pl *Plan, p mem.Pointer, n int) int

// SizeFunc returns the size of the fields of the message at p, which may be nil.
type SizeFunc = func(pl *Plan, p mem.Pointer, deterministic bool) int

// Plan says how to encode one type of message.
type Plan struct {
	encode Func
	size   SizeFunc

	fields []Field // in the order of layout.Schema
	// first starts the steps, which end with opEnd: the fields in the order of
	// writing, with one for each oneof.
	first *Field
	// terms starts what measure adds up, if the plan is interpreted.
	terms *term
	// flat is nil if no message of the type is to be tried as a flat one.
	flat FlatFunc
	// flatSteps starts with all that a flat message does not have, and ends with opEnd.
	flatSteps *flatStep
	// isUnusual is set unless the steps are all that a message needs.
	isUnusual   bool
	interpreted bool // neither generated code nor protobuf-go encodes it
	required    layout.Required

	extensions int // an offset, or 0
	foreign    bool
	ref        mem.Ref
}

// Field returns the plan's kth field, in the order of layout.Schema.
func (pl *Plan) Field(k int) *Field { return mem.Index(pl.fields, k) }

// Child returns the plan of the messages in the kth field.
func (pl *Plan) Child(k int) *Plan { return pl.Field(k).child }

// Field says how to encode one field.
type Field struct {
	present layout.Test
	offset  int
	tag     Tag
	check   uint64 // for Encoder.Text
	op      op
	kind    layout.Kind
	child   *Plan // of a message or group, or of a map's entries

	tab     mem.Type // of a member of a oneof
	members []Field  // of a oneof; for opIndirect, the field itself
	source  *layout.MapSource
}

// Tag is a field's tag as it is written: its bytes end a little-endian word, whose
// lowest byte has their number.
type Tag uint64

// TagOf returns the Tag for the value of a tag.
func TagOf(tag uint64) Tag {
	var word [8]byte
	size := protowire.SizeVarint(tag)
	protowire.AppendVarint(word[:8-size], tag)
	word[0] = byte(size)
	return Tag(mem.Load64(mem.Pointer(&word), 0))
}

// op is what the interpreter does for a field: a layout.Kind for a single value, or one of these.
type op = layout.Kind

const (
	opOneof = layout.Group + 1 + iota
	opMessages
	opList // of anything else that is not packed
	opPacked
	opMap
	opStringMap
	opIndirect // the struct holds a pointer to the value
	opUnknown
	opEnd
	opText = layout.Text // of any kind, or bytes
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
	pl := &Plan{encode: encodeForeign, size: (*Plan).ForeignSize, foreign: true, isUnusual: true, ref: mem.RefTo(t)}
	compiled[t] = pl
	if s := layout.Of(t); s != nil {
		fill(pl, s)
		pl.terms = termsOf(s, pl)
		pl.planFlat(s)
		code, _ := layout.Generated.Find(t)
		if encode, _ := code.Encode.(Func); encode != nil {
			pl.encode, pl.interpreted, pl.isUnusual = encode, false, true
		}
		if flat, _ := code.Flat.(FlatFunc); flat != nil {
			pl.flat = flat
		}
		if size, _ := code.Size.(SizeFunc); size != nil {
			pl.size = size
		}
	}
	return pl
}

func fill(pl *Plan, s *layout.Struct) {
	pl.encode, pl.size, pl.foreign, pl.interpreted = interpret, interpretSize, false, true
	pl.extensions, pl.required = s.Extensions, s.Required()
	pl.isUnusual = pl.extensions != 0 || pl.required != nil
	steps := []Field{{op: opEnd}}
	for k := range s.Fields {
		f := compileField(&s.Fields[k])
		pl.fields = append(pl.fields, f)
		switch last := &steps[len(steps)-1]; s.Fields[k].Storage {
		case layout.Pointer, layout.FlaggedPointer, layout.ListPointer:
			steps = append(steps, f.within(opIndirect))
		case layout.Oneof:
			if last.op == opOneof && last.offset == f.offset {
				last.members = append(last.members, f)
			} else {
				steps = append(steps, f.within(opOneof))
			}
		default:
			steps = append(steps, f)
		}
	}
	if s.Unknown != 0 {
		steps = append(steps, Field{present: s.HasUnknown(), offset: s.Unknown, op: opUnknown})
	}
	slices.Reverse(steps)
	pl.first = &steps[0]
}

// within returns the step that reaches f by op.
func (f Field) within(op op) Field {
	return Field{present: f.present, offset: f.offset, op: op, members: []Field{f}}
}

func compileField(l *layout.Field) Field {
	f := Field{present: l.Present, offset: l.Offset, tag: TagOf(l.Tag()), op: l.Kind, kind: l.Kind, tab: l.Tab}
	if l.Kind == layout.Text {
		f.check = Checked
	}
	if l.Kind.IsString() || l.Kind == layout.Bytes {
		f.op = opText
	}
	if l.Storage == layout.Map {
		f.op, f.child, f.source = opMap, new(Plan), layout.SourceOf(l)
		fill(f.child, layout.EntryOf(l))
		if l.Type == reflect.TypeFor[map[string]string]() {
			f.op = opStringMap
		}
		return f
	}
	if l.Kind.IsMessage() {
		f.child = compile(l.Type.Elem())
	}
	switch {
	case !l.Desc.IsList():
	case l.Desc.IsPacked():
		f.op = opPacked
	case l.Kind == layout.Message:
		f.op = opMessages
	default:
		f.op = opList
	}
	return f
}

// member returns the member of the oneof f that the interface at p holds, and the
// address of its value; or nil.
func (f *Field) member(p mem.Pointer) (*Field, mem.Pointer) {
	if tab, wrapper := mem.Unpack(*(*any)(p)); wrapper != nil {
		for k := range f.members {
			if f.members[k].tab == tab {
				return &f.members[k], wrapper
			}
		}
	}
	return nil, nil
}

// Member returns the address of the value of f, a member of a oneof in the message at p, or nil if it is not set.
func (f *Field) Member(p mem.Pointer) mem.Pointer { return layout.Member(p, f.offset, f.tab) }

// HasExtensions reports whether the message at p has any, and must go to [Encoder.Foreign].
func (pl *Plan) HasExtensions(p mem.Pointer) bool {
	return layout.HasExtensions(p, pl.extensions)
}
