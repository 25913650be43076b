package plan

import (
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
)

// Field is a field of a struct, or of one that it embeds.
type Field struct {
	Plan   *Plan
	Offset int
	// Encode and Near repeat Plan.Encode and Offset, but are zero behind an embedded pointer.
	Encode Kind
	Near   int
	// Via has the embedded pointers that lead to the struct that Offset is in.
	Via  []Hop
	Name string
	// Index is the place in Plan.Fields.
	Index int

	selector string
}

// Hop is an embedded pointer.
type Hop struct {
	Offset int
	Type   reflect.Type // that it points to
}

// In returns the address of f in the struct at p, or nil if an embedded pointer is nil.
func (f *Field) In(p mem.Pointer) mem.Pointer {
	for _, hop := range f.Via {
		if p = *mem.At[mem.Pointer](p, hop.Offset); p == nil {
			return nil
		}
	}
	return mem.Add(p, f.Offset)
}

// Reach is [Field.In] that allocates for nil pointers.
func (f *Field) Reach(p mem.Pointer) mem.Pointer {
	for _, hop := range f.Via {
		pointer := mem.At[mem.Pointer](p, hop.Offset)
		if *pointer == nil {
			*pointer = reflect.New(hop.Type).UnsafePointer()
		}
		p = *pointer
	}
	return mem.Add(p, f.Offset)
}

// Field returns the field that a name on the wire matches, or nil.
func (pl *Plan) Field(name string) *Field { return pl.byName[name] }

// NeedsKnownField reports whether the struct would stay zero by mistake if it matched no field of its input.
// A struct{}, or one with nothing but the class, asks for no fields, and one with the option rest takes all.
func (pl *Plan) NeedsKnownField() bool {
	return pl.RestField == nil && (len(pl.Fields) > 0 || pl.ClassField == nil && pl.Type.NumField() > 0)
}

func (s *Set) compileStruct(pl *Plan) {
	pl.Class, pl.byName = &Symbol{Name: classOf(pl.Type)}, map[string]*Field{}
	members := MembersOf(model.Of(pl.Type), running{})
	for i, m := range members.Fields {
		pl.Fields, pl.Class.Fields = append(pl.Fields, *s.compileField(&m)), append(pl.Class.Fields, m.WireName)
		pl.Fields[i].Index = i
	}
	pl.ClassField, pl.RestField = s.compileField(members.Class), s.compileField(members.Rest)
	// These are the spellings that dubbo-go-hessian2 matches, best first.
	for spelling := range 4 {
		for i, m := range members.Fields {
			if name := [...]string{m.WireName, lowerFirst(m.Name), m.Name, strings.ToLower(m.Name)}[spelling]; pl.byName[name] == nil {
				pl.byName[name] = &pl.Fields[i]
			}
		}
	}
	pl.Code = codeFor(pl)
}

func isFlat(pl *Plan) bool {
	return pl.Encode == Struct && pl.Decode == Struct && pl.ClassField == nil && pl.RestField == nil &&
		len(pl.Fields) > 0 && !slices.ContainsFunc(pl.Fields, func(f Field) bool { return !f.isScalar() })
}

// isScalar reports whether f is a boolean, number, string or date both ways, and lies in its struct itself.
func (f *Field) isScalar() bool {
	return f.Encode == f.Plan.Decode && (f.Encode >= Bool && f.Encode <= String || f.Encode == Time)
}

// compileField returns the field for m, or nil if m is nil.
func (s *Set) compileField(m *Member) *Field {
	if m == nil {
		return nil
	}
	f := &Field{Plan: s.compile(model.Reflect(m.Type)), Name: m.WireName, selector: m.Selector()}
	for _, step := range m.Path[:len(m.Path)-1] {
		if f.Offset += step.Offset; step.Type.Kind() == reflect.Pointer {
			f.Via, f.Offset = append(f.Via, Hop{f.Offset, model.Reflect(step.Type.Elem())}), 0
		}
	}
	if f.Offset += m.Offset; f.Via == nil {
		f.Encode, f.Near = f.Plan.Encode, f.Offset
	}
	return f
}
