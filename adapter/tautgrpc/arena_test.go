package tautgrpc_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautgrpc"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

const streamMethod = "/taut.test.Service/Stream"

var bothWays = &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}

// A service has one method of each kind.
type service struct {
	unary  func(context.Context, *messages.Batch) (any, error)
	stream grpc.StreamHandler
}

func echo(_ context.Context, b *messages.Batch) (any, error) { return messages.Reply(b), nil }

// start serves s as generated code would, and returns a client.
func (s service) start(t *testing.T, options ...grpc.ServerOption) (*grpc.Server, *grpc.ClientConn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	handler := func(ctx context.Context, request any) (any, error) { return s.unary(ctx, request.(*messages.Batch)) }
	handle := func(_ any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
		request := new(messages.Batch)
		if err := decode(request); err != nil {
			return nil, err
		}
		if intercept == nil {
			return handler(ctx, request)
		}
		return intercept(ctx, request, &grpc.UnaryServerInfo{FullMethod: method}, handler)
	}
	server := grpc.NewServer(append(options, grpc.WaitForHandlers(true))...)
	server.RegisterService(&grpc.ServiceDesc{
		ServiceName: "taut.test.Service",
		Methods:     []grpc.MethodDesc{{MethodName: "Echo", Handler: handle}},
		Streams:     []grpc.StreamDesc{{StreamName: "Stream", Handler: s.stream, ClientStreams: true, ServerStreams: true}},
	}, nil)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return server, dial(t, listener.Addr().String())
}

// withArenas starts s, and checks at the end that the server has let go of all requests.
func (s service) withArenas(t *testing.T, options ...grpc.ServerOption) *grpc.ClientConn {
	options, filed := tautgrpc.CountedArenas(options...)
	server, conn := s.start(t, options...)
	t.Cleanup(func() {
		if server.Stop(); filed() != 0 {
			t.Errorf("the server still has %d requests", filed())
		}
	})
	return conn
}

// batch returns a message that has name in all its records.
func batch(name string, records int) *messages.Batch {
	b := &messages.Batch{Names: []string{name}}
	for i := range records {
		b.Records = append(b.Records, &pb3.Record{Id: int64(i), Name: name, Labels: map[string]string{"of": name}})
	}
	return b
}

// traffic makes enough calls to overwrite any arena that is idle.
func traffic(t *testing.T, conn *grpc.ClientConn) {
	t.Helper()
	for range 40 {
		if err := conn.Invoke(t.Context(), method, batch("other", 20), new(messages.Batch)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestArenasGiveTheStockResults(t *testing.T) {
	_, stock := service{unary: echo}.start(t)
	want := adaptertest.Record(requests(), unary(t, stock))
	if !strings.HasPrefix(want[0], "ok ") {
		t.Fatalf("the stock client gets %.80q", want)
	}
	adaptertest.Expect(t, requests(), unary(t, service{unary: echo}.withArenas(t)), want)
}

func TestArenasAreReused(t *testing.T) {
	for _, tracing := range []bool{false, true} {
		t.Run("", func(t *testing.T) {
			grpc.EnableTracing = tracing
			t.Cleanup(func() { grpc.EnableTracing = false })
			records := make(chan *pb3.Record, 100)
			traffic(t, service{unary: func(_ context.Context, b *messages.Batch) (any, error) {
				records <- b.Records[0]
				return b, nil
			}}.withArenas(t))
			calls, distinct := len(records), map[*pb3.Record]bool{}
			for range calls {
				distinct[<-records] = true
			}
			if reused := len(distinct) < calls; reused == tracing {
				t.Errorf("tracing is %v, and %d calls had %d addresses", tracing, calls, len(distinct))
			}
		})
	}
}

// Each case leaves the request "kept" with the test, as with a goroutine that still runs.
func TestAnArenaThatMayBeInUseIsNotReset(t *testing.T) {
	failure := errors.New("failure")
	recovering := func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (reply any, err error) {
		defer func() {
			if recover() != nil {
				reply = new(messages.Batch)
			}
		}()
		return next(ctx, request)
	}
	type handler = func(ctx context.Context, hangUp func()) (any, error)
	succeed := func(context.Context, func()) (any, error) { return new(messages.Batch), nil }
	var waiting atomic.Bool
	entered := make(chan struct{})

	for name, c := range map[string]struct {
		handle    handler
		intercept grpc.UnaryServerInterceptor
	}{
		"an error":             {handle: func(context.Context, func()) (any, error) { return nil, failure }},
		"a reply that is bad":  {handle: func(context.Context, func()) (any, error) { return batch("\xff", 0), nil }},
		"a panic is recovered": {func(context.Context, func()) (any, error) { panic(failure) }, recovering},
		"the client hangs up": {handle: func(ctx context.Context, hangUp func()) (any, error) {
			hangUp()
			<-ctx.Done()
			return new(messages.Batch), nil
		}},
		"an interceptor fails afterwards": {succeed, func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
			_, _ = next(ctx, request)
			return nil, failure
		}},
		"an interceptor takes the quicker of two runs": {
			func(context.Context, func()) (any, error) {
				if !waiting.Swap(true) {
					close(entered)
					<-t.Context().Done()
				}
				return new(messages.Batch), nil
			},
			func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
				go func() { _, _ = next(ctx, request) }()
				<-entered
				return next(ctx, request)
			},
		},
		"an interceptor replies before the handler starts": {succeed, func(context.Context, any, *grpc.UnaryServerInfo, grpc.UnaryHandler) (any, error) {
			return new(messages.Batch), nil
		}},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, hangUp := context.WithCancel(t.Context())
			defer hangUp()
			kept := make(chan *messages.Batch, 1)
			keep := func(ctx context.Context, request any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
				if b := request.(*messages.Batch); b.Names[0] == "kept" {
					if kept <- b; c.intercept != nil {
						return c.intercept(ctx, request, info, next)
					}
				}
				return next(ctx, request)
			}
			conn := service{unary: func(ctx context.Context, b *messages.Batch) (any, error) {
				if b.Names[0] == "kept" {
					return c.handle(ctx, hangUp)
				}
				return b, nil
			}}.withArenas(t, grpc.ChainUnaryInterceptor(keep))

			traffic(t, conn)
			_ = conn.Invoke(ctx, method, batch("kept", 20), new(messages.Batch))
			traffic(t, conn)
			if got := <-kept; !proto.Equal(got, batch("kept", 20)) {
				t.Errorf("the request has become %.200v", got)
			}
		})
	}
}

