// Package fields decides which fields of a struct JSON sees, under which names
// and with which options. Encoding, decoding and the generator share it.
package fields

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/model"
)

// Field is a struct field that JSON sees.
type Field struct {
	Name string
	// Path leads through the embedded structs, if any, to the field itself.
	Path []model.Field

	OmitEmpty, OmitZero bool
	// Quoted is set where the string option applies.
	Quoted bool

	tagged bool
}

// Declared returns the field's own declaration.
func (f *Field) Declared() model.Field { return f.Path[len(f.Path)-1] }

// NeedsEscaping reports whether the name is written in more than one way.
func (f *Field) NeedsEscaping() bool { return strings.ContainsAny(f.Name, "<>&") }

// Hop is an embedded pointer on the way to a field.
type Hop struct {
	// Offset is from the start of the struct, or from the target of the hop before.
	Offset   int
	Target   reflect.Type
	Exported bool
}

// Location returns the pointers to follow to the field, and its offset after the last.
// The field must come from reflect.
func (f *Field) Location() (hops []Hop, offset int) {
	for i, step := range f.Path {
		offset += step.Offset
		if i < len(f.Path)-1 && step.Type.Kind() == reflect.Pointer {
			hops, offset = append(hops, Hop{offset, model.Reflect(step.Type.Elem()), step.Exported}), 0
		}
	}
	return hops, offset
}

// embedded is a struct whose fields are promoted.
type embedded struct {
	typ   model.Type
	path  []model.Field
	twice bool // it is embedded again at the same depth, so its own fields conflict
}

// Of returns the fields of the struct type t in the order of their declarations.
// ok is false if t must be left to encoding/json.
func Of(t model.Type) (fields []Field, ok bool) { return collect(t, dialect.IsV2Field) }

// InEveryDialect is [Of], but ok is false if it would be in any build.
func InEveryDialect(t model.Type) (fields []Field, ok bool) { return collect(t, dialect.MayBeV2Field) }

// InV1 returns the fields that the first dialect sees, which takes every struct.
func InV1(t model.Type) []Field {
	fields, _ := collect(t, func(model.Field, bool, bool) bool { return false })
	return fields
}

func collect(t model.Type, isForeign dialect.FieldTest) (fields []Field, ok bool) {
	settled := map[string]bool{} // names that a lesser depth took or cancelled
	entered := map[model.Type]bool{t: true}
	for level := []embedded{{typ: t}}; len(level) > 0; {
		var deeper []embedded
		rivals := map[string][]Field{}
		for _, owner := range level {
			for _, declared := range owner.typ.Fields() {
				f, use := read(declared, isForeign)
				f.Path = append(slices.Clip(owner.path), declared)
				switch inner := pointee(declared.Type); {
				case use == foreign:
					return nil, false
				case use == promoted && !entered[inner]:
					entered[inner] = true
					deeper = append(deeper, embedded{typ: inner, path: f.Path})
				case use == promoted:
					if i := slices.IndexFunc(deeper, func(e embedded) bool { return e.typ == inner }); i >= 0 {
						deeper[i].twice = true
					}
				case use == named && !settled[f.Name]:
					rivals[f.Name] = append(rivals[f.Name], f)
					if owner.twice {
						rivals[f.Name] = append(rivals[f.Name], f)
					}
				}
			}
		}
		for name, candidates := range rivals {
			settled[name] = true
			if len(candidates) > 1 {
				candidates = slices.DeleteFunc(candidates, func(f Field) bool { return !f.tagged })
			}
			if len(candidates) == 1 {
				fields = append(fields, candidates[0])
			}
		}
		level = deeper
	}
	slices.SortFunc(fields, func(a, b Field) int {
		return slices.CompareFunc(a.Path, b.Path, func(x, y model.Field) int { return x.Index - y.Index })
	})
	return fields, true
}

// use is what becomes of a declared field.
type use int

const (
	ignored use = iota
	named
	promoted
	foreign
)

func read(declared model.Field, isForeign dialect.FieldTest) (Field, use) {
	tag := declared.Tag.Get("json")
	kind := pointee(declared.Type).Kind()
	embedsStruct := declared.Embedded && kind == reflect.Struct
	if tag == "-" || !declared.Exported && !embedsStruct {
		return Field{}, ignored
	}
	name, rest, _ := strings.Cut(tag, ",")
	options := strings.Split(rest, ",")
	quotable := kind >= reflect.Bool && kind <= reflect.Float64 || kind == reflect.String
	f := Field{
		Name:      name,
		OmitEmpty: slices.Contains(options, "omitempty"),
		OmitZero:  slices.Contains(options, "omitzero"),
		Quoted:    quotable && slices.Contains(options, "string"),
		tagged:    name != "" && !strings.ContainsFunc(name, isReserved),
	}
	switch {
	case isForeign(declared, f.tagged, quotable):
		return f, foreign
	case f.tagged:
		return f, named
	case embedsStruct:
		return f, promoted
	}
	f.Name = declared.Name
	return f, named
}

// isReserved reports whether r spoils a name in a tag. So no name needs escaping
// other than for HTML.
func isReserved(r rune) bool {
	if r >= ' ' && r <= '~' {
		return strings.ContainsRune("\"'`\\", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// pointee looks through one unnamed pointer.
func pointee(t model.Type) model.Type {
	if t.Kind() == reflect.Pointer && !t.IsNamed() {
		return t.Elem()
	}
	return t
}
