package httpbody_test

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/taut/taut/httpbody"
)

func Example() {
	greet := func(w http.ResponseWriter, r *http.Request) {
		var person struct{ Name string }
		err := httpbody.Decode(r, &person)
		if err == nil {
			err = httpbody.Write(w, r, http.StatusOK, map[string]string{"hello": person.Name})
		}
		if failure, ok := errors.AsType[*httpbody.Error](err); ok {
			http.Error(w, failure.Error(), failure.Status)
		}
	}

	for _, body := range []string{`{"name":"Ada"}`, `{"name":`} {
		reply := httptest.NewRecorder()
		greet(reply, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		fmt.Println(reply.Code, reply.Body)
	}
	// Output:
	// 200 {"hello":"Ada"}
	// 400 httpbody: unexpected end of JSON input
}

func ExampleRead() {
	body, err := httpbody.Read(strings.NewReader("any bytes"), 1<<20)
	if err != nil {
		log.Fatal(err)
	}
	defer body.Release()
	fmt.Printf("%s\n", body.Bytes())
	// Output: any bytes
}
