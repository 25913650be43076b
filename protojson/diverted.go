package protojson

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/proto/compare"
	"github.com/taut/taut/internal/protojson/decode"
	"github.com/taut/taut/internal/protojson/encode"
)

// These serve the calls that TAUT_MODE gives to protobuf-go.

// divert keeps the output stable, which programs may rely on in any mode.
func (o MarshalOptions) divert(name string, m proto.Message) ([]byte, error) {
	options := protojson.MarshalOptions(o)
	return compare.Call{Name: name, Message: m, Resolver: o.Resolver, Deterministic: true}.Encode(
		func() ([]byte, error) { return encode.Marshal(m, &options) },
		func() ([]byte, error) { return encode.Reference(m, options) },
		protojson.UnmarshalOptions{AllowPartial: true, Resolver: o.Resolver}.Unmarshal)
}

func (o UnmarshalOptions) divert(b []byte, m proto.Message) error {
	options := protojson.UnmarshalOptions(o)
	return compare.Call{Name: "protojson.Unmarshal", Message: m, Resolver: o.Resolver}.Decode(
		func(target proto.Message) error { return decode.Unmarshal(b, target, &options) },
		func(target proto.Message) error { return options.Unmarshal(b, target) })
}
