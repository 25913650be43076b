package proto

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoiface"

	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/switchover"
)

// MarshalOptions configures encoding. It has the fields of [proto.MarshalOptions]
// and converts to and from it. UseCachedSize is allowed but saves nothing, since
// encoding needs no sizes.
type MarshalOptions proto.MarshalOptions

var defaults proto.MarshalOptions

// The functions do not call the methods, since that would cost a small message a tenth of its time.

// Marshal returns the wire format of m.
func Marshal(m Message) ([]byte, error) {
	if switchover.Diverts() {
		return MarshalOptions{}.divertMarshal("proto.Marshal", m)
	}
	return encode.Marshal(m, &defaults)
}

// Append appends the wire format of m to dst, and allocates only if dst is too small.
func Append(dst []byte, m Message) ([]byte, error) {
	if switchover.Diverts() {
		return MarshalOptions{}.divertAppend(dst, m)
	}
	return encode.Append(dst, m, &defaults)
}

// Size returns the length of the wire format of m.
func Size(m Message) int {
	if switchover.Diverts() {
		return MarshalOptions{}.divertSize(m)
	}
	return encode.Size(m, &defaults)
}

// Marshal is [Marshal] with options.
func (o MarshalOptions) Marshal(m Message) ([]byte, error) {
	if switchover.Diverts() {
		return o.divertMarshal("proto.Marshal", m)
	}
	return encode.Marshal(m, (*proto.MarshalOptions)(&o))
}

// MarshalAppend is [Append] with options.
func (o MarshalOptions) MarshalAppend(b []byte, m Message) ([]byte, error) {
	if switchover.Diverts() {
		return o.divertAppend(b, m)
	}
	return encode.Append(b, m, (*proto.MarshalOptions)(&o))
}

// MarshalState is [MarshalOptions.MarshalAppend] in the form of package protoiface.
func (o MarshalOptions) MarshalState(in protoiface.MarshalInput) (out protoiface.MarshalOutput, err error) {
	out.Buf, err = o.MarshalAppend(in.Buf, in.Message.Interface())
	return out, err
}

// Size is [Size] with options.
func (o MarshalOptions) Size(m Message) int {
	if switchover.Diverts() {
		return o.divertSize(m)
	}
	return encode.Size(m, (*proto.MarshalOptions)(&o))
}
