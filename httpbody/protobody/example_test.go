package protobody_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/protobody"
)

func Example() {
	bodies := httpbody.Config{Formats: []httpbody.Format{protobody.Format}}

	r, reply := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	r.Header.Set("Accept", "application/x-protobuf")
	err := bodies.Write(reply, r, http.StatusOK, wrapperspb.String("hello"))
	fmt.Printf("%q %v\n", reply.Body, err)
	// Output: "\n\x05hello" <nil>
}
