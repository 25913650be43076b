// Package jsongen writes a struct's plan for encoding JSON as straight-line Go over the same kernels.
package jsongen

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/kernel/model"
)

// Backend writes the JSON part of a taut_gen.go.
var Backend = &source.Backend{
	Format:        dialect.Format,
	Support:       "github.com/taut/taut/json/tautjson",
	Visit:         visit,
	Write:         write,
	RegistersMaps: true,
}

func methodsOf(t model.Type) model.Methods { return t.Methods() | t.PointerMethods() }

func visit(t model.Type) (shape source.Shape, err error) {
	methods := methodsOf(t)
	encodes, decodes := methods.Has(dialect.Marshalers), methods.Has(dialect.Unmarshalers)
	if encodes && decodes && t.Kind() != reflect.Pointer {
		return shape, nil
	}
	if err = unsupported(t); err != nil {
		return shape, err
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		shape.Elems = []model.Type{t.Elem()}
	case reflect.Struct:
		members, ok := fields.InEveryDialect(t)
		shape.WantsCode = ok && len(members) > 0
		for _, f := range members {
			shape.Fields = append(shape.Fields, f.Declared())
		}
	}
	// The one method may be all that is used, and may cope with any field.
	shape.Forgives = encodes || decodes
	return shape, nil
}

// unsupported returns an error if JSON has no form for t, whatever t holds.
func unsupported(t model.Type) error {
	if methodsOf(t).Has(dialect.Marshalers | dialect.Unmarshalers) {
		return nil
	}
	switch t.Kind() {
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return fmt.Errorf("JSON does not support type %s; leave the field out with `json:\"-\"`", t)
	case reflect.Map:
		key := t.Key()
		isFloat := key.Kind() == reflect.Float32 || key.Kind() == reflect.Float64
		if key.Kind() != reflect.String && !model.IsInteger(key.Kind()) && (!isFloat || !dialect.FloatKeys) &&
			!methodsOf(key).Has(model.MarshalText|model.AppendText|model.UnmarshalText) {
			return fmt.Errorf("JSON does not support type %s; a key must be a string or an integer, or have MarshalText", t)
		}
	}
	return nil
}

func write(f *source.File, s *source.Struct) string {
	all, _ := fields.InEveryDialect(s.Type)
	w := writer{f}
	members := make([]member, len(all))
	for k, field := range all {
		members[k] = w.member(k, field)
	}
	return w.writeEncoder(s, members)
}

// writer adds to one file.
type writer struct{ *source.File }

// code is Line for a text in which $ stands for the support package.
func (w writer) code(format string, args ...any) {
	w.Line(strings.ReplaceAll(format, "$", w.Support("")), args...)
}

// at returns the expression for the value of type typ at address.
func at(typ, address string) string { return "*(*" + typ + ")(" + address + ")" }

// sliceAt returns the expression for the slice at address.
func (w writer) sliceAt(address string) string {
	return "(*" + w.Support("Slice") + ")(" + address + ")"
}

// member is a field that JSON sees.
type member struct {
	fields.Field
	index int
	// address is the expression for its address, or "" if the package cannot select it.
	address string
	// pointers are the expressions for the embedded pointers on the way to it.
	pointers []string
}

func (w writer) member(k int, f fields.Field) member {
	m := member{Field: f, index: k}
	selector, ok := w.Selector(f.Path)
	if !ok {
		return m
	}
	m.address = w.Support("Pointer") + "(&v" + selector + ")"
	for i, step := range f.Path[:len(f.Path)-1] {
		if step.Type.Kind() == reflect.Pointer {
			selector, _ = w.Selector(f.Path[:i+1])
			m.pointers = append(m.pointers, at(w.Support("Pointer"), w.Support("Pointer")+"(&v"+selector+")"))
		}
	}
	return m
}

func (m member) plan() string { return fmt.Sprintf("pl.Field(%d)", m.index) }

// declareStruct declares v, the struct at p, if any of members is selected from it.
func (w writer) declareStruct(s *source.Struct, members []member) {
	if slices.ContainsFunc(members, func(m member) bool { return m.address != "" }) {
		w.code("v := (*%s)(p)", s.Expr)
	}
}

// partName names the function for part n of a struct with too many fields for
// one: the compiler stops inlining into a function of 5,000 nodes.
func partName(n int, s *source.Struct) string {
	if n == 0 {
		return encoderPrefix + "_" + s.Name
	}
	return encoderPrefix + "Part" + strconv.Itoa(n+1) + "_" + s.Name
}

// pieces cuts a text into those that one kernel takes: up to 16 bytes each, and
// at least 4 unless the whole is shorter. It cuts no rune.
func pieces(text string) (all []string) {
	const least, most = 4, 16
	for len(text) > most {
		size := min(most, len(text)-least)
		for !utf8.RuneStart(text[size]) {
			size--
		}
		all, text = append(all, text[:size]), text[size:]
	}
	return append(all, text)
}

// wordFor returns the size of the words in which a kernel takes piece.
func wordFor(piece string) int {
	if len(piece) < 8 {
		return 4
	}
	return 8
}
