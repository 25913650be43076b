package layout

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/internal/proto/reference"
)

// A later edition or feature may change what protobuf-go does with a message, in ways that
// no plan knows of. So whatever is not listed here is left to protobuf-go. The lists hold
// numbers, and are checked against the wire format, since the program may have a protobuf-go
// that is older or newer than they are.

// NewestEdition is the last one whose rules taut follows.
const NewestEdition = descriptorpb.Edition_EDITION_2026

// EnumNameOption is the number of the option (pb.enumvalue.json).
const EnumNameOption = 998

// A rule reports whether taut knows one field of a message of options, given its value.
// That of a varint is its bytes, and that of a message its fields.
type rule func(value []byte) bool

// rules has those of one message, by field number.
type rules map[protowire.Number]rule

func anything([]byte) bool { return true }

// upTo is the rule for an enum whose last known value is last.
func upTo(last byte) rule {
	return func(value []byte) bool { return len(value) == 1 && value[0] <= last }
}

var knownFeatures = rules{
	1: upTo(3), // field_presence
	2: upTo(2), // enum_type
	3: upTo(2), // repeated_field_encoding
	4: upTo(3), // utf8_validation
	5: upTo(2), // message_encoding
	6: upTo(2), // json_format
	// Only the compiler reads those of naming style, symbol visibility and limits.
	7: anything, 8: anything, 9: anything,
	// Go's are legacy_unmarshal_json_enum, api_level and strip_enum_prefix.
	1002: rules{1: upTo(1), 2: upTo(3), 3: upTo(3)}.cover,
	// These belong to C++, Java, Python, C# and protobuf-es.
	1000: anything, 1001: anything, 1003: anything, 1004: anything, 10000: anything,
}

// knownValueOptions has the one option that is not a feature, and yet changes results.
var knownValueOptions = rules{EnumNameOption: rules{1: anything}.cover}

// cover reports whether each field of the message passes its rule.
func (r rules) cover(message []byte) bool { return r.coverRange(message, 0, protowire.MaxValidNumber) }

// coverRange is cover for the fields with numbers from first to last.
func (r rules) coverRange(message []byte, first, last protowire.Number) bool {
	for len(message) > 0 {
		number, wireType, size := protowire.ConsumeField(message)
		if size < 0 {
			return false
		}
		_, _, tagSize := protowire.ConsumeTag(message)
		value := message[tagSize:size]
		if wireType == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if first <= number && number <= last && (r[number] == nil || !r[number](value)) {
			return false
		}
		message = message[size:]
	}
	return true
}

// isKnownMessage reports whether taut knows all the editions and features that bear on md's own fields.
func isKnownMessage(md protoreflect.MessageDescriptor) bool {
	for i := range md.Fields().Len() {
		if !isKnownField(md.Fields().Get(i)) {
			return false
		}
	}
	return isKnownScope(md)
}

func isKnownField(fd protoreflect.FieldDescriptor) bool {
	if oneof := fd.ContainingOneof(); oneof != nil && !hasKnownOptions(oneof) || fd.IsMap() && !isKnownField(fd.MapValue()) {
		return false
	}
	if enum := fd.Enum(); enum != nil {
		for i := range enum.Values().Len() {
			if !hasKnownOptions(enum.Values().Get(i)) {
				return false
			}
		}
		return isKnownScope(enum) && hasKnownOptions(fd)
	}
	return hasKnownOptions(fd)
}

// isKnownScope checks d and all that it inherits from, up to its file.
func isKnownScope(d protoreflect.Descriptor) bool {
	if file, ok := d.ParentFile().(interface{ Edition() int32 }); d.Syntax() == protoreflect.Editions && (!ok || file.Edition() > int32(NewestEdition)) {
		return false
	}
	for ; d != nil; d = d.Parent() {
		if !hasKnownOptions(d) {
			return false
		}
	}
	return true
}

func hasKnownOptions(d protoreflect.Descriptor) bool {
	if d.Syntax() != protoreflect.Editions { // nothing else may have features
		return true
	}
	options, ok := d.Options().(interface {
		proto.Message
		GetFeatures() *descriptorpb.FeatureSet
	})
	var own rules
	if _, isValue := d.(protoreflect.EnumValueDescriptor); isValue {
		own = knownValueOptions
	}
	// Protobuf keeps these numbers for its own extensions of options. Users' come after them.
	const firstReserved, lastReserved = 990, 998
	return ok && knownFeatures.cover(wireOf(options.GetFeatures())) && own.coverRange(wireOf(options), firstReserved, lastReserved)
}

// wireOf returns the encoding of m; or if it has none, one that no rules cover.
func wireOf(m proto.Message) []byte {
	b, err := reference.Marshal(proto.MarshalOptions{AllowPartial: true}, m)
	if err != nil {
		return []byte{0}
	}
	return b
}
