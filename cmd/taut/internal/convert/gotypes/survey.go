package gotypes

import (
	"cmp"
	"fmt"
	"math"
	"regexp"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/wire"
)

// survey gathers what the values of an input show of their types.
type survey struct {
	classes  []*class
	byKey    map[classKey]*class
	labelled map[string]referent
}

// classKey tells classes apart, and the EnumSets of two enums.
type classKey struct{ name, enum string }

// referent is a value that is referred to: an object of a class, or else a list or map.
type referent struct {
	class      *class
	kind       wire.Kind
	collection *collection // nil if it is empty
	typ        string
}

// note adds v, which [hessianform.ToJSON] has written, to what has been seen at p.
func (s *survey) note(v jsondoc.Value, p *place) {
	if v.Kind() < jsondoc.Array {
		p.scalars.add(scalarKind(v))
		return
	}
	switch f, _ := hessianform.FormOf(v); f.Kind {
	case wire.Reference:
		p.add(s.labelled[f.Content.Text()])
	case wire.Object:
		s.object(f, p)
	case wire.List, wire.Map:
		s.collection(f, p)
	default:
		p.scalars.add(f.Kind)
	}
}

func scalarKind(v jsondoc.Value) wire.Kind {
	switch {
	case v.Kind() == jsondoc.Null:
		return wire.Null
	case v.Kind() == jsondoc.Bool:
		return wire.Bool
	case v.Kind() == jsondoc.String:
		return wire.String
	case !v.IsInteger():
		return wire.Double
	}
	if _, err := v.Int(math.MinInt32, math.MaxInt32); err != nil {
		return wire.Long
	}
	return wire.Int
}

// add notes r at p, and returns its collection if it has one. The places of one list
// get one Go type, so that it stays one list.
func (p *place) add(r referent) *collection {
	if r.class != nil {
		p.classes.add(r.class)
		return nil
	}
	slot := &p.list
	if r.kind == wire.Map {
		slot = &p.table
	}
	c := merge(*slot, r.collection)
	if c == nil {
		c = new(collection)
	}
	c.types.add(r.typ)
	*slot = c
	return c
}

func (s *survey) label(f hessianform.Form, r referent) {
	if f.Label.Kind() != jsondoc.Absent {
		s.labelled[f.Label.Text()] = r
	}
}

func (s *survey) collection(f hessianform.Form, p *place) {
	r := referent{kind: f.Kind}
	if f.Class.Kind() != jsondoc.Absent {
		r.typ = f.Class.Text()
	}
	c := p.add(r)
	s.label(f, r) // Java's one empty list serves for lists of every type
	r.collection = c
	if f.Kind == wire.List {
		for _, item := range f.Content.Items() {
			s.label(f, r)
			s.note(item, &c.find().item)
		}
		return
	}
	for key, value := range f.Entries() {
		s.label(f, r)
		s.note(key, &c.find().key)
		s.note(value, &c.find().item)
	}
}

// constantName matches the usual name of an enum's constant. On the wire, nothing else
// tells an enum from a class with the one field name.
var constantName = regexp.MustCompile(`^\p{Lu}[\p{Lu}\d_]*$`)

func (s *survey) object(f hessianform.Form, p *place) {
	last, count := map[string]jsondoc.Value{}, 0
	for key, value := range f.Entries() {
		last[f.Name(key)] = value
		count++
	}
	c := s.classOf(classKey{f.Class.Text(), enumOfSet(f.Class.Text(), last)})
	c.objects++
	if name := last["name"]; c.constants != nil && count == 1 && name.Kind() == jsondoc.String && constantName.MatchString(name.Text()) {
		c.constants.add(name.Text())
	} else {
		c.constants = nil
	}
	p.classes.add(c)
	s.label(f, referent{class: c})
	for key, value := range f.Entries() {
		if name := f.Name(key); last[name] == value {
			fd := c.field(name)
			fd.objects++
			s.note(value, &fd.place)
		} else { // as in Java, the last of two fields of one name wins
			s.note(value, new(place))
		}
	}
}

// enumOfSet returns a text that differs between the EnumSets of two enums, and is empty for other objects.
func enumOfSet(class string, fields map[string]jsondoc.Value) string {
	if enum := fields["type"]; enum.Kind() != jsondoc.Absent && isEnumSet(class) {
		return fmt.Sprintf("%.300s", cmp.Or(enum.Member("name"), enum).Raw())
	}
	return ""
}

func (s *survey) classOf(key classKey) *class {
	if s.byKey[key] == nil {
		s.byKey[key] = &class{name: key.name, number: len(s.classes), byName: map[string]*field{}, constants: set[string]{}}
		s.classes = append(s.classes, s.byKey[key])
	}
	return s.byKey[key]
}

func (c *class) field(name string) *field {
	if c.byName[name] == nil {
		c.byName[name] = &field{name: name}
		c.fields = append(c.fields, c.byName[name])
	}
	return c.byName[name]
}
