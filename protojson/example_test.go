package protojson_test

import (
	"fmt"
	"log"

	"google.golang.org/protobuf/types/known/apipb"

	"github.com/taut/taut/protojson"
)

func Example() {
	var method apipb.Method
	if err := protojson.Unmarshal([]byte(`{"name": "Watch", "response_streaming": true}`), &method); err != nil {
		log.Fatal(err)
	}
	text, err := protojson.Marshal(&method)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: {"name":"Watch","responseStreaming":true}
}

func ExampleUnmarshal_error() {
	fmt.Println(protojson.Unmarshal([]byte(`{"methods": [{"name": 7}]}`), new(apipb.Api)))
	// Output: proto: (line 1:23): invalid value for string field name: 7, in google.protobuf.Api.methods[0].name
}

// A service that decodes a message, uses it and drops it can reuse its memory.
// Only strings may be kept past Reset.
func ExampleArena() {
	requests := []string{`{"methods": [{"name": "Get"}]}`, `{"methods": [{"name": "Watch"}]}`}

	var arena protojson.Arena
	var kept []string
	for _, request := range requests {
		var api apipb.Api
		if err := arena.Unmarshal([]byte(request), &api); err != nil {
			log.Fatal(err)
		}
		kept = append(kept, api.Methods[0].Name)
		arena.Reset()
	}
	fmt.Println(kept)
	// Output: [Get Watch]
}

func ExampleMarshalOptions() {
	options := protojson.MarshalOptions{Multiline: true, UseProtoNames: true}
	fmt.Println(options.Format(&apipb.Method{Name: "Watch", ResponseStreaming: true}))
	// Output:
	// {
	//   "name": "Watch",
	//   "response_streaming": true
	// }
}
