package plan

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/mem"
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

	goName string
	depth  int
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

func (s *Set) compileStruct(pl *Plan) {
	pl.Class, pl.byName = &Symbol{Name: classOf(pl.Type)}, map[string]*Field{}
	var all []Field
	walk(pl.Type, Field{}, []reflect.Type{pl.Type}, func(f Field, t reflect.Type, option string) {
		special := &pl.ClassField
		switch f.Plan = s.compile(t); {
		case option == "rest" && t == reflect.TypeFor[map[string]any]():
			special = &pl.RestField
		case option != "class" || t.Kind() != reflect.String:
			if f.Via == nil {
				f.Encode, f.Near = f.Plan.Encode, f.Offset
			}
			all = append(all, f)
			return
		}
		if *special == nil || f.depth < (*special).depth {
			*special = &f
		}
	})
	// As in Go, the shallowest field of a name hides the others.
	winners := map[string]int{}
	for i, f := range all {
		if w, taken := winners[f.Name]; !taken || f.depth < all[w].depth {
			winners[f.Name] = i
		}
	}
	for i, f := range all {
		if winners[f.Name] == i {
			f.Index = len(pl.Fields)
			pl.Fields, pl.Class.Fields = append(pl.Fields, f), append(pl.Class.Fields, f.Name)
		}
	}
	// These are the spellings that dubbo-go-hessian2 matches, best first.
	for spelling := range 4 {
		for i := range pl.Fields {
			f := &pl.Fields[i]
			if name := [...]string{f.Name, lowerFirst(f.goName), f.goName, strings.ToLower(f.goName)}[spelling]; pl.byName[name] == nil {
				pl.byName[name] = f
			}
		}
	}
}

// walk visits the fields of the struct t, which lies at outer and within the types of path.
func walk(t reflect.Type, outer Field, path []reflect.Type, visit func(f Field, t reflect.Type, option string)) {
	for sf := range t.Fields() {
		tag := sf.Tag.Get("hessian")
		name, option, _ := strings.Cut(tag, ",")
		f := Field{Offset: outer.Offset + int(sf.Offset), Via: outer.Via, Name: cmp.Or(name, lowerFirst(sf.Name)), goName: sf.Name, depth: outer.depth + 1}
		inner := sf.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case tag == "-":
		case sf.Anonymous && inner.Kind() == reflect.Struct && (!isCustom(inner) || isEmbeddable(inner)) && !isTime(inner):
			if inner != sf.Type {
				f.Via, f.Offset = append(slices.Clip(f.Via), Hop{f.Offset, inner}), 0
			}
			if !slices.Contains(path, inner) {
				walk(inner, f, append(path, inner), visit)
			}
		case sf.IsExported():
			visit(f, sf.Type, option)
		}
	}
}

// isEmbeddable reports whether t is a struct with a substitute, which the struct
// that embeds it does not inherit, and with fields to give instead.
func isEmbeddable(t reflect.Type) bool {
	_, substituted := registry.substitutes[t]
	return substituted && showsFields(t)
}

// showsFields reports whether a struct has a field that is exported or embedded.
// One that has none, such as big.Int, would lose all its content.
func showsFields(t reflect.Type) bool {
	for f := range t.Fields() {
		if f.IsExported() || f.Anonymous {
			return true
		}
	}
	return false
}

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}
