package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	stdproto "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/proto"
)

// reportProtobuf reports on a message whose type protobuf-go ships: taut needs
// no code of its own generated for it.
func reportProtobuf(w io.Writer, timing measure.Config) error {
	set := &descriptorpb.FileDescriptorSet{File: []*descriptorpb.FileDescriptorProto{
		protodesc.ToFileDescriptorProto(descriptorpb.File_google_protobuf_descriptor_proto),
	}}
	data, err := roundTripProtobuf(set)
	if err != nil {
		return err
	}
	table := race(timing, "protobuf-go", calls{
		unmarshal: func() { _ = proto.Unmarshal(data, new(descriptorpb.FileDescriptorSet)) },
		marshal:   func() { _, _ = proto.Marshal(set) },
	}, calls{
		unmarshal: func() { _ = stdproto.Unmarshal(data, new(descriptorpb.FileDescriptorSet)) },
		marshal:   func() { _, _ = stdproto.Marshal(set) },
	})
	_, err = fmt.Fprintf(w, "\nProtobuf: a descriptor set, encoded as %d bytes and decoded again.\n"+
		"The message and the bytes are the same as protobuf-go's.\n\n%s", len(data), table)
	return err
}

// roundTripProtobuf encodes m and decodes it again. If protobuf-go agrees with
// both results, it returns the encoding.
func roundTripProtobuf(m proto.Message) ([]byte, error) {
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil {
		return nil, err
	}
	want, err := stdproto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil || !bytes.Equal(data, want) {
		return nil, errors.Join(errors.New("bug in taut: protobuf-go encodes the message differently"), err)
	}
	got := m.ProtoReflect().New().Interface()
	if err := proto.Unmarshal(data, got); err != nil || !stdproto.Equal(got, m) {
		return nil, errors.Join(errors.New("bug in taut: the decoded message is not the one encoded"), err)
	}
	return data, nil
}
