package protojson

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/proto/compare"
	"github.com/taut/taut/internal/protojson/encode"
	"github.com/taut/taut/internal/protojson/reference"
)

// These serve the calls that TAUT_MODE gives to protobuf-go.

// divert keeps the output stable, which programs may rely on in any mode.
func (o MarshalOptions) divert(name string, m proto.Message) ([]byte, error) {
	options := protojson.MarshalOptions(o)
	return compare.Call{Name: name, Message: m, Resolver: o.Resolver, Deterministic: true}.Encode(
		func() ([]byte, error) { return encode.Marshal(m, &options) },
		func() ([]byte, error) { return encode.Reference(m, options) },
		func(b []byte, m proto.Message) error {
			return reference.Unmarshal(protojson.UnmarshalOptions{AllowPartial: true, Resolver: o.Resolver}, b, m)
		})
}

// divert takes taut's way of decoding as trial.
func (o UnmarshalOptions) divert(name string, b []byte, m proto.Message, trial func([]byte, proto.Message, *protojson.UnmarshalOptions) error) error {
	options := protojson.UnmarshalOptions(o)
	return compare.Call{Name: name, Message: m, Resolver: o.Resolver}.Decode(
		func(target proto.Message) error { return trial(b, target, &options) },
		func(target proto.Message) error { return reference.Unmarshal(options, b, target) })
}
