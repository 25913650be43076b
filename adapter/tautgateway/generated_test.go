package tautgateway_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautgateway"
	"github.com/taut/taut/adapter/tautgateway/internal/parcelpb"
)

// post sends back what it is given.
type post struct {
	parcelpb.UnimplementedPostServer
}

func (post) Return(_ context.Context, p *parcelpb.Parcel) (*parcelpb.Parcel, error) { return p, nil }

func (post) Repeat(p *parcelpb.Parcel, stream parcelpb.Post_RepeatServer) error {
	if err := stream.Send(p); err != nil {
		return err
	}
	return stream.Send(new(parcelpb.Parcel))
}

func (post) Gather(stream parcelpb.Post_GatherServer) error {
	all := new(parcelpb.Parcel)
	for p, err := stream.Recv(); err == nil; p, err = stream.Recv() {
		proto.Merge(all, p)
	}
	return stream.SendAndClose(all)
}

func (post) Relay(stream parcelpb.Post_RelayServer) error {
	for p, err := stream.Recv(); err == nil; p, err = stream.Recv() {
		if err := stream.Send(p); err != nil {
			return err
		}
	}
	return nil
}

// dialPost returns a connection to a post in memory.
func dialPost(t *testing.T) *grpc.ClientConn {
	listener, server := bufconn.Listen(1<<16), grpc.NewServer()
	parcelpb.RegisterPostServer(server, post{})
	go server.Serve(listener) //nolint:errcheck // the calls would fail
	t.Cleanup(server.Stop)
	conn, err := grpc.NewClient("passthrough:memory", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func TestGeneratedHandlersReplyAsWithTheStockMarshaler(t *testing.T) {
	const item = `{"id":"7","text":"<é>"}`
	const parcel = `{"item":` + item + `,"items":[{},` + item + `],"by_name":{"a":` + item + `},"unknown":1}`
	// Each route is given every body, and must return the text of its own.
	routes := map[string]string{
		"POST /whole": parcel, "POST /item": item, "POST /items": "[" + item + ",{}]", "POST /map": `{"a":` + item + "}",
		"POST /note": `"<é>"`, "POST /chosen": item, "PATCH /patch": item,
		"POST /repeat": parcel, "POST /repeat/item": item, "POST /repeat/items": "[" + item + "]",
		"POST /gather": parcel + "\r\n" + parcel, "POST /relay": parcel + parcel,
	}
	bodies := []string{"", " \n", "null", "{}", "[]", "[null]", "1", `{"id":true}`, `{"item":[]}`, "\ufeff{}", `{"text":"a","text":"b"}`}
	for _, body := range routes {
		bodies = append(bodies, body, body+"\n", body+" x", body+"{", body[:len(body)-1])
	}

	conn := dialPost(t)
	gateway := func(options ...runtime.ServeMuxOption) func(route, body string) string {
		mux := runtime.NewServeMux(options...)
		if err := parcelpb.RegisterPostHandler(t.Context(), mux, conn); err != nil {
			t.Fatal(err)
		}
		return func(route, body string) string {
			method, path, _ := strings.Cut(route, " ")
			return messages.Evened(func(body io.Reader) string {
				reply := httptest.NewRecorder()
				mux.ServeHTTP(reply, httptest.NewRequest(method, path, body))
				return fmt.Sprint(reply.Code, " ", reply.Header().Get("Content-Type"), " ", reply.Body)
			})(iotest.HalfReader(strings.NewReader(body)))
		}
	}
	stock, taut := gateway(), gateway(tautgateway.Option())
	for route, own := range routes {
		if got := taut(route, own); !strings.HasPrefix(got, "200 ") || !strings.Contains(got, "é") {
			t.Errorf("%s replies %s", route, got)
		}
		for _, body := range bodies {
			got, want := taut(route, body), stock(route, body)
			// Of several faults in a map or a field mask, the gateway names any one.
			anyFault := (route == "POST /map" || route == "PATCH /patch") && strings.HasPrefix(got, "400 ") && strings.HasPrefix(want, "400 ")
			if got != want && !anyFault {
				t.Errorf("%s %q:\n got %s\nwant %s", route, body, got, want)
			}
		}
	}
}
