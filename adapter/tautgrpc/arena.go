package tautgrpc

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/stats"

	"github.com/taut/taut/proto"
)

// WithArenas returns options, and those that make a server decode each unary request
// in a [proto.Arena]. They include [ServerOption]. Pass it all of the server's options,
// so that it can tell when their interceptors and stats handlers are done.
//
// Once the call has ended, other requests reuse the arena. So no handler, interceptor
// or stats handler of the server may keep the request, or a message, list, map, bytes
// or pointer from it, nor leave one with a goroutine. They may keep its strings and
// numbers, or a clone, and the reply may point into the request.
//
// A call that fails, panics or is cancelled may have left work running, so its arena
// is never reused, and the collector frees it. Streams get no arena. Neither does any
// call under [grpc.EnableTracing], which keeps requests to print them later.
func WithArenas(options ...grpc.ServerOption) []grpc.ServerOption {
	return new(arenas).around(options)
}

func (a *arenas) around(options []grpc.ServerOption) []grpc.ServerOption {
	return slices.Concat(
		[]grpc.ServerOption{grpc.ChainStreamInterceptor(a.interceptStream)}, // the outermost sees all that is received
		options,
		[]grpc.ServerOption{
			grpc.ForceServerCodecV2(a),
			grpc.ChainUnaryInterceptor(interceptUnary), // the innermost runs just as long as the handler
			grpc.StatsHandler(a),                       // the last hears of the end after all others
		},
	)
}

// arenas is the codec and the stats handler of one server. It takes both, since a codec
// is not told which call a message is for, and an interceptor returns before the reply
// is encoded. The codec files an arena under the request's address, the event
// [stats.InPayload] gives it to the call, and [stats.End] takes it back.
type arenas struct {
	Codec
	idle     sync.Pool // of *pooledArena
	requests sync.Map  // from a message to its *lease, or to noLease
}

// maxUses is how many requests an arena serves. It never shrinks, and a busy pool never
// drops it, so one huge request would otherwise hold its memory for ever.
const maxUses = 256

type pooledArena struct {
	proto.Arena
	uses int
}

// A lease is an arena that holds one request.
type lease struct {
	arena   *pooledArena
	request any
	claimed atomic.Bool // by a call
}

// noLease marks a message that a stream is receiving.
var noLease = new(struct{ _ byte })

// A call is the context of one RPC.
type call struct {
	context.Context
	lease atomic.Pointer[lease]
	// These count runs of the handler. An interceptor may skip it, repeat it or stop waiting for it.
	started, succeeded atomic.Int32
}

type callKey struct{}

func (c *call) Value(key any) any {
	if key == (callKey{}) {
		return c
	}
	return c.Context.Value(key)
}

// hasAddress reports whether v can be filed under its identity.
func hasAddress(v any) bool { return reflect.ValueOf(v).Kind() == reflect.Pointer }

func (a *arenas) Unmarshal(data mem.BufferSlice, v any) error {
	if grpc.EnableTracing || !hasAddress(v) {
		return a.Codec.Unmarshal(data, v)
	}
	// It is a stream's, or a surplus request, which gRPC decodes into the first before it refuses it.
	if _, filed := a.requests.Load(v); filed {
		return a.Codec.Unmarshal(data, v)
	}
	arena, ok := a.idle.Get().(*pooledArena)
	if !ok {
		arena = new(pooledArena)
	}
	err := unmarshal(data, v, arena.Unmarshal)
	if err == nil {
		a.requests.Store(v, &lease{arena: arena, request: v})
	}
	return err
}

func (*arenas) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context {
	return &call{Context: ctx}
}

func (a *arenas) HandleRPC(ctx context.Context, event stats.RPCStats) {
	switch event := event.(type) {
	case *stats.InPayload:
		if c, ok := ctx.Value(callKey{}).(*call); ok && hasAddress(event.Payload) {
			a.claim(c, event.Payload)
		}
	case *stats.End:
		if c, ok := ctx.Value(callKey{}).(*call); ok {
			a.end(c, event.Error)
		}
	}
}

func (*arenas) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }

func (*arenas) HandleConn(context.Context, stats.ConnStats) {}

// claim gives c the lease of its request, if that has one.
func (a *arenas) claim(c *call, request any) {
	filed, _ := a.requests.Load(request)
	if l, ok := filed.(*lease); ok && !l.claimed.Swap(true) {
		// Only a grpc.StreamInterceptor that receives by itself gets a second lease.
		if earlier := c.lease.Swap(l); earlier != nil {
			a.requests.Delete(earlier.request)
		}
	}
}

// end takes back the arena of c, and reuses it if nothing can still be running.
func (a *arenas) end(c *call, err error) {
	l := c.lease.Swap(nil)
	if l == nil {
		return
	}
	a.requests.Delete(l.request)
	if runs := c.succeeded.Load(); err != nil || runs == 0 || runs != c.started.Load() {
		return
	}
	if l.arena.uses++; l.arena.uses < maxUses {
		l.arena.Reset()
		a.idle.Put(l.arena)
	}
}

// interceptUnary counts the runs of the handler. The end of a call cannot tell how
// they went: a panic gives it no error, and its context is always cancelled.
func interceptUnary(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	c, ok := ctx.Value(callKey{}).(*call)
	if !ok {
		return handler(ctx, request)
	}
	c.started.Add(1)
	reply, err := handler(ctx, request)
	if err == nil && ctx.Err() == nil {
		c.succeeded.Add(1)
	}
	return reply, err
}

func (a *arenas) interceptStream(server any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	return handler(server, plainStream{stream, a})
}

// plainStream receives with no arena. A handler may keep each message until the stream
// ends, so an arena could only grow.
type plainStream struct {
	grpc.ServerStream
	arenas *arenas
}

func (s plainStream) RecvMsg(v any) error {
	if hasAddress(v) {
		s.arenas.requests.Store(v, noLease)
		defer s.arenas.requests.Delete(v)
	}
	return s.ServerStream.RecvMsg(v)
}
