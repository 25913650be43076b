package tautgateway_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/taut/taut/adapter/tautgateway"
)

func Example() {
	mux := runtime.NewServeMux(tautgateway.Option())
	// Register the generated handlers here.

	reply := httptest.NewRecorder()
	mux.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/nowhere", nil))
	fmt.Println(reply.Body)
	// Output: {"code":5,"message":"Not Found","details":[]}
}

// Without EmitUnpopulated, the empty details are left out.
func ExampleJSONPb() {
	mux := runtime.NewServeMux(runtime.WithMarshalerOption(runtime.MIMEWildcard, &runtime.HTTPBodyMarshaler{
		Marshaler: &tautgateway.JSONPb{MarshalOptions: protojson.MarshalOptions{UseEnumNumbers: true}},
	}))

	reply := httptest.NewRecorder()
	mux.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/nowhere", nil))
	fmt.Println(reply.Body)
	// Output: {"code":5,"message":"Not Found"}
}
