package plan

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/model"
)

// Declarations is what a program has said about its types. A running program knows
// all of it, and the generator only what shows in their methods.
type Declarations interface {
	HasClass(t model.Type) bool
	// IsEnum is for an integer type.
	IsEnum(t model.Type) bool
	// IsCustom reports whether t has an encoding of its own, and IsSubstituted whether [Substitute] gave it that.
	IsCustom(t model.Type) bool
	IsSubstituted(t model.Type) bool
}

var plainKinds = map[reflect.Kind]Kind{
	reflect.Bool: Bool, reflect.Float32: Float32, reflect.Float64: Float64, reflect.String: String, reflect.Interface: Interface,
	reflect.Pointer: Pointer, reflect.Slice: Slice, reflect.Array: Array, reflect.Map: Map,
}

// KindOf returns the kind of t, leaving aside its own encoding.
func KindOf(t model.Type, declared Declarations) Kind {
	switch k := t.Kind(); {
	case model.IsInteger(k):
		switch {
		case declared.IsEnum(t):
			return IntEnum
		case k == reflect.Int64, k == reflect.Int && strconv.IntSize == 64:
			return Int64
		case k == reflect.Int32:
			return Int32
		}
		return Integer
	case k == reflect.String && declared.HasClass(t):
		return StringEnum
	case (k == reflect.Slice || k == reflect.Array) && isByte(t.Elem(), declared):
		return Bytes
	case t.Known() == model.Any:
		return Any
	case isTime(t):
		return Time
	case k == reflect.Struct && (len(t.Fields()) == 0 || declared.HasClass(t) || showsFields(t)):
		return Struct
	}
	return plainKinds[t.Kind()]
}

func isTime(t model.Type) bool { return t.Known() == model.Time || t.Known() == model.LikeTime }

func isByte(t model.Type, declared Declarations) bool {
	return (t.Kind() == reflect.Uint8 || t.Kind() == reflect.Int8) && !declared.IsEnum(t) && !declared.IsCustom(t)
}

// showsFields reports whether a struct has a field that is exported or embedded.
// One that has none, such as big.Int, would lose all its content.
func showsFields(t model.Type) bool {
	return slices.ContainsFunc(t.Fields(), func(f model.Field) bool { return f.Exported || f.Embedded })
}

// Member is a field of a struct, or of one that it embeds.
type Member struct {
	model.Field
	// Path ends with the field, after the embedded ones that lead to it.
	Path []model.Field
	// WireName is what the class calls it.
	WireName string
}

// Selector returns the names in the path, as in ".Base.ID".
func (m *Member) Selector() string {
	var text strings.Builder
	for _, step := range m.Path {
		text.WriteString("." + step.Name)
	}
	return text.String()
}

// Members is what Hessian sees of a struct.
type Members struct {
	Fields []Member
	// Class and Rest have the options class and rest.
	Class, Rest *Member
}

// MembersOf returns the members of the struct t.
func MembersOf(t model.Type, declared Declarations) (members Members) {
	var all []Member
	walk(t, nil, declared, func(m Member, option string) {
		special := &members.Class
		switch {
		case option == "rest" && isFieldMap(m.Type):
			special = &members.Rest
		case option != "class" || m.Type.Kind() != reflect.String:
			all = append(all, m)
			return
		}
		if *special == nil || len(m.Path) < len((*special).Path) {
			*special = &m
		}
	})
	// As in Go, the shallowest field of a name hides the others.
	winners := map[string]int{}
	for i, m := range all {
		if w, taken := winners[m.WireName]; !taken || len(m.Path) < len(all[w].Path) {
			winners[m.WireName] = i
		}
	}
	for i, m := range all {
		if winners[m.WireName] == i {
			members.Fields = append(members.Fields, m)
		}
	}
	return members
}

// isFieldMap reports whether t is map[string]any itself.
func isFieldMap(t model.Type) bool {
	return t.Kind() == reflect.Map && !t.IsNamed() && IsPredeclared(t.Key()) && t.Key().Kind() == reflect.String &&
		IsPredeclared(t.Elem()) && t.Elem().Kind() == reflect.Interface
}

// IsPredeclared reports whether t is any, or a basic type that the language names after its kind.
func IsPredeclared(t model.Type) bool {
	return t.Known() == model.Any && !t.IsNamed() || t.String() == t.Kind().String()
}

// walk visits the fields of the struct t, to which the embedded fields of path lead.
func walk(t model.Type, path []model.Field, declared Declarations, visit func(m Member, option string)) {
	for _, f := range t.Fields() {
		tag := f.Tag.Get(Format.Name)
		name, option, _ := strings.Cut(tag, ",")
		m := Member{Field: f, Path: append(slices.Clip(path), f), WireName: cmp.Or(name, lowerFirst(f.Name))}
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case tag == "-":
		case f.Embedded && isFlattened(inner, declared):
			if !slices.ContainsFunc(m.Path, func(step model.Field) bool { return step.Owner == inner }) {
				walk(inner, m.Path, declared, visit)
			}
		case f.Exported:
			visit(m, option)
		}
	}
}

// isFlattened reports whether an embedded t gives its fields. A substitute is not
// inherited, so such a struct gives them if it has any.
func isFlattened(t model.Type, declared Declarations) bool {
	return t.Kind() == reflect.Struct && !isTime(t) && (!declared.IsCustom(t) || declared.IsSubstituted(t) && showsFields(t))
}

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}
