package tautgateway_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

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
