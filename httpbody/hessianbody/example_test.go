package hessianbody_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/hessianbody"
)

func Example() {
	bodies := httpbody.Config{Formats: []httpbody.Format{hessianbody.Format}}

	r, reply := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	r.Header.Set("Accept", "application/x-hessian")
	err := bodies.Write(reply, r, http.StatusOK, "hello")
	fmt.Printf("%q %v\n", reply.Body, err)
	// Output: "\x05hello" <nil>
}
