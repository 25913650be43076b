package httpbody_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/taut/taut/httpbody"
)

type Order struct {
	Items []string `json:"items"`
}

func create(w http.ResponseWriter, r *http.Request) {
	var order Order
	err := httpbody.Decode(r, &order)
	if err == nil {
		err = httpbody.Write(w, r, http.StatusCreated, &order)
	}
	if failure, ok := errors.AsType[*httpbody.Error](err); ok {
		failure.Reply(w)
	}
}

func Example() {
	for _, body := range []string{`{"items": ["tea"]}`, `{"items":`} {
		reply := httptest.NewRecorder()
		create(reply, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		fmt.Println(reply.Code, reply.Body)
	}
	// Output:
	// 201 {"items":["tea"]}
	// 400 httpbody: unexpected end of JSON input
}

func ExampleWithArenas() {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", create)

	handler := httpbody.WithArenas(mux)

	for _, body := range []string{`{"items": ["tea", "milk"]}`, `{"items": ["rice"]}`} {
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader(body)))
		fmt.Println(reply.Code, reply.Body)
	}
	// Output:
	// 201 {"items":["tea","milk"]}
	// 201 {"items":["rice"]}
}

func ExampleRead() {
	r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader("any bytes"))

	body, err := httpbody.Read(r.Body, 1<<20)
	if err != nil {
		fmt.Println(httpbody.Status(err), err)
		return
	}
	defer body.Release()
	fmt.Printf("%s\n", body.Bytes()) // valid until Release
	// Output: any bytes
}
