// Package layout says where protoc-gen-go's messages keep their fields.
//
// [Schema] derives from a descriptor what the plans and the generator share. [Of]
// checks that against a Go type, and adds the offsets.
package layout

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/simd"
)

// Kind is how a value is encoded. Types that only differ in sign share one where they can.
type Kind uint8

// The kinds.
const (
	// The varints have the values of their simd.VarintForm.
	Int32 Kind = iota
	Uint32
	Varint64
	Sint32
	Sint64
	Bool
	Fixed32
	Fixed64
	// Text is a string that must be UTF-8, and RawText one that need not be.
	Text
	RawText
	Bytes
	Message
	Group
)

var kinds = map[protoreflect.Kind]Kind{
	protoreflect.BoolKind: Bool, protoreflect.EnumKind: Int32, protoreflect.Int32Kind: Int32, protoreflect.Uint32Kind: Uint32,
	protoreflect.Int64Kind: Varint64, protoreflect.Uint64Kind: Varint64, protoreflect.Sint32Kind: Sint32, protoreflect.Sint64Kind: Sint64,
	protoreflect.Fixed32Kind: Fixed32, protoreflect.Sfixed32Kind: Fixed32, protoreflect.FloatKind: Fixed32,
	protoreflect.Fixed64Kind: Fixed64, protoreflect.Sfixed64Kind: Fixed64, protoreflect.DoubleKind: Fixed64,
	protoreflect.StringKind: RawText, protoreflect.BytesKind: Bytes, protoreflect.MessageKind: Message, protoreflect.GroupKind: Group,
}

// IsNumber reports whether k can be packed.
func (k Kind) IsNumber() bool { return k <= Fixed64 }

// IsString reports whether k is a Go string.
func (k Kind) IsString() bool { return k == Text || k == RawText }

// IsMessage reports whether k is a pointer to a message.
func (k Kind) IsMessage() bool { return k >= Message }

// Size returns the size in memory of a number.
func (k Kind) Size() int {
	return [...]int{Bool: 1, Int32: 4, Uint32: 4, Varint64: 8, Sint32: 4, Sint64: 8, Fixed32: 4, Fixed64: 8}[k]
}

// Form returns the form of a varint other than a bool.
func (k Kind) Form() simd.VarintForm { return simd.VarintForm(k) }

// WireType returns the wire type of one value.
func (k Kind) WireType() protowire.Type {
	switch {
	case k <= Bool:
		return protowire.VarintType
	case k == Fixed32:
		return protowire.Fixed32Type
	case k == Fixed64:
		return protowire.Fixed64Type
	case k == Group:
		return protowire.StartGroupType
	}
	return protowire.BytesType
}

// WireTypeOf returns the wire type of one value of a field.
func WireTypeOf(fd protoreflect.FieldDescriptor) protowire.Type { return kinds[fd.Kind()].WireType() }

// Storage is how a struct holds a field, and knows that it is set.
type Storage uint8

// The forms of storage.
const (
	// Implicit is a value that is set unless it is zero or empty.
	Implicit Storage = iota
	// Nilable is a message or bytes that are set unless nil.
	Nilable
	// Pointer points to a number or string.
	Pointer
	// Flagged is a value with a presence bit, and FlaggedPointer a pointer to a string with one.
	Flagged
	FlaggedPointer
	// Oneof is the only field of a wrapper, in an interface.
	Oneof
	// List is a slice, and ListPointer a pointer to one.
	List
	ListPointer
	Map
)

// FieldSchema is what a descriptor says about a field.
type FieldSchema struct {
	Desc    protoreflect.FieldDescriptor
	Kind    Kind
	Storage Storage
	// Bit is the index of the presence bit, for flagged storage.
	Bit int
}

// Tag returns the tag that the field is written with.
func (f FieldSchema) Tag() uint64 {
	if f.Desc.IsPacked() {
		return protowire.EncodeTag(f.Desc.Number(), protowire.BytesType)
	}
	return protowire.EncodeTag(f.Desc.Number(), f.Kind.WireType())
}

// IsFloat reports whether the field's values are floats, which [Kind] does not say.
func (f FieldSchema) IsFloat() bool {
	return f.Desc.Kind() == protoreflect.FloatKind || f.Desc.Kind() == protoreflect.DoubleKind
}

// IsPlain reports whether a clone gets the field by assignment, be it set or not.
func (f FieldSchema) IsPlain() bool {
	return (f.Storage == Implicit && !f.IsFloat() || f.Storage == Flagged) && (f.Kind.IsNumber() || f.Kind.IsString())
}

// KeepsPointer reports whether the field's pointer stays when it is cleared, so that only its bit says if it is set.
func (f FieldSchema) KeepsPointer() bool { return f.Storage == FlaggedPointer && f.Desc.HasDefault() }

// Required reports whether a message is incomplete without the field.
func (f FieldSchema) Required() bool { return f.Desc.Cardinality() == protoreflect.Required }

// Schema returns the fields of md in the order in which protobuf-go writes them:
// by number, and then each oneof.
func Schema(md protoreflect.MessageDescriptor, opaque bool) []FieldSchema {
	fields, bit := make([]FieldSchema, md.Fields().Len()), 0
	for i := range fields {
		fd := md.Fields().Get(i)
		f := FieldSchema{Desc: fd, Kind: kinds[fd.Kind()]}
		if f.Kind == RawText && NeedsUTF8(fd) {
			f.Kind = Text
		}
		if f.Storage = storageOf(fd, f.Kind, opaque); f.Storage == Flagged || f.Storage == FlaggedPointer {
			f.Bit = bit
		}
		// A oneof has one bit, which it does not use.
		if oneof := fd.ContainingOneof(); oneof == nil || oneof.Fields().Get(oneof.Fields().Len()-1) == fd {
			bit++
		}
		fields[i] = f
	}
	rank := func(f FieldSchema) int {
		if f.Storage == Oneof {
			return f.Desc.ContainingOneof().Index()
		}
		return -1
	}
	slices.SortFunc(fields, func(a, b FieldSchema) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Desc.Number(), b.Desc.Number()))
	})
	return fields
}

func storageOf(fd protoreflect.FieldDescriptor, kind Kind, opaque bool) Storage {
	switch oneof := fd.ContainingOneof(); {
	case oneof != nil && !oneof.IsSynthetic():
		return Oneof
	case fd.IsMap():
		return Map
	case fd.IsList() && opaque && kind.IsMessage():
		return ListPointer
	case fd.IsList():
		return List
	case !fd.HasPresence():
		return Implicit
	case kind.IsMessage(), kind == Bytes && !opaque:
		return Nilable
	case !opaque:
		return Pointer
	case kind.IsString():
		return FlaggedPointer
	}
	return Flagged
}

// NeedsUTF8 reports whether protobuf-go checks the strings of fd.
func NeedsUTF8(fd protoreflect.FieldDescriptor) bool {
	if features, ok := fd.(interface{ EnforceUTF8() bool }); ok && fd.Syntax() == protoreflect.Editions {
		return features.EnforceUTF8()
	}
	return fd.Syntax() == protoreflect.Proto3
}
