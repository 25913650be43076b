package protoform

import (
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

const (
	wellKnown     = "google.protobuf"
	anyName       = wellKnown + ".Any"
	timestampName = wellKnown + ".Timestamp"
	// The numbers of the fields of an Any.
	anyURL, anyValue = 1, 2
	// The keys of an Any, which has the second if its content has a form of its own.
	keyType, keyValue = "@type", "value"
)

// isWrapper reports whether md is one such as Int32Value, whose JSON is that of its one field.
func isWrapper(md protoreflect.MessageDescriptor) bool {
	return md.FullName().Parent() == wellKnown && md.Fields().Len() == 1 && md.Fields().Get(0).Name() == "value"
}

// hasOwnForm reports whether the JSON of md is other than an object of its fields.
func hasOwnForm(md protoreflect.MessageDescriptor) bool {
	if md.FullName().Parent() != wellKnown {
		return false
	}
	switch md.Name() {
	case "Any", "Timestamp", "Duration", "FieldMask":
		return true
	}
	return isWrapper(md) || holdsJSON(md)
}

// holdsJSON reports whether md, which may be nil, is one of the types for JSON that has no schema.
func holdsJSON(md protoreflect.MessageDescriptor) bool {
	return md != nil && md.FullName().Parent() == wellKnown && (md.Name() == "Struct" || md.Name() == "Value" || md.Name() == "ListValue")
}

// place is what a JSON value stands for. Nothing is known about the zero place.
type place struct {
	field protoreflect.FieldDescriptor
	// message is nil if the value is a scalar, or a whole list or map.
	message       protoreflect.MessageDescriptor
	isList, isMap bool
}

func placeOf(fd protoreflect.FieldDescriptor) place {
	switch {
	case fd == nil:
		return place{}
	case fd.IsList() || fd.IsMap():
		return place{field: fd, isList: fd.IsList(), isMap: fd.IsMap()}
	}
	return place{field: fd, message: fd.Message()}
}

func (p place) isAny() bool { return p.message != nil && p.message.FullName() == anyName }

// hasFields reports whether the keys of an object at p name fields.
func (p place) hasFields() bool { return p.isAny() || p.message != nil && !hasOwnForm(p.message) }

// item returns the place of the items of an array at p.
func (p place) item() place {
	switch {
	case p.isList:
		return place{field: p.field, message: p.field.Message()}
	case holdsJSON(p.message):
		return p
	}
	return place{}
}

// scalar returns the field whose one value stands at p, even within a wrapper, or nil.
func (p place) scalar() protoreflect.FieldDescriptor {
	switch {
	case p.message != nil && isWrapper(p.message):
		return p.message.Fields().Get(0)
	case p.message != nil || p.isList || p.isMap:
		return nil
	}
	return p.field
}

// members returns a function from the keys of an object at p to the places of their values.
func (s *Schema) members(p place, object jsondoc.Value) func(key string) place {
	md := p.message
	if p.isAny() && object.Member(keyType).Kind() == jsondoc.String {
		if t, err := s.types.FindMessageByURL(object.Member(keyType).Text()); err == nil {
			md = t.Descriptor()
		}
	}
	return func(key string) place {
		switch {
		case p.isMap:
			return placeOf(p.field.MapValue())
		case holdsJSON(p.message):
			return p
		case !p.hasFields():
		case !hasOwnForm(md):
			return placeOf(s.field(md, key))
		case key == keyValue:
			return place{message: md}
		}
		return place{}
	}
}

// field returns the field or extension that a key names, or nil.
func (s *Schema) field(md protoreflect.MessageDescriptor, key string) protoreflect.FieldDescriptor {
	if strings.HasPrefix(key, "[") {
		if t, err := s.types.FindExtensionByName(protoreflect.FullName(strings.Trim(key, "[]"))); err == nil {
			return t.TypeDescriptor()
		}
	}
	if fd := md.Fields().ByJSONName(key); fd != nil {
		return fd
	}
	return md.Fields().ByTextName(key)
}
