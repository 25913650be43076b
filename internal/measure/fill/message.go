package fill

import (
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/internal/measure/fake"
)

// message sets every field of m that there is room for, and one of each oneof.
func (f *filler) message(m protoreflect.Message) {
	if known := f.wellKnown(m.Interface()); known != nil {
		proto.Merge(m.Interface(), known)
		return
	}
	descriptor := m.Descriptor()
	defer f.enter(descriptor)()
	members := make([][]protoreflect.FieldDescriptor, descriptor.Oneofs().Len())
	for i := range descriptor.Fields().Len() {
		switch field := descriptor.Fields().Get(i); {
		case !f.hasRoomFor(field):
		case field.ContainingOneof() != nil:
			oneof := field.ContainingOneof().Index()
			members[oneof] = append(members[oneof], field)
		default:
			f.field(m, field)
		}
	}
	for _, choices := range members {
		if len(choices) > 0 {
			f.field(m, fake.Pick(f.Faker, choices...))
		}
	}
}

// wellKnown returns contents for a message that restricts its fields, or nil.
func (f *filler) wellKnown(m proto.Message) proto.Message {
	switch m.(type) {
	case *timestamppb.Timestamp:
		return timestamppb.New(f.Instant(time.Millisecond))
	case *durationpb.Duration:
		return durationpb.New(f.duration())
	case *fieldmaskpb.FieldMask:
		return &fieldmaskpb.FieldMask{Paths: fake.List(f.Faker, 1, 3, f.Word)}
	case *anypb.Any:
		packed, _ := anypb.New(wrapperspb.String(f.Words(1, 3))) // cannot fail
		return packed
	}
	return nil
}

func (f *filler) hasRoomFor(field protoreflect.FieldDescriptor) bool {
	if field.Cardinality() == protoreflect.Required {
		// Only a message that requires itself, and so has no valid value, gets this deep.
		return len(f.within) < 4*maxDepth
	}
	if field.IsMap() {
		field = field.MapValue()
	}
	return field.Message() == nil || f.hasRoom(field.Message())
}

func (f *filler) field(m protoreflect.Message, field protoreflect.FieldDescriptor) {
	switch {
	case field.IsMap():
		entries := m.Mutable(field).Map()
		for range f.length() {
			key := f.single(field.MapKey(), nil).MapKey()
			entries.Set(key, f.single(field.MapValue(), entries.NewValue))
		}
	case field.IsList():
		list := m.Mutable(field).List()
		for range f.length() {
			list.Append(f.single(field, list.NewElement))
		}
	default:
		m.Set(field, f.single(field, func() protoreflect.Value { return m.NewField(field) }))
	}
}

// single returns one value of a field. It calls newMessage if that is a message.
func (f *filler) single(field protoreflect.FieldDescriptor, newMessage func() protoreflect.Value) protoreflect.Value {
	f.values++
	var value any
	switch field.Kind() {
	case protoreflect.MessageKind, protoreflect.GroupKind:
		inner := newMessage()
		f.message(inner.Message())
		return inner
	case protoreflect.BoolKind:
		value = true
	case protoreflect.EnumKind:
		choices := field.Enum().Values()
		value = choices.Get(f.IntN(choices.Len())).Number()
	case protoreflect.StringKind:
		value = f.text(string(field.Name()))
	case protoreflect.BytesKind:
		value = f.bytes()
	case protoreflect.FloatKind:
		value = float32(f.Price())
	case protoreflect.DoubleKind:
		value = f.Price()
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		value = int32(f.integer(32))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		value = uint32(f.integer(32))
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		value = uint64(f.integer(64))
	default:
		value = int64(f.integer(64))
	}
	return protoreflect.ValueOf(value)
}
