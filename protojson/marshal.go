package protojson

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/protojson/encode"
	"github.com/taut/taut/internal/switchover"
)

// MarshalOptions configures encoding. It has the fields of [protojson.MarshalOptions]
// and converts to and from it. Multiline without an Indent indents by two spaces.
type MarshalOptions protojson.MarshalOptions

// Marshal returns the JSON of m.
func Marshal(m proto.Message) ([]byte, error) { return MarshalOptions{}.Marshal(m) }

// Append appends the JSON of m to dst.
func Append(dst []byte, m proto.Message) ([]byte, error) {
	return MarshalOptions{}.MarshalAppend(dst, m)
}

// Format returns the JSON of m on several lines, for people to read. It ignores errors.
func Format(m proto.Message) string { return MarshalOptions{Multiline: true}.Format(m) }

// Marshal is [Marshal] with options.
func (o MarshalOptions) Marshal(m proto.Message) ([]byte, error) {
	if switchover.Diverts() {
		return o.divert("protojson.Marshal", m)
	}
	return encode.Marshal(m, (*protojson.MarshalOptions)(&o))
}

// MarshalAppend is [Append] with options.
func (o MarshalOptions) MarshalAppend(b []byte, m proto.Message) ([]byte, error) {
	if switchover.Diverts() {
		out, err := o.divert("protojson.Append", m)
		if out == nil {
			return nil, err
		}
		return append(b, out...), err
	}
	return encode.Append(b, m, (*protojson.MarshalOptions)(&o))
}

// Format returns the JSON of m, even if it lacks required fields. It gives "<nil>" for
// a nil message, and nothing for one that cannot be encoded.
func (o MarshalOptions) Format(m proto.Message) string {
	if m == nil || !m.ProtoReflect().IsValid() {
		return "<nil>"
	}
	o.AllowPartial = true
	b, _ := o.Marshal(m)
	return string(b)
}
