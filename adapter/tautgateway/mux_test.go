package tautgateway_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/genproto/googleapis/api/httpbody"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/adapter/internal/adaptertest"
	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautgateway"
)

// serve starts a gateway whose handlers make the calls that generated ones do.
func serve(t *testing.T, options ...runtime.ServeMuxOption) string {
	mux := runtime.NewServeMux(options...)
	err := mux.HandlePath(http.MethodPost, "/{kind}", func(w http.ResponseWriter, r *http.Request, path map[string]string) {
		in, out := runtime.MarshalerForRequest(mux, r)
		ctx := runtime.NewServerMetadataContext(r.Context(), runtime.ServerMetadata{})
		var batch messages.Batch
		err := in.NewDecoder(r.Body).Decode(&batch)
		switch sent := 0; {
		case err != nil && !errors.Is(err, io.EOF):
			runtime.HTTPError(ctx, mux, out, w, r, status.Errorf(codes.InvalidArgument, "%v", err))
		case path["kind"] == "raw":
			runtime.ForwardResponseMessage(ctx, mux, out, w, r, &httpbody.HttpBody{ContentType: "text/csv", Data: []byte("a,b")})
		case path["kind"] == "stream":
			runtime.ForwardResponseStream(ctx, mux, out, w, r, func() (proto.Message, error) {
				if sent++; sent > 2 {
					return nil, status.Error(codes.Aborted, "enough")
				}
				return messages.Reply(&batch), nil
			})
		default:
			runtime.ForwardResponseMessage(ctx, mux, out, w, r, messages.Reply(&batch))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestRepliesAreThoseOfTheStockGateway(t *testing.T) {
	stock, taut, bodies := serve(t), serve(t, tautgateway.Option()), messages.Texts()
	for _, path := range []string{"/unary", "/stream", "/raw"} {
		want := adaptertest.Record(bodies, messages.Evened(adaptertest.Post(t, stock+path, "application/json")))
		if !strings.HasPrefix(want[0], "200 ") {
			t.Fatalf("the stock gateway replies %q", want[0])
		}
		adaptertest.Expect(t, bodies, messages.Evened(adaptertest.Post(t, taut+path, "application/json")), want)
	}
	if got := adaptertest.Post(t, taut+"/unary", "application/json")([]byte(`{"names":[1]}`)); !strings.Contains(got, "Batch.names[0]") {
		t.Errorf("got %s, which is not taut's error", got)
	}
}
