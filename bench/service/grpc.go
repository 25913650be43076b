package main

import (
	"context"
	"io"
	"net"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/mem"

	"github.com/taut/taut/adapter/tautgrpc"
	protocorpus "github.com/taut/taut/bench/protosuite/corpus"
)

const echoMethod = "/bench.Service/Echo"

func grpcStack() stack {
	return stack{name: "grpc", request: protoRequest, dial: dialGRPC, contenders: []contender{
		{"standard", serveGRPC(series.Plain)},
		{"taut", serveGRPC(series.Plugin, tautgrpc.ServerOption())},
		{"taut" + inArena, serveGRPC(series.Plugin, tautgrpc.WithArenas()...)},
		{"taut, no plugin", serveGRPC(series.Plain, tautgrpc.ServerOption())},
		{"taut, no plugin" + inArena, serveGRPC(series.Plain, tautgrpc.WithArenas()...)},
		{"vtprotobuf", serveGRPC(series.VT, grpc.ForceServerCodecV2(vtCodec{}))},
		{noCodec, serveGRPC(func() *echoed { return new(echoed) }, grpc.ForceServerCodecV2(rawCodec{}))},
	}}
}

func serveGRPC[M any](newMessage func() M, options ...grpc.ServerOption) func(net.Listener) error {
	// It does what a generated handler does.
	echo := func(_ any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
		m := newMessage()
		if err := decode(m); err != nil || intercept == nil {
			return m, err
		}
		return intercept(ctx, m, &grpc.UnaryServerInfo{FullMethod: echoMethod}, func(_ context.Context, m any) (any, error) { return m, nil })
	}
	return func(l net.Listener) error {
		server := grpc.NewServer(options...)
		server.RegisterService(&grpc.ServiceDesc{ServiceName: "bench.Service", Methods: []grpc.MethodDesc{{MethodName: "Echo", Handler: echo}}}, nil)
		return server.Serve(l)
	}
}

func dialGRPC(address string, request []byte) (clients []client, hangUp func(), err error) {
	conn, err := grpc.NewClient(address,
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithDefaultCallOptions(grpc.ForceCodecV2(rawCodec{})))
	if err != nil {
		return nil, nil, err
	}
	sent := &echoed{mem.BufferSlice{mem.SliceBuffer(request)}}
	call := func(w io.Writer) error {
		var reply echoed
		err := conn.Invoke(context.Background(), echoMethod, sent, &reply)
		defer reply.data.Free()
		for i := 0; i < len(reply.data) && err == nil; i++ {
			_, err = w.Write(reply.data[i].ReadOnlyData())
		}
		return err
	}
	return slices.Repeat([]client{call}, inFlight), func() { _ = conn.Close() }, nil
}

// echoed is a message that stays as it came. It holds a reference until it is sent.
type echoed struct{ data mem.BufferSlice }

type rawCodec struct{}

func (rawCodec) Name() string                           { return "proto" }
func (rawCodec) Marshal(v any) (mem.BufferSlice, error) { return v.(*echoed).data, nil }

func (rawCodec) Unmarshal(data mem.BufferSlice, v any) error {
	data.Ref()
	v.(*echoed).data = data
	return nil
}

// vtCodec is vtprotobuf at its best: its own codec has no pool, and gRPC's pool would
// clear 1 MiB for the larger message.
type vtCodec struct{}

var vtPool = mem.NewTieredBufferPool(2<<10, 4<<10, 16<<10, 64<<10)

func (vtCodec) Name() string { return "proto" }

func (vtCodec) Marshal(v any) (mem.BufferSlice, error) {
	m := v.(protocorpus.VTMessage)
	out := vtPool.Get(m.SizeVT())
	_, err := m.MarshalToSizedBufferVT(*out)
	return mem.BufferSlice{mem.NewBuffer(out, vtPool)}, err
}

func (vtCodec) Unmarshal(data mem.BufferSlice, v any) error {
	whole := data.MaterializeToBuffer(vtPool)
	defer whole.Free()
	return v.(protocorpus.VTMessage).UnmarshalVT(whole.ReadOnlyData())
}
