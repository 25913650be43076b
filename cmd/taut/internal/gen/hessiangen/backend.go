// Package hessiangen is the Hessian back end of taut gen. It writes only the encoding of a struct's fields,
// and typed access to its maps. Decoding, classes, references and errors stay with the plan.
package hessiangen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/kernel/model"
)

// Backend writes the code for types that are marked hessian.
var Backend = &source.Backend{
	Format:  plan.Format,
	Support: "github.com/taut/taut/hessian/tauthessian",
	Visit:   visit,
	Write:   write,
}

// byMethods is the declarations that show in the source. The plan checks the code against the rest.
type byMethods struct{}

func (byMethods) HasClass(t model.Type) bool { return t.PointerMethods().Has(model.JavaClassName) }

func (byMethods) IsEnum(t model.Type) bool {
	return t.PointerMethods().Has(model.EnumValue) && t.PointerMethods().Has(model.String)
}

func (byMethods) IsCustom(t model.Type) bool {
	return t.PointerMethods().Has(model.MarshalHessian | model.UnmarshalHessian)
}

func (byMethods) IsSubstituted(model.Type) bool { return false }

// kindOf is plan.Custom for a type that has either of the two methods.
func kindOf(t model.Type) plan.Kind {
	if (byMethods{}).IsCustom(t) {
		return plan.Custom
	}
	return plan.KindOf(t, byMethods{})
}

func visit(t model.Type) (shape source.Shape, err error) {
	switch kindOf(t) {
	case plan.Struct:
		for _, m := range plan.MembersOf(t, byMethods{}).Fields {
			shape.Fields = append(shape.Fields, m.Field)
		}
		shape.WantsCode = len(shape.Fields) > 0
	case plan.Pointer, plan.Slice, plan.Array:
		shape.Elems = []model.Type{t.Elem()}
	case plan.Map:
		shape.Elems = []model.Type{t.Key(), t.Elem()}
	case plan.Unsupported:
		// A struct without visible fields, such as big.Int, may get a class or a substitute at run time.
		if t.Kind() != reflect.Struct {
			err = fmt.Errorf(`a %s has no form in Hessian; tag the field with hessian:"-" to leave it out`, t)
		}
	}
	return shape, err
}

// field is a member, with the way that generated code reaches it.
type field struct {
	plan.Member
	index int
	// kind is plan.Unsupported, and selector empty, for a field that is left to the plan.
	kind     plan.Kind
	selector string
	address  string
}

// value returns the expression for a field of a basic kind.
func (f field) value() string { return fmt.Sprintf("*(*%s)(%s)", f.Type.Kind(), f.address) }

func write(file *source.File, s *source.Struct) string {
	var fields []field
	var selectors, maps []string
	for i, m := range plan.MembersOf(s.Type, byMethods{}).Fields {
		f := field{Member: m, index: i}
		if selector, ok := file.Selector(m.Path); ok && hasFastPath(m) {
			f.kind, f.selector, f.address = kindOf(m.Type), selector, file.Support("Pointer")+"(&v"+selector+")"
		}
		fields, selectors = append(fields, f), append(selectors, source.Quote(f.selector))
		if typed := typedMap(file, m.Type); typed != "" && !slices.Contains(maps, typed) {
			maps = append(maps, typed)
		}
	}
	code := fmt.Sprintf("%s{\nEncode: %s,\nSelectors: []string{%s},\n",
		file.Support("Code"), writeEncoder(file, s, fields), strings.Join(selectors, ", "))
	if maps != nil {
		code += fmt.Sprintf("Maps: []%s{%s},\n", file.Support("TypedMap"), strings.Join(maps, ", "))
	}
	return code + "}"
}

func hasFastPath(m plan.Member) bool {
	isPointer := func(step model.Field) bool { return step.Type.Kind() == reflect.Pointer }
	mayBecomeEnum := m.Type.Kind() == reflect.String && !plan.IsPredeclared(m.Type) // by Register
	return kindOf(m.Type).HasFastPath() && !mayBecomeEnum && !slices.ContainsFunc(m.Path[:len(m.Path)-1], isPointer)
}

// typedMap returns the expression that spares t the cost of reflect, if it is a map of types that the file can name.
func typedMap(file *source.File, t model.Type) string {
	if t.Kind() != reflect.Map || t.IsNamed() || !plan.IsPredeclared(t.Key()) || spell(file, t.Elem()) == "" {
		return ""
	}
	return fmt.Sprintf("%s[%s, %s]()", file.Support("MapOf"), spell(file, t.Key()), spell(file, t.Elem()))
}

// spell writes a type made of predeclared ones and of structs that have code, and returns "" for any other.
func spell(file *source.File, t model.Type) string {
	prefix := map[reflect.Kind]string{reflect.Pointer: "*", reflect.Slice: "[]"}[t.Kind()]
	switch {
	case file.Struct(t) != nil:
		return file.Struct(t).Expr
	case plan.IsPredeclared(t) && t.Kind() == reflect.Interface:
		return file.Any()
	case plan.IsPredeclared(t):
		return t.String()
	case prefix != "" && !t.IsNamed():
		if elem := spell(file, t.Elem()); elem != "" {
			return prefix + elem
		}
	}
	return ""
}
