package tautgrpc_test

import (
	"bytes"
	"fmt"
	"net"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautgrpc"
)

const method = "/taut.test.Service/Echo"

var stockCodec = encoding.GetCodecV2("proto")

// serve starts a server that echoes each message of any call, and returns its address.
func serve(t *testing.T, options ...grpc.ServerOption) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(append(options, grpc.WaitForHandlers(true), grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		for {
			b := new(messages.Batch)
			if stream.RecvMsg(b) != nil || stream.SendMsg(messages.Reply(b)) != nil {
				return nil // gRPC has sent the status of a failure
			}
		}
	}))...)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func dial(t *testing.T, address string, options ...grpc.DialOption) *grpc.ClientConn {
	conn, err := grpc.NewClient(address, append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func unary(t *testing.T, conn *grpc.ClientConn, options ...grpc.CallOption) adaptertest.Call[any] {
	return func(request any) string {
		reply := new(messages.Batch)
		return messages.Describe(reply, conn.Invoke(t.Context(), method, request, reply, options...))
	}
}

// oldBatch is a message of the old Go API.
type oldBatch struct {
	Names []string `protobuf:"bytes,3,rep,name=names,proto3"`
}

func (b *oldBatch) Reset()         { *b = oldBatch{} }
func (b *oldBatch) String() string { return fmt.Sprint(b.Names) }
func (*oldBatch) ProtoMessage()    {}

func requests() []any {
	all := []any{&oldBatch{[]string{"old"}}, &messages.Batch{Names: []string{"\xff"}}, (*messages.Batch)(nil), "no message"}
	for _, b := range messages.Batches() {
		all = append(all, b)
	}
	for _, data := range messages.Encoded() { // unknown fields are sent as they are
		raw := new(emptypb.Empty)
		raw.ProtoReflect().SetUnknown(data)
		all = append(all, raw)
	}
	return all
}

func TestSameAsTheStockCodec(t *testing.T) {
	var want []string
	t.Run("stock", func(t *testing.T) { want = adaptertest.Record(requests(), unary(t, dial(t, serve(t)))) })
	if len(want) == 0 || !strings.HasPrefix(want[0], "ok ") {
		t.Fatalf("the stock client gets %.80q", want)
	}
	t.Run("server", func(t *testing.T) {
		adaptertest.Expect(t, requests(), unary(t, dial(t, serve(t, tautgrpc.ServerOption()))), want)
	})
	t.Run("client", func(t *testing.T) {
		adaptertest.Expect(t, requests(), unary(t, dial(t, serve(t), tautgrpc.DialOption())), want)
	})
	t.Run("installed, with gzip", func(t *testing.T) {
		tautgrpc.Install()
		t.Cleanup(func() { encoding.RegisterCodecV2(stockCodec) })
		if codec := encoding.GetCodecV2("proto"); codec != (tautgrpc.Codec{}) {
			t.Fatalf("the codec is a %T", codec)
		}
		adaptertest.Expect(t, requests(), unary(t, dial(t, serve(t)), grpc.UseCompressor(gzip.Name)), want)
	})
}

// Messages wait in gRPC's queues while later ones are encoded.
func TestStream(t *testing.T) {
	conn := dial(t, serve(t, tautgrpc.ServerOption()), tautgrpc.DialOption())
	stream, err := conn.NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, method)
	if err != nil {
		t.Fatal(err)
	}
	const count = 120
	batches := messages.Batches()[2:]
	go func() {
		for i := range count {
			_ = stream.SendMsg(batches[i%len(batches)]) // RecvMsg reports a failure
		}
	}()
	var replies [count]messages.Batch
	for i := range replies {
		if err := stream.RecvMsg(&replies[i]); err != nil {
			t.Fatal(err)
		}
	}
	for i := range replies {
		if !proto.Equal(&replies[i], batches[i%len(batches)]) {
			t.Fatalf("reply %d differs", i)
		}
	}
}

func TestOutputLivesUntilItsLastReference(t *testing.T) {
	var codec tautgrpc.Codec
	for _, b := range messages.Batches() {
		held, err := codec.Marshal(b)
		if err != nil {
			t.Fatal(err)
		}
		want := held.Materialize()
		held.Ref() // as for a retry
		held.Free()
		for _, other := range messages.Batches() {
			out, _ := codec.Marshal(other)
			out.Free()
		}
		if !bytes.Equal(held.Materialize(), want) {
			t.Errorf("an output of %d bytes has changed", len(want))
		}
		held.Free()
	}
}

func TestUnmarshalTargets(t *testing.T) {
	var codec tautgrpc.Codec
	pieces := mem.BufferSlice{mem.SliceBuffer("\x1a\x03o"), mem.SliceBuffer("ld")}
	if old := new(oldBatch); codec.Unmarshal(pieces, old) != nil || old.String() != "[old]" {
		t.Errorf("decoded %v", old)
	}
	if got, want := codec.Unmarshal(pieces, 1), stockCodec.Unmarshal(pieces, 1); got == nil || got.Error() != want.Error() {
		t.Errorf("got %v, want %v", got, want)
	}
}
