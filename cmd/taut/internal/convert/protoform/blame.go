package protoform

import (
	"errors"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

// placeInBytes adds an offset to protobuf-go's refusal of well-formed data, such as a Timestamp out of range.
// Only the whole can be judged, since a message may come in several parts.
func (s *Schema) placeInBytes(refusal error, data []byte) error {
	refusal = steady(refusal)
	if _, err := (checker{Schema: s, data: data, refusal: refusal}).message(s.message, span{0, len(data)}, 0); err != nil {
		return err
	}
	return refusal
}

// blame returns the refusal, if it is about these fields of md and not about a message within them.
func (c checker) blame(md protoreflect.MessageDescriptor, fields span) error {
	if c.refusal == nil || md == nil {
		return nil
	}
	data := c.data[fields.from:fields.to]
	has, hasMessages := map[protowire.Number]bool{}, false
	for rest := data; len(rest) > 0; {
		number, typ, size := protowire.ConsumeField(rest)
		if fd := c.known(md, number, typ); fd != nil {
			has[number], hasMessages = true, hasMessages || fd.Message() != nil
		}
		rest = rest[size:]
	}
	guilty := lacksField(c.refusal, md, func(fd protoreflect.FieldDescriptor) bool { return has[fd.Number()] })
	if m := dynamicpb.NewMessage(md); hasOwnForm(md) && !hasMessages && proto.Unmarshal(data, m) == nil {
		_, err := protojson.MarshalOptions{Resolver: &c.types}.Marshal(m)
		guilty = err != nil && steady(err).Error() == c.refusal.Error()
	}
	if !guilty {
		return nil
	}
	return fault(fields.from, nil, causeOf(c.refusal))
}

// placeInJSON adds a position to the refusal of m, which was read from root, for a missing field.
func (s *Schema) placeInJSON(refusal error, root jsondoc.Value, m protoreflect.Message) error {
	refusal, guilty := steady(refusal), root
	err := s.eachMessage(root, m, visitor{message: func(object jsondoc.Value, m protoreflect.Message) {
		if lacksField(refusal, m.Descriptor(), m.Has) {
			guilty = object
		}
	}})
	return errors.Join(guilty.Errorf("%w", causeOf(refusal)), err)
}

// lacksField reports whether a message lacks a required field that the refusal names.
func lacksField(refusal error, md protoreflect.MessageDescriptor, has func(protoreflect.FieldDescriptor) bool) bool {
	for i := range md.RequiredNumbers().Len() {
		fd := md.Fields().ByNumber(md.RequiredNumbers().Get(i))
		if !has(fd) && strings.Contains(refusal.Error(), " "+string(fd.FullName())+" ") {
			return true
		}
	}
	return false
}

func causeOf(refusal error) error { return errors.New(strings.TrimPrefix(refusal.Error(), "proto: ")) }
