package protoform

import (
	"encoding/base64"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

// ToHessianForm returns a message as the JSON form of Hessian, in which each value has the type that the schema gives it.
func (s *Schema) ToHessianForm(data []byte) ([]byte, error) {
	text, err := s.toJSON(data, true)
	if err != nil || s.message == nil {
		return text, err
	}
	root, err := parseOne(text)
	if err != nil {
		return nil, err
	}
	m := marker{Schema: s}
	m.value(root, place{message: s.message})
	return m.w.Bytes(), nil
}

// marker rewrites protojson's form with the markers of Hessian's.
type marker struct {
	*Schema
	w jsondoc.Writer
}

func (m *marker) value(v jsondoc.Value, p place) {
	w := &m.w
	switch {
	case v.Kind() == jsondoc.Array:
		w.Open('[')
		for _, item := range v.Items() {
			m.value(item, p.item())
		}
		w.Close()
	case p.isMap && p.field.MapKey().Kind() != protoreflect.StringKind:
		m.pairs(v, p.field)
	case v.Kind() == jsondoc.Object:
		m.object(v, p)
	case p.message != nil && p.message.FullName() == timestampName && len(v.Text()) <= len("2006-01-02T15:04:05.000Z"):
		w.OpenMarked(hessianform.Date)
		w.String(v.Text())
		w.Close()
	case p.scalar() != nil && v.Kind() != jsondoc.Null:
		m.scalar(v.Text(), p.scalar())
	case v.Kind() == jsondoc.Number: // in a Struct
		m.double(v.Text())
	default:
		w.Copy(v, nil)
	}
}

func (m *marker) object(v jsondoc.Value, p place) {
	w, placeOf := &m.w, m.members(p, v)
	if w.Open('{'); p.hasFields() {
		w.Key(hessianform.Class).String(string(p.message.FullName()))
	}
	for key, value := range v.Members() {
		name := key.Text()
		if w.Key(hessianform.Escape(name)); name == keyUnknown && p.hasFields() {
			w.Copy(value, nil)
		} else {
			m.value(value, placeOf(name))
		}
	}
	w.Close()
}

func (m *marker) pairs(v jsondoc.Value, fd protoreflect.FieldDescriptor) {
	w := &m.w
	w.Open('{')
	w.Key(hessianform.Map).Open('[')
	for key, value := range v.Members() {
		w.Open('[')
		m.scalar(key.Text(), fd.MapKey())
		m.value(value, placeOf(fd.MapValue()))
		w.Close()
	}
	w.Close()
	w.Close()
}

// scalar writes a value that protojson wrote as text, with or without quotes.
func (m *marker) scalar(text string, fd protoreflect.FieldDescriptor) {
	w := &m.w
	n, notLong := strconv.ParseInt(text, 10, 64)
	switch fd.Kind() {
	case protoreflect.BoolKind, protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		w.Raw(text)
	case protoreflect.StringKind:
		w.String(text)
	case protoreflect.BytesKind:
		b, _ := base64.StdEncoding.DecodeString(text)
		hessianform.WriteBinary(w, b)
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		m.double(text)
	case protoreflect.EnumKind:
		if notLong == nil { // a number that has no name
			w.Int(n)
			return
		}
		w.Open('{')
		w.Key(hessianform.Class).String(string(fd.Enum().FullName()))
		w.Key("name").String(text)
		w.Close()
	default:
		if notLong == nil {
			hessianform.WriteLong(w, n)
		} else {
			w.String(text)
		}
	}
}

func (m *marker) double(text string) {
	f, _ := strconv.ParseFloat(text, 64) // which knows protojson's NaN and Infinity
	hessianform.WriteDouble(&m.w, f)
}
