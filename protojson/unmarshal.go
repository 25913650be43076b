package protojson

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/protojson/decode"
	"github.com/taut/taut/internal/switchover"
)

// UnmarshalOptions configures decoding. It has the fields of [protojson.UnmarshalOptions]
// and converts to and from it.
type UnmarshalOptions protojson.UnmarshalOptions

// Unmarshal replaces the content of m with the message whose JSON is b. After an
// error, m may hold a part of it.
func Unmarshal(b []byte, m proto.Message) error { return UnmarshalOptions{}.Unmarshal(b, m) }

// Unmarshal is [Unmarshal] with options.
func (o UnmarshalOptions) Unmarshal(b []byte, m proto.Message) error {
	if switchover.Diverts() {
		return o.divert("protojson.Unmarshal", b, m, decode.Unmarshal)
	}
	return decode.Unmarshal(b, m, (*protojson.UnmarshalOptions)(&o))
}
