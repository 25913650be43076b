package corpus

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

func newAck(*fake.Faker) proto.Message {
	return &plainpb.Ack{Sequence: 73_514_902, Accepted: true, Shard: "eu-west-1/7"}
}

func newUpload(f *fake.Faker) proto.Message {
	return &plainpb.Upload{Name: f.Path(), ContentType: "image/jpeg", Content: randomBytes(f, 1<<20)}
}

// newSparse sets 12 of the 300 fields.
func newSparse(f *fake.Faker) proto.Message {
	m := new(plainpb.Sparse).ProtoReflect()
	fields := m.Descriptor().Fields()
	for _, i := range f.Perm(fields.Len())[:12] {
		n := f.Skewed(1e9)
		m.Set(fields.Get(i), protoreflect.ValueOf(map[protoreflect.Kind]any{
			protoreflect.StringKind: f.Words(1, 4),
			protoreflect.BoolKind:   true,
			protoreflect.DoubleKind: f.Price(),
			protoreflect.Int32Kind:  int32(n),
			protoreflect.Int64Kind:  int64(n),
			protoreflect.Uint32Kind: uint32(n),
			protoreflect.Uint64Kind: uint64(n),
		}[fields.Get(i).Kind()]))
	}
	return m.Interface()
}

// newStruct returns a page of records, as a JSON API would.
func newStruct(f *fake.Faker) proto.Message {
	type fields = map[string]*structpb.Value
	text, number := structpb.NewStringValue, structpb.NewNumberValue
	object := func(m fields) *structpb.Value { return structpb.NewStructValue(&structpb.Struct{Fields: m}) }
	list := func(least, most int, item func() *structpb.Value) *structpb.Value {
		return structpb.NewListValue(&structpb.ListValue{Values: fake.List(f, least, most, item)})
	}
	record := func() *structpb.Value {
		return object(fields{
			"id":     text(f.UUID()),
			"price":  number(f.Price()),
			"active": structpb.NewBoolValue(f.IntN(2) == 0),
			"note":   fake.Pick(f, structpb.NewNullValue(), text(f.Words(2, 12))),
			"tags":   list(0, 4, func() *structpb.Value { return text(f.Word()) }),
			"owner":  object(fields{"name": text(f.Name()), "email": text(f.Email())}),
		})
	}
	return &structpb.Struct{Fields: fields{"records": list(20, 20, record), "total": number(1482), "next": text(f.Hex(24))}}
}
