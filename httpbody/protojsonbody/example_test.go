package protojsonbody_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"google.golang.org/protobuf/types/known/apipb"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/protojsonbody"
)

func Example() {
	bodies := httpbody.Config{Formats: []httpbody.Format{protojsonbody.Format}}
	for _, v := range []any{new(apipb.Method), new(map[string]any)} {
		r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"response_streaming": true, "unknown": 1}`))
		w := httptest.NewRecorder()
		if err := bodies.Decode(r, v); err != nil {
			fmt.Println(err)
		}
		if err := bodies.Write(w, r, http.StatusOK, v); err != nil {
			fmt.Println(err)
		}
		fmt.Println(w.Header().Get("Content-Type"), w.Body)
	}
	// Output:
	// application/json {"responseStreaming":true}
	// application/json {"response_streaming":true,"unknown":1}
}
