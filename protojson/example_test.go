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

func ExampleMarshalOptions() {
	options := protojson.MarshalOptions{Multiline: true, UseProtoNames: true}
	fmt.Println(options.Format(&apipb.Method{Name: "Watch", ResponseStreaming: true}))
	// Output:
	// {
	//   "name": "Watch",
	//   "response_streaming": true
	// }
}
