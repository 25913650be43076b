package protoform

import (
	"bytes"
	"iter"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

// keyUnknown holds the fields of a message that its schema lacks, which protojson would drop.
const keyUnknown = "$unknown"

// unknownFields has their bytes, by the JSON object of their message.
type unknownFields map[jsondoc.Value][]byte

// cutter takes unknown fields out of JSON. It blanks them, so that all else keeps its position.
type cutter struct {
	*Schema
	text    []byte
	unknown unknownFields
}

func (c cutter) cut(v jsondoc.Value, p place, anys int) (err error) {
	if v.Kind() == jsondoc.String {
		return checkString(v)
	}
	if p.isList && v.Kind() == jsondoc.Array {
		for _, item := range v.Items() {
			if err := c.cut(item, p.item(), anys); err != nil {
				return err
			}
		}
	}
	if v.Kind() != jsondoc.Object || !p.isMap && !p.hasFields() {
		return nil
	}
	if p.isAny() {
		if anys++; anys > maxRereads {
			return v.Errorf("%w", errRereadsLimit)
		}
	}
	placeOf := c.members(p, v)
	for key, value := range v.Members() {
		if name := key.Text(); name == keyUnknown && !p.isMap {
			c.unknown[v], err = appendNumbered(c.unknown[v], value, 0)
			c.blank(key, value)
		} else {
			err = c.cut(value, placeOf(name), anys)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// blank overwrites a member and one comma beside it.
func (c cutter) blank(key, value jsondoc.Value) {
	from, _ := key.Span()
	_, to := value.Span()
	if after := bytes.TrimLeft(c.text[to:], " \t\r\n"); after[0] == ',' {
		to = len(c.text) - len(after) + 1
	} else if before := bytes.TrimRight(c.text[:from], " \t\r\n"); before[len(before)-1] == ',' {
		from = len(before) - 1
	}
	copy(c.text[from:], bytes.Repeat([]byte(" "), to-from))
}

// restore puts the fields that were cut into m, which was read from root.
func (s *Schema) restore(root jsondoc.Value, m protoreflect.Message, unknown unknownFields) error {
	if len(unknown) == 0 {
		return nil
	}
	err := s.eachMessage(root, m, visitor{changes: true, message: func(object jsondoc.Value, m protoreflect.Message) {
		m.SetUnknown(unknown[object])
		delete(unknown, object)
	}})
	if err != nil {
		return err
	}
	for object := range unknown {
		return object.Errorf("this value has no place for %s", keyUnknown)
	}
	return nil
}

// visitor is shown messages with their JSON.
type visitor struct {
	message func(jsondoc.Value, protoreflect.Message)
	changes bool // them, so that each Any must be packed again
}

// eachMessage visits m, whose JSON is v, and the messages within it, but not
// those with a JSON form of their own.
func (s *Schema) eachMessage(v jsondoc.Value, m protoreflect.Message, visit visitor) error {
	switch p := (place{message: m.Descriptor()}); {
	case v.Kind() != jsondoc.Object || !p.hasFields():
		return nil
	case p.isAny():
		return s.eachInAny(v, m, visit)
	}
	visit.message(v, m)
	for key, value := range v.Members() {
		fd := s.field(m.Descriptor(), key.Text())
		if fd == nil || fd.Message() == nil || value.Kind() == jsondoc.Null || !m.Has(fd) {
			continue
		}
		for v, m := range messagesIn(fd, value, m.Get(fd)) {
			if err := s.eachMessage(v, m, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// messagesIn pairs the messages in a field with their JSON.
func messagesIn(fd protoreflect.FieldDescriptor, v jsondoc.Value, field protoreflect.Value) iter.Seq2[jsondoc.Value, protoreflect.Message] {
	return func(yield func(jsondoc.Value, protoreflect.Message) bool) {
		switch {
		case fd.IsList():
			for i, item := range v.Items() {
				if !yield(item, field.List().Get(i).Message()) {
					return
				}
			}
		case !fd.IsMap():
			yield(v, field.Message())
		case fd.MapValue().Message() != nil:
			byKey := map[string]jsondoc.Value{}
			for key, value := range v.Members() {
				byKey[key.Text()] = value
			}
			field.Map().Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
				return yield(byKey[key.String()], value.Message())
			})
		}
	}
}

func (s *Schema) eachInAny(v jsondoc.Value, m protoreflect.Message, visit visitor) error {
	fields := m.Descriptor().Fields()
	url, value := fields.ByNumber(anyURL), fields.ByNumber(anyValue)
	if !m.Has(url) {
		return nil
	}
	t, err := s.types.FindMessageByURL(m.Get(url).String())
	if err != nil {
		return err
	}
	content := t.New()
	if err := (proto.UnmarshalOptions{Resolver: &s.types, AllowPartial: true}).Unmarshal(m.Get(value).Bytes(), content.Interface()); err != nil {
		return err
	}
	if hasOwnForm(t.Descriptor()) {
		v = v.Member(keyValue)
	}
	if err := s.eachMessage(v, content, visit); err != nil || !visit.changes {
		return err
	}
	packed, err := proto.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(content.Interface())
	m.Set(value, protoreflect.ValueOfBytes(packed))
	return err
}
