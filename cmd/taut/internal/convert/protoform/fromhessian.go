package protoform

import (
	"errors"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/wire"
)

// FromHessianForm is the inverse of [Schema.ToHessianForm]. It drops the names of classes, and copies what is shared,
// which [hessianform.CheckCopies] must have allowed.
func (s *Schema) FromHessianForm(text []byte) ([]byte, error) {
	root, err := parseOne(text)
	switch {
	case err != nil:
		return nil, err
	case root.Member(hessianform.Dubbo).Kind() != jsondoc.Absent:
		return nil, errors.New("a Dubbo frame is no Protobuf message; convert it to JSON, and take a value from that")
	case s.message == nil:
		return appendNumbered(nil, root, 0)
	}
	u := unmarker{Schema: s, labelled: map[string]jsondoc.Value{}, open: map[jsondoc.Value]bool{}}
	if err := u.value(root, place{message: s.message}, 0); err != nil {
		return nil, err
	}
	return s.FromJSON(u.w.Bytes())
}

// unmarker rewrites the JSON form of Hessian as protojson's.
type unmarker struct {
	*Schema
	w        jsondoc.Writer
	labelled map[string]jsondoc.Value
	open     map[jsondoc.Value]bool // those of them that are being written
}

func (u *unmarker) value(v jsondoc.Value, p place, depth int) error {
	if v.Kind() < jsondoc.Array {
		return u.scalar(v, wire.Invalid, p)
	}
	f, err := hessianform.FormOf(v)
	switch {
	case err != nil:
		return err
	case f.Kind == wire.Reference:
		return u.reference(v, u.labelled[f.Content.Text()], p, depth)
	case f.Kind < wire.List:
		return u.scalar(f.Content, f.Kind, p)
	case depth == wire.MaxDepth:
		return v.Errorf("%w", wire.ErrTooDeep)
	case f.Label.Kind() != jsondoc.Absent:
		u.labelled[f.Label.Text()], u.open[v] = v, true
		defer delete(u.open, v)
	}
	if f.Kind != wire.List {
		return u.object(f, p, depth+1)
	}
	u.w.Open('[')
	defer u.w.Close()
	for _, item := range f.Content.Items() {
		if err := u.value(item, p.item(), depth+1); err != nil {
			return err
		}
	}
	return nil
}

// scalar copies v, which protojson spells as the markers do, unless it would be read as another value.
// marked is the kind that its marker gives it, if it has one.
func (u *unmarker) scalar(v jsondoc.Value, marked wire.Kind, p place) error {
	fd := p.scalar()
	wantsBytes := fd != nil && fd.Kind() == protoreflect.BytesKind
	wantsDouble := fd != nil && fd.Kind() == protoreflect.DoubleKind || holdsJSON(p.message)
	switch {
	case marked == wire.Binary && fd != nil && !wantsBytes:
		return v.Errorf("found binary where the schema has %v", fd.Kind())
	case marked != wire.Binary && wantsBytes && v.Kind() != jsondoc.Null:
		return v.Errorf("found %.40s where the schema has bytes, which need binary", v.Raw())
	case marked == wire.Double && holdsJSON(p.message):
		return v.Errorf("a %s cannot hold %s", p.message.FullName(), v.Text())
	case wantsDouble && v.IsInteger():
		if f, _ := v.Float(64); strconv.FormatFloat(f, 'f', 0, 64) != v.Text() {
			return v.Errorf("the schema has a double here, which would round the long %s", v.Raw())
		}
	}
	u.w.Copy(v, nil)
	return nil
}

func (u *unmarker) reference(v, target jsondoc.Value, p place, depth int) error {
	switch {
	case target.Kind() == jsondoc.Absent:
		return v.Errorf("found a reference into %s", keyUnknown)
	case u.open[target]:
		return v.Errorf("found a cycle, which Protobuf cannot hold")
	}
	return u.value(target, p, depth)
}

func (u *unmarker) object(f hessianform.Form, p place, depth int) error {
	// Java's enums, BigDecimal, UUID and java.sql.Timestamp are objects of one field.
	if wantsScalar(p) && f.Kind == wire.Object {
		var fields []jsondoc.Value
		for _, value := range f.Entries() {
			fields = append(fields, value)
		}
		if len(fields) == 1 {
			return u.value(fields[0], p, depth)
		}
	}
	u.w.Open('{')
	placeOf := u.members(p, f.Content)
	for key, value := range f.Entries() {
		if long := key.Member(hessianform.Long); long.Kind() != jsondoc.Absent {
			key = long
		}
		if key.Kind() == jsondoc.Null || key.Kind() > jsondoc.String {
			return key.Errorf("the key of a Protobuf map must be a string, an integer or a boolean")
		}
		name := f.Name(key)
		if u.w.Key(name); name == keyUnknown && p.hasFields() {
			u.w.Copy(value, nil)
		} else if err := u.value(value, placeOf(name), depth); err != nil {
			return err
		}
	}
	u.w.Close()
	return nil
}

func wantsScalar(p place) bool {
	return p.scalar() != nil || p.message != nil && p.message.FullName() == timestampName
}
