package tautdubbo

import (
	"context"
	"errors"
	"testing"

	"github.com/dubbogo/grpc-go"
	"github.com/dubbogo/grpc-go/encoding"
	"github.com/dubbogo/grpc-go/metadata"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian/java"
)

func TestOldClientFinishesACallThatFails(t *testing.T) {
	var reply Point
	call := func(result any, status error) error {
		t.Helper()
		client := func(_ context.Context, _ string, _, reply any, _ *grpc.ClientConn, options ...grpc.CallOption) (metadata.MD, error) {
			if err := options[0].(grpc.ForceCodecCallOption).Codec.UnmarshalResponse(wrapped(t, ourTriple, result), reply); err != nil {
				t.Errorf("the client would cancel the stream for %v", err)
			}
			return nil, status
		}
		stock := encoding.NewPBWrapperTwoWayCodec("hessian2", nil, nil)
		_, err := withOurCodec(client)(t.Context(), "/t.Service/find", []any{}, &reply, nil, grpc.ForceCodec(stock))
		return err
	}
	if got := shop.Thrown(call(&java.Throwable{Class: "t.Failure", Message: "no"}, nil)); got != "t.Failure: no" {
		t.Errorf("got %s", got)
	}
	wantError(t, call("text", nil), "cannot decode the response")
	if err := call("text", context.Canceled); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the client's own error", err)
	}
	if err := call(Point{1, 2}, nil); err != nil || reply != (Point{1, 2}) {
		t.Errorf("got %v, %v", reply, err)
	}
}

func TestOldClientKeepsOtherCodecs(t *testing.T) {
	usersOwn := struct{ encoding.TwoWayCodec }{encoding.NewPBWrapperTwoWayCodec("hessian2", nil, nil)}
	for _, codec := range []encoding.TwoWayCodec{encoding.NewPBWrapperTwoWayCodec("msgpack", nil, nil), usersOwn} {
		var got grpc.CallOption
		client := func(_ context.Context, _ string, _, _ any, _ *grpc.ClientConn, options ...grpc.CallOption) (metadata.MD, error) {
			got = options[0]
			return nil, nil
		}
		if _, err := withOurCodec(client)(t.Context(), "/t.Service/find", nil, nil, nil, grpc.ForceCodec(codec)); err != nil || got != grpc.ForceCodec(codec) {
			t.Errorf("a %T became %+v, %v", codec, got, err)
		}
	}
}
