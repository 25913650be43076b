// Package fields decides which fields of a struct JSON sees, under which names
// and with which options. Encoding, decoding and the generator share it.
package fields

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/model"
)

// Struct is what JSON sees of a struct.
type Struct struct {
	// Fields are in the order of their declarations.
	Fields []Field
	// Fallback, if not nil, holds the members that no field has. It is a map with string keys
	// or a json.RawMessage, or a pointer to either.
	Fallback *Field
	// Foreign is set if the struct must be left to encoding/json.
	Foreign bool
	// ForeignToDecode is set if it must be in decoding. Beside the foreign structs, that is one with the
	// string option on an UnmarshalJSONFrom: only encoding/json can show that option to the method.
	ForeignToDecode bool

	hasEmbedOption bool
}

// Field is a struct field that JSON sees.
type Field struct {
	Name string
	// Path leads through the embedded structs, if any, to the field itself.
	Path []model.Field

	OmitEmpty, OmitZero bool
	// Quoted is set where the string option applies. In Go 1.27 that is on any type.
	Quoted bool
	// StrictCase is set if a key must have the very case of the name.
	StrictCase bool

	tagged bool
}

// Declared returns the field's own declaration.
func (f *Field) Declared() model.Field { return f.Path[len(f.Path)-1] }

// NeedsEscaping reports whether the name is written in more than one way.
func (f *Field) NeedsEscaping() bool {
	return strings.ContainsAny(f.Name, "<>&\u2028\u2029") || f.HasControl()
}

// HasControl reports whether the name cannot stand in JSON as it is.
func (f *Field) HasControl() bool {
	return strings.ContainsFunc(f.Name, func(r rune) bool { return r < ' ' })
}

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

// Of returns what this program's encoding/json sees of the struct type t.
func Of(t model.Type) Struct { return collect(t, dialect.Current()) }

// InEveryDialect returns the fields that the first dialect sees, and whether all others see the same.
func InEveryDialect(t model.Type) (fields []Field, ok bool) {
	fields = collect(t, dialect.V1).Fields
	for _, rules := range []dialect.Rules{dialect.Experiment, dialect.V2} {
		if s := collect(t, rules); s.Foreign || s.hasEmbedOption || !slices.EqualFunc(s.Fields, fields, Field.equal) {
			return fields, false
		}
	}
	return fields, true
}

func (f Field) equal(g Field) bool {
	return f.Name == g.Name && slices.Equal(f.Path, g.Path) &&
		f.OmitEmpty == g.OmitEmpty && f.OmitZero == g.OmitZero && f.Quoted == g.Quoted && f.StrictCase == g.StrictCase
}

// fallbackName stands for a fallback among the names of fields, none of which is empty.
const fallbackName = ""

func collect(t model.Type, rules dialect.Rules) (s Struct) {
	settled := map[string]bool{} // names that a lesser depth took or cancelled
	entered := map[model.Type]bool{t: true}
	for level := []embedded{{typ: t}}; len(level) > 0; {
		var deeper []embedded
		rivals := map[string][]Field{}
		for _, owner := range level {
			for _, declared := range owner.typ.Fields() {
				f, use := s.read(declared, rules)
				f.Path = append(slices.Clip(owner.path), declared)
				switch inner := pointee(declared.Type); {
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
			if len(candidates) == 1 && name == fallbackName {
				s.Fallback = &candidates[0]
			} else if len(candidates) == 1 {
				s.Fields = append(s.Fields, candidates[0])
			}
		}
		level = deeper
	}
	slices.SortFunc(s.Fields, func(a, b Field) int {
		return slices.CompareFunc(a.Path, b.Path, func(x, y model.Field) int { return x.Index - y.Index })
	})
	s.ForeignToDecode = s.Foreign || rules != dialect.V1 && slices.ContainsFunc(s.Fields, Field.showsOptionToMethod)
	return s
}

func (f Field) showsOptionToMethod() bool {
	t := f.Declared().Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return f.Quoted && t.PointerMethods().Has(model.UnmarshalJSONFrom)
}

// use is what becomes of a declared field.
type use int

const (
	ignored use = iota
	named
	promoted
)

// read also notes in s what the field's tag means for the whole struct.
func (s *Struct) read(declared model.Field, rules dialect.Rules) (Field, use) {
	text, inner := declared.Tag.Get("json"), pointee(declared.Type)
	kind := inner.Kind()
	if text == "-" || !declared.Exported && (!declared.Embedded || kind != reflect.Struct) {
		return Field{}, ignored
	}
	t := parseTag(text, rules)
	embeds := rules == dialect.V2 && t.has("embed") && t.name == ""
	s.Foreign, s.hasEmbedOption = s.Foreign || t.isForeign(text, rules), s.hasEmbedOption || embeds
	switch {
	case t.name == "" && kind == reflect.Struct && (declared.Embedded || embeds):
		return Field{}, promoted
	case embeds && isFallback(inner):
		return Field{Name: fallbackName}, named
	case embeds: // the option is wrong here, and takes the others with it
		return Field{Name: declared.Name}, named
	case rules != dialect.V1 && !declared.Exported && needsMethods(inner, t):
		return Field{}, ignored
	}
	quotable := kind >= reflect.Bool && kind <= reflect.Float64 || kind == reflect.String
	return Field{
		Name:       cmp.Or(t.name, declared.Name),
		OmitEmpty:  t.has("omitempty"),
		OmitZero:   t.has("omitzero"),
		Quoted:     t.has("string") && (quotable || rules == dialect.V2),
		StrictCase: rules != dialect.V1 && t.has("case:strict") && !t.has("case:ignore"),
		tagged:     t.name != "",
	}, named
}

const codecMethods = dialect.Marshalers | dialect.Unmarshalers

var rawMessage = model.Of(reflect.TypeFor[json.RawMessage]())

func isFallback(t model.Type) bool {
	return t == rawMessage || t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !t.Key().PointerMethods().Has(codecMethods)
}

// needsMethods reports whether a field of that type and tag has methods to be called.
func needsMethods(t model.Type, tag tag) bool {
	return t.PointerMethods().Has(codecMethods) || tag.has("omitzero") && t.PointerMethods().Has(model.IsZero)
}

// pointee looks through one unnamed pointer.
func pointee(t model.Type) model.Type {
	if t.Kind() == reflect.Pointer && !t.IsNamed() {
		return t.Elem()
	}
	return t
}
