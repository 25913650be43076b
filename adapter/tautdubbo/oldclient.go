package tautdubbo

import (
	"cmp"
	"context"
	"slices"

	"github.com/dubbogo/grpc-go"
	"github.com/dubbogo/grpc-go/encoding"
	"github.com/dubbogo/grpc-go/metadata"

	"github.com/taut/taut/internal/switchover"
)

// On Triple, dubbo-go still takes its old client, a fork of gRPC, for a consumer that calls through a struct of functions.

// oldCall is the function with which that client makes every call.
type oldCall = func(ctx context.Context, method string, args, reply any, conn *grpc.ClientConn, options ...grpc.CallOption) (metadata.MD, error)

func hookOldClient() {
	const name = "GRPCConnInvokeWithTrailer"
	var carrier *grpc.ClientConn
	switchover.Hook(carrier, name, withOurCodec(switchover.Original(carrier, name, grpc.GRPCConnInvokeWithTrailer)))
}

// withOurCodec returns a call that puts taut in the place of dubbo-go's Hessian codec.
func withOurCodec(call oldCall) oldCall {
	return func(ctx context.Context, method string, args, reply any, conn *grpc.ClientConn, options ...grpc.CallOption) (metadata.MD, error) {
		for i, option := range options {
			if forced, ok := option.(grpc.ForceCodecCallOption); ok && isStockHessian(forced.Codec) {
				codec := &oldClientCodec{TwoWayCodec: forced.Codec}
				options = slices.Clone(options)
				options[i] = grpc.ForceCodec(codec)
				trailer, err := call(ctx, method, args, reply, conn, options...)
				return trailer, cmp.Or(err, codec.failure)
			}
		}
		return call(ctx, method, args, reply, conn, options...)
	}
}

func isStockHessian(codec encoding.TwoWayCodec) bool {
	_, isWrapper := codec.(*encoding.PBWrapperTwoWayCodec)
	return isWrapper && codec.Name() == serialization
}

// oldClientCodec serves one call.
type oldClientCodec struct {
	encoding.TwoWayCodec
	failure error // what Java threw, or why the response could not be decoded
}

// MarshalRequest wraps the arguments.
func (*oldClientCodec) MarshalRequest(args any) ([]byte, error) { return marshalTriple(args) }

// UnmarshalResponse keeps its error for the end of the call. Given an error, the client would cancel
// the stream, and a Java provider may then never send its answer to another call on that connection.
func (c *oldClientCodec) UnmarshalResponse(data []byte, reply any) error {
	c.failure = unmarshalTriple(data, reply)
	return nil
}
