package proto

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoiface"

	"github.com/taut/taut/internal/proto/decode"
	"github.com/taut/taut/internal/switchover"
)

// UnmarshalOptions configures decoding. It has the fields of [proto.UnmarshalOptions]
// and converts to and from it.
type UnmarshalOptions proto.UnmarshalOptions

// Unmarshal replaces the content of m with the message whose wire format is b.
func Unmarshal(b []byte, m Message) error {
	if switchover.Diverts() {
		return UnmarshalOptions{}.divert("proto.Unmarshal", b, m, decode.Unmarshal)
	}
	return decode.Unmarshal(b, m, nil)
}

// Unmarshal is [Unmarshal] with options.
func (o UnmarshalOptions) Unmarshal(b []byte, m Message) error {
	if switchover.Diverts() {
		return o.divert("proto.Unmarshal", b, m, decode.Unmarshal)
	}
	return decode.Unmarshal(b, m, (*proto.UnmarshalOptions)(&o))
}

// UnmarshalState is [UnmarshalOptions.Unmarshal] in the form of package protoiface.
func (o UnmarshalOptions) UnmarshalState(in protoiface.UnmarshalInput) (out protoiface.UnmarshalOutput, err error) {
	m := in.Message.Interface()
	if err = o.Unmarshal(in.Buf, m); err == nil && (!o.AllowPartial || CheckInitialized(m) == nil) {
		out.Flags = protoiface.UnmarshalInitialized
	}
	return out, err
}
