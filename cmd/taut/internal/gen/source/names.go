package source

import (
	"fmt"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"github.com/taut/taut/internal/platform"
)

// canName reports whether the package can write t, in every build.
func (p *Package) canName(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			if !p.canName(argument) {
				return false
			}
		}
		object := t.Obj()
		return object.Pkg() == nil || p.canSee(object) && p.canImport(object.Pkg()) && p.isEverywhere(object)
	case *types.Struct:
		for field := range t.Fields() {
			// An embedded alias gives the field its name, and we write no aliases.
			if !p.canSee(field) || !p.canName(field.Type()) || field.Embedded() && embeddedName(field.Type()) != field.Name() {
				return false
			}
		}
		return true
	case *types.Map:
		return p.canName(t.Key()) && p.canName(t.Elem())
	case *types.Pointer, *types.Slice, *types.Array:
		return p.canName(t.(interface{ Elem() types.Type }).Elem())
	case *types.Interface:
		return t.NumMethods() == 0
	}
	return false
}

func embeddedName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return embeddedName(t.Elem())
	case *types.Named:
		return t.Obj().Name()
	}
	return ""
}

func (p *Package) canSee(object types.Object) bool {
	return object.Exported() || object.Pkg() == p.Types
}

func (p *Package) canImport(other *types.Package) bool {
	path := "/" + other.Path() + "/"
	i := strings.LastIndex(path, "/internal/")
	return other == p.Types || i < 0 || i > 0 && strings.HasPrefix("/"+p.Types.Path()+"/", path[:i+1])
}

// isEverywhere reports whether all builds have the file that declares object.
func (p *Package) isEverywhere(object types.Object) bool {
	name := p.Fset.Position(object.Pos()).Filename
	confined, ok := p.confined[name]
	if !ok {
		if p.confined == nil {
			p.confined = map[string]bool{}
		}
		confined = platform.Confines(name)
		p.confined[name] = confined
	}
	return !confined
}

// isStandard reports whether other looks like a package of the standard library,
// whose structs change with Go and so are left to the plan.
func (p *Package) isStandard(other *types.Package) bool {
	root, _, _ := strings.Cut(other.Path(), "/")
	own, _, _ := strings.Cut(p.Types.Path(), "/")
	return root != own && !strings.Contains(root, ".")
}

// canCover reports whether generated code can rely on the fields of the struct t.
func (p *Package) canCover(t types.Type) bool {
	for field := range t.Underlying().(*types.Struct).Fields() {
		if p.isStandard(field.Pkg()) || !p.isEverywhere(field) {
			return false
		}
	}
	return true
}

// spell writes t without aliases, which may be out of reach. It takes what canName accepts.
func spell(t types.Type, anyType string, qualify types.Qualifier) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := t.Obj().Name()
		if pkg := t.Obj().Pkg(); pkg != nil && qualify(pkg) != "" {
			name = qualify(pkg) + "." + name
		}
		var arguments []string
		for argument := range t.TypeArgs().Types() {
			arguments = append(arguments, spell(argument, anyType, qualify))
		}
		if arguments != nil {
			name += "[" + strings.Join(arguments, ", ") + "]"
		}
		return name
	case *types.Struct:
		var text strings.Builder
		text.WriteString("struct {\n")
		for i := range t.NumFields() {
			if !t.Field(i).Embedded() {
				text.WriteString(t.Field(i).Name() + " ")
			}
			if text.WriteString(spell(t.Field(i).Type(), anyType, qualify)); t.Tag(i) != "" {
				text.WriteString(" " + Quote(t.Tag(i)))
			}
			text.WriteString("\n")
		}
		return text.String() + "}"
	case *types.Map:
		return "map[" + spell(t.Key(), anyType, qualify) + "]" + spell(t.Elem(), anyType, qualify)
	case *types.Pointer:
		return "*" + spell(t.Elem(), anyType, qualify)
	case *types.Slice:
		return "[]" + spell(t.Elem(), anyType, qualify)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), spell(t.Elem(), anyType, qualify))
	case *types.Interface:
		return anyType
	default:
		return t.String()
	}
}

var notIdentifier = regexp.MustCompile(`[^\pL\p{Nd}]+`)

// identifierFor names the struct t after its spelling, or if that is long after the path to it.
func (p *Package) identifierFor(t types.Type, path string) string {
	text := spell(t, "any", func(other *types.Package) string {
		if other == p.Types {
			return ""
		}
		return other.Name()
	})
	if token.IsIdentifier(text) {
		return text
	}
	if strings.Contains(text, "{") {
		text = path
	}
	return strings.Trim(notIdentifier.ReplaceAllString(text, "_"), "_")
}
