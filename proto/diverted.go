package proto

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/proto/clone"
	"github.com/taut/taut/internal/proto/compare"
	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/proto/equal"
	"github.com/taut/taut/internal/proto/reference"
)

// These serve the calls that TAUT_MODE gives to protobuf-go.

// forReference drops UseCachedSize, since the Size before this call may have been taut's.
func (o MarshalOptions) forReference() proto.MarshalOptions {
	o.UseCachedSize = false
	return proto.MarshalOptions(o)
}

func (o MarshalOptions) divertMarshal(name string, m Message) ([]byte, error) {
	if m == nil {
		return nil, nil
	}
	return compare.Call{Name: name, Message: m, Deterministic: o.Deterministic}.Encode(
		func() ([]byte, error) { return encode.Marshal(m, (*proto.MarshalOptions)(&o)) },
		func() ([]byte, error) { return reference.Marshal(o.forReference(), m) },
		compare.ReadWire)
}

func (o MarshalOptions) divertAppend(dst []byte, m Message) ([]byte, error) {
	out, err := o.divertMarshal("proto.Append", m)
	return append(dst, out...), err
}

func (o MarshalOptions) divertSize(m Message) int {
	if m == nil {
		return 0
	}
	return compare.Call{Name: "proto.Size", Message: m}.Size(
		func() int { return encode.Size(m, (*proto.MarshalOptions)(&o)) },
		func() int { return reference.Size(o.forReference(), m) })
}

// divert takes taut's way of decoding as trial.
func (o UnmarshalOptions) divert(name string, b []byte, m Message, trial func([]byte, Message, *proto.UnmarshalOptions) error) error {
	options := proto.UnmarshalOptions(o)
	return compare.Call{Name: name, Message: m, Resolver: o.Resolver, Merges: o.Merge}.Decode(
		func(target Message) error { return trial(b, target, &options) },
		func(target Message) error { return reference.Unmarshal(options, b, target) })
}

func divertClone(m Message) Message {
	return compare.Call{Name: "proto.Clone", Message: m}.Clone(clone.Clone)
}

func divertMerge(dst, src Message) {
	compare.Call{Name: "proto.Merge", Message: dst, Other: src}.Merge(clone.Merge)
}

func divertEqual(x, y Message) bool {
	return compare.Call{Name: "proto.Equal", Message: x, Other: y}.Equal(equal.Equal)
}
