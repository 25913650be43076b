package tautconnect_test

import (
	"fmt"

	"google.golang.org/protobuf/types/known/apipb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/adapter/tautconnect"
)

// Connect makes these calls, once it has the option connect.WithCodec(tautconnect.Proto).
func Example() {
	data, err := tautconnect.Proto.Marshal(wrapperspb.String("hello"))
	fmt.Printf("%q %v\n", data, err)

	var greeting wrapperspb.StringValue
	err = tautconnect.Proto.Unmarshal(data, &greeting)
	fmt.Println(greeting.GetValue(), err)
	// Output:
	// "\n\x05hello" <nil>
	// hello <nil>
}

// For other options, change a copy of the codec.
func ExampleJSONCodec() {
	codec := tautconnect.JSON
	codec.MarshalOptions.UseProtoNames = true

	data, err := codec.Marshal(&apipb.Method{ResponseStreaming: true})
	fmt.Printf("%s %v\n", data, err)
	// Output: {"response_streaming":true} <nil>
}
