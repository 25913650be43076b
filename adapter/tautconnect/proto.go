package tautconnect

import (
	"context"
	"io"

	reference "google.golang.org/protobuf/proto"

	"github.com/taut/taut/proto"
)

// Proto replaces Connect's codec for Protobuf's wire format.
var Proto ProtoCodec

// ProtoCodec is the type of [Proto]. Its errors reach clients, so it leaves their
// wording to protobuf-go.
type ProtoCodec struct{}

// Name returns "proto".
func (ProtoCodec) Name() string { return "proto" }

// IsBinary returns true.
func (ProtoCodec) IsBinary() bool { return true }

// Marshal encodes a message, for version 1.
func (c ProtoCodec) Marshal(message any) ([]byte, error) { return c.MarshalAppend(nil, message) }

// MarshalAppend appends a message to dst, for version 1.
func (ProtoCodec) MarshalAppend(dst []byte, message any) ([]byte, error) {
	return appendProto(dst, message, proto.MarshalOptions{})
}

// MarshalStable encodes a message with its maps in order, for version 1.
func (ProtoCodec) MarshalStable(message any) ([]byte, error) { return appendStableProto(nil, message) }

// Unmarshal decodes a message, for version 1.
func (ProtoCodec) Unmarshal(data []byte, message any) error {
	return unmarshalNamed(data, message, unmarshalProto)
}

// MarshalWrite writes a message to dst, for version 2.
func (c ProtoCodec) MarshalWrite(_ context.Context, dst io.Writer, message any) error {
	return write(dst, message, c.MarshalAppend)
}

// MarshalWriteStable writes a message with its maps in order, for version 2.
func (ProtoCodec) MarshalWriteStable(_ context.Context, dst io.Writer, message any) error {
	return write(dst, message, appendStableProto)
}

// UnmarshalRead decodes the message that is all of src, for version 2.
func (ProtoCodec) UnmarshalRead(_ context.Context, src io.Reader, message any) error {
	return read(src, message, unmarshalProto)
}

func appendStableProto(dst []byte, message any) ([]byte, error) {
	return appendProto(dst, message, proto.MarshalOptions{Deterministic: true})
}

func appendProto(dst []byte, message any, options proto.MarshalOptions) ([]byte, error) {
	m, err := asMessage(message)
	if err != nil {
		return nil, err
	}
	if out, err := options.MarshalAppend(dst, m); err == nil {
		return out, nil
	}
	return reference.MarshalOptions(options).MarshalAppend(dst, m)
}

func unmarshalProto(data []byte, m proto.Message) error {
	if proto.Unmarshal(data, m) == nil {
		return nil
	}
	return reference.Unmarshal(data, m)
}
