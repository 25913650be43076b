package hooktest_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"connectrpc.com/connect"
	connect2 "connectrpc.com/connect/v2"
	"connectrpc.com/connect/v2/connecthttp"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/adapter/tautconnect"
)

const greet = "/demo.Greeter/Greet"

type text = wrapperspb.StringValue

func Example_connectV1() {
	handlerOption := connect.WithHandlerOptions(
		connect.WithCodec(tautconnect.Proto),
		connect.WithCodec(tautconnect.JSON),
		connect.WithCodec(tautconnect.JSONCharset), // for application/json; charset=utf-8
	)
	clientOption := connect.WithCodec(tautconnect.Proto) // or tautconnect.JSON

	server := httptest.NewServer(connect.NewUnaryHandlerSimple(greet, func(_ context.Context, name *text) (*text, error) {
		return wrapperspb.String("hello, " + name.GetValue()), nil
	}, handlerOption))
	defer server.Close()

	client := connect.NewClient[text, text](server.Client(), server.URL+greet, clientOption)
	reply, err := client.CallUnary(context.Background(), connect.NewRequest(wrapperspb.String("Ada")))
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(reply.Msg.GetValue())
	// Output: hello, Ada
}

func Example_connectV2() {
	option := connecthttp.WithCodecs(tautconnect.Proto, tautconnect.JSON)

	spec := connect2.Spec{StreamType: connect2.StreamTypeUnary, Procedure: greet}
	greeter, mux := connect2.NewServer(), http.NewServeMux()
	greeter.Register(connect2.Method{Spec: spec, Handler: func(_ context.Context, _ connect2.Spec, stream connect2.ServerStream) error {
		var name text
		if err := stream.Receive(&name); err != nil {
			return err
		}
		return stream.Send(wrapperspb.String("hello, " + name.GetValue()))
	}})
	connecthttp.Mount(mux, greeter, option)
	server := httptest.NewServer(mux)
	defer server.Close()

	var reply text
	client := connect2.NewClient(connecthttp.NewTransport(server.Client(), server.URL, option))
	err := client.CallUnary(context.Background(), spec, wrapperspb.String("Ada"), &reply)
	fmt.Println(reply.GetValue(), err)
	// Output: hello, Ada <nil>
}
