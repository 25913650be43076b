// Package tautgrpc makes gRPC encode and decode Protobuf with taut.
//
// [Install] does so for the whole program, and [ServerOption] and [DialOption] for one
// server or client. [WithArenas] also lets a server reuse the memory of its requests.
package tautgrpc

import (
	"bytes"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	stock "google.golang.org/grpc/encoding/proto" // whose init must run before Install
	"google.golang.org/grpc/mem"
	reference "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/protoadapt"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/proto"
)

// Install replaces gRPC's codec for Protobuf. Call it from init, or from main before
// any server or client is made.
func Install() { encoding.RegisterCodecV2(Codec{}) }

// ServerOption makes one server use [Codec] for all calls, whatever their content subtype.
func ServerOption() grpc.ServerOption { return grpc.ForceServerCodecV2(Codec{}) }

// DialOption makes one client use [Codec] for all calls.
func DialOption() grpc.DialOption { return grpc.WithDefaultCallOptions(grpc.ForceCodecV2(unnamed{})) }

// unnamed keeps the content type of calls application/grpc. gRPC adds the name of a
// forced codec to it, which some servers and proxies refuse.
type unnamed struct{ Codec }

func (unnamed) Name() string { return "" }

// Codec is an [encoding.CodecV2] for Protobuf. It takes its buffers from taut's pool,
// which does not clear them. Its errors reach clients, so it leaves their wording to
// protobuf-go.
type Codec struct{}

// Name returns "proto".
func (Codec) Name() string { return stock.Name }

// minLent is the size from which a message is sent from a pooled buffer. A stream can
// queue thousands of smaller ones, which must not hold 4 KiB each.
const minLent = 512

// Marshal encodes a message of the current or the old Go API.
func (Codec) Marshal(v any) (mem.BufferSlice, error) {
	m := messageOf(v)
	if m == nil {
		return nil, fmt.Errorf("proto: failed to marshal, message is %T, want proto.Message", v)
	}
	out, err := bufpool.Encode(func(dst []byte) ([]byte, error) {
		if encoded, err := proto.Append(dst, m); err == nil {
			return encoded, nil
		}
		return reference.MarshalOptions{}.MarshalAppend(dst, m)
	})
	if err != nil {
		return nil, err
	}
	if len(out.Bytes) >= minLent {
		return mem.BufferSlice{mem.NewBuffer(&out.Bytes, (*loan)(out))}, nil
	}
	defer out.Release()
	return mem.BufferSlice{mem.SliceBuffer(bytes.Clone(out.Bytes))}, nil
}

// Unmarshal decodes a message of the current or the old Go API.
func (Codec) Unmarshal(data mem.BufferSlice, v any) error { return unmarshal(data, v, proto.Unmarshal) }

func unmarshal(data mem.BufferSlice, v any, decode func([]byte, proto.Message) error) error {
	m := messageOf(v)
	if m == nil {
		return fmt.Errorf("failed to unmarshal, message is %T, want proto.Message", v)
	}
	var whole []byte
	if len(data) == 1 {
		whole = data[0].ReadOnlyData()
	} else {
		joined := bufpool.Get(data.Len())
		defer joined.Release()
		whole = joined.Bytes[:data.CopyTo(joined.Bytes)]
	}
	if decode(whole, m) == nil {
		return nil
	}
	return reference.Unmarshal(whole, m)
}

func messageOf(v any) proto.Message {
	switch m := v.(type) {
	case proto.Message:
		return m
	case protoadapt.MessageV1:
		return protoadapt.MessageV2Of(m)
	}
	return nil
}

// loan is the [mem.BufferPool] of one message, to which gRPC gives it back once it is sent.
type loan bufpool.Message

func (l *loan) Put(*[]byte) { (*bufpool.Message)(l).Release() }

// Get completes the interface. A [mem.Buffer] calls only Put.
func (*loan) Get(length int) *[]byte { return new(make([]byte, length)) }
