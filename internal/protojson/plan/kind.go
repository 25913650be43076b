package plan

import (
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Kind is how one value is held and written.
type Kind uint8

// The kinds.
const (
	String Kind = iota
	Nested      // a message or group
	Int32
	Uint32
	Int64
	Uint64
	Double
	Float
	Bool
	Bytes
	Named // an enum
	Null  // the enum google.protobuf.NullValue
)

var kinds = map[protoreflect.Kind]Kind{
	protoreflect.StringKind: String, protoreflect.MessageKind: Nested, protoreflect.GroupKind: Nested,
	protoreflect.Int32Kind: Int32, protoreflect.Sint32Kind: Int32, protoreflect.Sfixed32Kind: Int32,
	protoreflect.Int64Kind: Int64, protoreflect.Sint64Kind: Int64, protoreflect.Sfixed64Kind: Int64,
	protoreflect.Uint32Kind: Uint32, protoreflect.Fixed32Kind: Uint32,
	protoreflect.Uint64Kind: Uint64, protoreflect.Fixed64Kind: Uint64,
	protoreflect.DoubleKind: Double, protoreflect.FloatKind: Float,
	protoreflect.BoolKind: Bool, protoreflect.BytesKind: Bytes, protoreflect.EnumKind: Named,
}

func kindOf(fd protoreflect.FieldDescriptor) Kind {
	if fd.Enum() != nil && fd.Enum().FullName() == "google.protobuf.NullValue" {
		return Null
	}
	return kinds[fd.Kind()]
}
