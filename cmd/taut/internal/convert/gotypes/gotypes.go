// Package gotypes writes the Go types that hold the values of a Hessian input, and write them again.
package gotypes

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/wire"
)

// Write returns a Go file of the package pkg, for text that [hessianform.ToJSON] has written.
func Write(text []byte, pkg string) ([]byte, error) {
	if len(text) == 0 {
		return nil, errNoValues
	}
	values, err := jsondoc.Parse(text)
	if err != nil {
		return nil, err
	}
	s := survey{byKey: map[classKey]*class{}, labelled: map[string]referent{}}
	var roles []hessianform.Role
	roots := map[hessianform.Role]*place{}
	for role, v := range hessianform.Roots(values) {
		if roots[role] == nil {
			roles, roots[role] = append(roles, role), new(place)
		}
		s.note(v, roots[role])
	}
	switch {
	case s.byKey[classKey{}] != nil:
		return nil, errNoName
	case len(s.classes) == 0 && len(roles) == 1 && roles[0].Part == hessianform.Envelope:
		return nil, errNoValues
	}

	w := writer{chooser: chooser{
		file:       &file{names: namer{"T": 1, "K": 1, "V": 1}, generics: map[genericKey]string{}},
		classTypes: map[*class]goType{},
		chosen:     map[choice]goType{},
	}}
	own := w.nameClasses(s.classes)
	for _, role := range roles {
		w.root(role, roots[role])
	}
	for _, c := range s.classes {
		w.class(c)
	}
	return w.source(pkg, own < len(s.classes))
}

var (
	errNoValues = errors.New("the input has no argument, result or message in Hessian to write types for")
	errNoName   = errors.New("the input has a class with an empty name, which no Go type can stand for")
)

// writer writes the declarations.
type writer struct {
	chooser
	ownNames map[*class]string // of the classes that package java lacks
}

// nameClasses gives each class its type, and returns how many of those must be declared.
func (w *writer) nameClasses(classes []*class) int {
	w.ownNames = map[*class]string{}
	for _, c := range classes {
		t, ok := libraryType(c)
		if !ok {
			name := w.names.take(typeNames(c.name, "")...)
			if w.ownNames[c], t = name, (goType{text: name, class: c.name}); c.constants == nil {
				t.text, t.hasNil = "*"+name, true
			}
		}
		w.classTypes[c] = t
	}
	for _, c := range classes {
		if t := w.classTypes[c]; isEnumSet(c.name) {
			t.text += "[" + w.enumOf(c) + "]"
			w.classTypes[c] = t
		}
	}
	return len(w.ownNames)
}

// enumOf returns the type of the items of an EnumSet.
func (w *writer) enumOf(enumSet *class) string {
	if objects := enumSet.byName["objects"]; objects != nil && objects.list != nil {
		if enum, ok := objects.list.find().item.classes.only(); ok && w.ownNames[enum] != "" {
			return w.classTypes[enum].text
		}
	}
	return "java.Enum"
}

// root names the type to decode an outermost value into.
func (w *writer) root(role hessianform.Role, p *place) {
	name, what := "Message", "each value of the input"
	switch role.Part {
	case hessianform.Envelope:
		w.loosen(p, false)
		return
	case hessianform.Argument:
		name, what = fmt.Sprint("Argument", role.Index+1), fmt.Sprint("argument ", role.Index+1)
	case hessianform.Result:
		name, what = "Result", "the result"
	}
	if role.Method != "" {
		name, what = exported(role.Method)+name, fmt.Sprintf("%s of %.200q", what, role.Service+"."+role.Method)
	}
	name = w.names.take(name, typeNames(cmp.Or(role.Service, "Input"), name)[0])
	w.printf("// %s holds %s.\ntype %[1]s = %[3]s\n\n", name, what, w.spell(p, ""))
}

func (w *writer) class(c *class) {
	name := w.ownNames[c]
	switch {
	case c.isThrowable():
		for _, f := range c.addedFields() {
			w.loosen(&f.place, false)
		}
	case c.isOfCaucho():
		w.register(w.classTypes[c].text, c.name)
	case name == "":
	case c.constants != nil:
		w.enum(name, c)
	default:
		w.structure(name, c)
	}
	if name != "" {
		w.printf("%s", classMethod(name, c.name))
		w.register(name, c.name)
	}
}

func (w *writer) enum(name string, c *class) {
	w.printf("type %s string\n\n// These are the constants that were seen. Others decode too.\nconst (\n", name)
	for _, constant := range slices.Sorted(maps.Keys(c.constants)) {
		w.printf("%s %s = %q\n", w.names.take(name+exported(strings.ToLower(constant))), name, constant)
	}
	w.printf(")\n\n")
}

func (w *writer) structure(name string, c *class) {
	names, needsRest := namer{"JavaClassName": 1}, false
	w.printf("type %s struct {\n", name)
	for _, f := range c.fields {
		if f.name == "" || f.name == "-" || strings.Contains(f.name, ",") { // which no tag can say
			needsRest = true
			w.loosen(&f.place, false)
			continue
		}
		if f.objects < c.objects { // Java left it null where another version of the class lacked it
			f.scalars.add(wire.Null)
		}
		w.printf("%s %s\n", names.take(exported(f.name)), w.spell(&f.place, tag(f.name)))
	}
	if needsRest {
		w.printf("%s map[string]any %s\n", names.take("Rest"), tag(",rest"))
	}
	w.printf("}\n\n")
}

func tag(value string) string {
	text := "hessian:" + strconv.Quote(value)
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// spell returns the type for p and then a tag, with a comment if that type is any.
func (w *writer) spell(p *place, tag string) string {
	t := w.typeOf(p, false)
	if t != anyType {
		return w.use(t.text) + " " + tag
	}
	var seen []string
	for _, kind := range slices.Sorted(maps.Keys(p.scalars)) {
		if kind != wire.Null {
			seen = append(seen, scalarTypes[kind].text)
		}
	}
	if p.list != nil {
		seen = append(seen, "lists")
	}
	if p.table != nil {
		seen = append(seen, "maps")
	}
	const most = 8
	for _, c := range p.sortedClasses() {
		if text := w.classTypes[c].text; len(seen) < most && !slices.Contains(seen, text) {
			seen = append(seen, text)
		}
	}
	switch len(seen) {
	case 0:
		seen = []string{"only null"}
	case most:
		seen[most-1] = "and more"
	}
	return "any " + tag + " // seen: " + strings.Join(seen, ", ")
}