// payloads is a stats handler that reads both messages at the end of a call.
type payloads struct{ t *testing.T }

func (payloads) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (payloads) HandleConn(context.Context, stats.ConnStats)                       {}

func (p payloads) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context {
	return context.WithValue(ctx, p, map[proto.Message]proto.Message{})
}

func (p payloads) HandleRPC(ctx context.Context, event stats.RPCStats) {
	clones := ctx.Value(p).(map[proto.Message]proto.Message)
	switch event := event.(type) {
	case *stats.InPayload:
		clones[event.Payload.(*messages.Batch)] = proto.Clone(event.Payload.(*messages.Batch))
	case *stats.End:
		for request, clone := range clones {
			if !proto.Equal(request, clone) {
				p.t.Error("the request has changed before the end")
			}
		}
	}
}

func TestStatsHandlersSeeTheRequestToTheEnd(t *testing.T) {
	call := unary(t, service{unary: echo}.withArenas(t, grpc.StatsHandler(payloads{t})))
	inputs := []any{batch("a", 20), batch("b", 30), batch("c", 40)}
	adaptertest.Expect(t, inputs, call, adaptertest.Record(inputs, call))
}

func TestASurplusRequestIsLetGo(t *testing.T) {
	stream, err := service{unary: echo}.withArenas(t).NewStream(t.Context(), bothWays, method)
	if err != nil {
		t.Fatal(err)
	}
	for range 3 {
		_ = stream.SendMsg(batch("surplus", 20)) // RecvMsg reports a failure
	}
	if err := stream.RecvMsg(new(messages.Batch)); status.Code(err) != codes.Internal {
		t.Errorf("got %v", err)
	}
}

func TestStreamsMayKeepTheirMessages(t *testing.T) {
	const count = 10
	for _, name := range []string{"the handler", "the outermost interceptor"} {
		t.Run(name, func(t *testing.T) {
			kept := make(chan *messages.Batch, count)
			keep := func(_ any, stream grpc.ServerStream) error {
				for {
					b := new(messages.Batch)
					if err := stream.RecvMsg(b); errors.Is(err, io.EOF) {
						return nil
					} else if err != nil {
						return err
					}
					kept <- b
				}
			}
			var options []grpc.ServerOption
			if name != "the handler" {
				options = append(options, grpc.StreamInterceptor(func(_ any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, _ grpc.StreamHandler) error {
					return keep(nil, stream)
				}))
			}
			conn := service{echo, keep}.withArenas(t, options...)
			stream, err := conn.NewStream(t.Context(), bothWays, streamMethod)
			for i := 0; i < count && err == nil; i++ {
				err = stream.SendMsg(batch("kept", i))
			}
			if err != nil || stream.CloseSend() != nil || !errors.Is(stream.RecvMsg(new(messages.Batch)), io.EOF) {
				t.Fatal("the stream has failed:", err)
			}
			traffic(t, conn)
			for i := range count {
				if got := <-kept; !proto.Equal(got, batch("kept", i)) {
					t.Errorf("message %d has become %.200v", i, got)
				}
			}
		})
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	conn := service{
		unary: func(_ context.Context, b *messages.Batch) (any, error) {
			if b.Names[0] == "fail" {
				return nil, errors.New("failure")
			}
			return new(messages.Batch), nil
		},
		stream: func(_ any, stream grpc.ServerStream) error {
			for {
				if stream.RecvMsg(new(messages.Batch)) != nil || stream.SendMsg(new(messages.Batch)) != nil {
					return nil
				}
			}
		},
	}.withArenas(t)
	stream, err := conn.NewStream(t.Context(), bothWays, streamMethod)
	if err != nil {
		t.Fatal(err)
	}
	good, bad := batch("good", 200), batch("fail", 200) // each decodes to about 100 KB
	before := memtest.LiveHeap()
	for range 100 {
		_ = conn.Invoke(t.Context(), method, bad, new(messages.Batch))
		err := errors.Join(conn.Invoke(t.Context(), method, good, new(messages.Batch)), stream.SendMsg(good), stream.RecvMsg(new(messages.Batch)))
		if err != nil {
			t.Fatal(err)
		}
	}
	if grown := memtest.LiveHeap() - before; grown > 1<<20 {
		t.Errorf("the heap has grown by %d bytes, with the stream still open", grown)
	}
}

func TestAHugeRequestIsForgottenUnderSmallTraffic(t *testing.T) {
	if memtest.Instrumented() {
		t.Skip("this build's pools drop arenas by themselves")
	}
	conn := service{unary: func(context.Context, *messages.Batch) (any, error) { return new(messages.Batch), nil }}.withArenas(t)
	held := memtest.HeldInTraffic(func() {
		if err := conn.Invoke(t.Context(), method, batch("huge", 30_000), new(messages.Batch)); err != nil { // over 10 MB, decoded
			t.Error(err)
		}
	}, func() {
		for range 3 {
			traffic(t, conn)
		}
	})
	if held > 4<<20 {
		t.Errorf("%d bytes are still held", held)
	}
}
