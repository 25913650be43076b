package hooktest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	connect1 "connectrpc.com/connect"
	"connectrpc.com/connect/v2"
	"connectrpc.com/connect/v2/connecthttp"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautconnect"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

const procedure = "/taut.test.Service/Echo"

type batchCall = adaptertest.Call[*messages.Batch]

// serve starts a server, and returns its URL.
func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// compareServers posts the same bytes, good and bad, to both servers.
func compareServers(t *testing.T, stock, taut string) {
	for contentType, bodies := range map[string][][]byte{
		"application/proto":               messages.Encoded(),
		"application/json":                messages.Texts(),
		"application/json; charset=utf-8": messages.Texts(),
	} {
		post := func(url string) adaptertest.Call[[]byte] { return adaptertest.Post(t, url+procedure, contentType) }
		stockCall, tautCall := post(stock), post(taut)
		if strings.Contains(contentType, "json") {
			if got := tautCall([]byte(`{"names":[1]}`)); !strings.Contains(got, "Batch.names[0]") {
				t.Errorf("%s: got %s, which is not taut's error", contentType, got)
			}
			stockCall, tautCall = messages.Evened(stockCall), messages.Evened(tautCall)
		}
		want := adaptertest.Record(bodies, stockCall)
		if !strings.HasPrefix(want[0], "200 ") {
			t.Fatalf("the stock server replies %q", want[0])
		}
		adaptertest.Expect(t, bodies, tautCall, want)
	}
}

func compareClients(t *testing.T, stock, taut batchCall) {
	batches := append(messages.Batches(), &messages.Batch{Names: []string{"\xff"}})
	want := adaptertest.Record(batches, stock)
	if !strings.HasPrefix(want[0], "ok ") {
		t.Fatalf("the stock client gets %q", want[0])
	}
	adaptertest.Expect(t, batches, taut, want)
}

func TestConnectV1(t *testing.T) {
	type request = connect1.Request[messages.Batch]
	type response = connect1.Response[messages.Batch]
	safe := connect1.WithIdempotency(connect1.IdempotencyNoSideEffects)
	server := func(options ...connect1.HandlerOption) string {
		return serve(t, connect1.NewUnaryHandler(procedure, func(_ context.Context, r *request) (*response, error) {
			return connect1.NewResponse(messages.Reply(r.Msg)), nil
		}, append(options, safe, connect1.WithCompression("gzip", nil, nil))...))
	}
	client := func(url string, options ...connect1.ClientOption) batchCall {
		c := connect1.NewClient[messages.Batch, messages.Batch](http.DefaultClient, url+procedure, append(options, safe)...)
		return func(b *messages.Batch) string {
			reply, err := c.CallUnary(t.Context(), connect1.NewRequest(b))
			if err != nil {
				return err.Error()
			}
			return messages.Describe(reply.Msg, nil)
		}
	}
	install := connect1.WithCodec(tautconnect.Proto)
	stock, taut := server(), server(install, connect1.WithCodec(tautconnect.JSON), connect1.WithCodec(tautconnect.JSONCharset))
	compareServers(t, stock, taut)
	for name, protocol := range map[string]connect1.ClientOption{
		"post": connect1.WithClientOptions(), "get": connect1.WithHTTPGet(), "grpc-web": connect1.WithGRPCWeb(),
	} {
		t.Run(name, func(t *testing.T) { compareClients(t, client(stock, protocol), client(taut, protocol, install)) })
		t.Run(name+"/json", func(t *testing.T) {
			compareClients(t, messages.Evened(client(stock, protocol, connect1.WithProtoJSON())), messages.Evened(client(taut, protocol, connect1.WithCodec(tautconnect.JSON))))
		})
	}
}

func TestConnectV2(t *testing.T) {
	spec := connect.Spec{StreamType: connect.StreamTypeUnary, IdempotencyLevel: connect.IdempotencyNoSideEffects, Procedure: procedure}
	server := func(options ...connecthttp.Option) string {
		s, mux := connect.NewServer(), http.NewServeMux()
		s.Register(connect.Method{Spec: spec, Handler: func(_ context.Context, _ connect.Spec, stream connect.ServerStream) error {
			var b messages.Batch
			if err := stream.Receive(&b); err != nil {
				return err
			}
			return stream.Send(messages.Reply(&b))
		}})
		connecthttp.Mount(mux, s, append(options, connecthttp.WithCompressors())...)
		return serve(t, mux)
	}
	client := func(url string, options ...connecthttp.Option) batchCall {
		c := connect.NewClient(connecthttp.NewTransport(http.DefaultClient, url, options...))
		return func(b *messages.Batch) string {
			reply := new(messages.Batch)
			return messages.Describe(reply, c.CallUnary(t.Context(), spec, b, reply))
		}
	}
	install := connecthttp.WithCodecs(tautconnect.Proto, tautconnect.JSON)
	stock, taut := server(), server(install)
	compareServers(t, stock, taut)
	for name, protocol := range map[string]connecthttp.Option{
		"post": connecthttp.WithSendCodec("proto"), "get": connecthttp.WithHTTPGet(), "grpc-web": connecthttp.WithGRPCWeb(),
	} {
		t.Run(name, func(t *testing.T) { compareClients(t, client(stock, protocol), client(taut, protocol, install)) })
		t.Run(name+"/json", func(t *testing.T) {
			send := connecthttp.WithSendCodec("json")
			compareClients(t, messages.Evened(client(stock, protocol, send)), messages.Evened(client(taut, protocol, install, send)))
		})
	}
}

// Version 2 does not promise the buffers that it passes today.
func TestConnectV2PlainReadersAndWriters(t *testing.T) {
	var codec connect.StableCodec = tautconnect.Proto
	sent := messages.Batches()[2]
	sent.ById = map[int32]*pb3.Record{1: {}, 2: {}, 3: {}, 4: {}, 5: {}}
	want, err := proto.MarshalOptions{Deterministic: true}.Marshal(sent)
	if err != nil {
		t.Fatal(err)
	}
	var wire strings.Builder
	if err := codec.MarshalWriteStable(t.Context(), &wire, sent); err != nil || wire.String() != string(want) {
		t.Fatalf("wrote %d bytes that are not the %d stable ones: %v", wire.Len(), len(want), err)
	}
	got := new(messages.Batch)
	if err := codec.UnmarshalRead(t.Context(), bytes.NewReader(want), got); err != nil || !proto.Equal(got, sent) {
		t.Errorf("read another message: %v", err)
	}
	if err := codec.UnmarshalRead(t.Context(), iotest.ErrReader(io.ErrClosedPipe), got); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the error of the reader", err)
	}
	if codec.MarshalWrite(t.Context(), &wire, "text") == nil || codec.UnmarshalRead(t.Context(), bytes.NewReader(nil), new(string)) == nil {
		t.Error("a string passes for a message")
	}
}
