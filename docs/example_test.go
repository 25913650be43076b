package docs_test

import (
	"fmt"

	"google.golang.org/protobuf/types/known/apipb"
)

import "github.com/taut/taut/json"      // was "encoding/json"
import "github.com/taut/taut/proto"     // was "google.golang.org/protobuf/proto"
import "github.com/taut/taut/protojson" // was "google.golang.org/protobuf/encoding/protojson"

// The calls are those of the packages that were imported before.
func Example() {
	text, err := json.Marshal(map[string]string{"name": "Watch"})
	fmt.Printf("%s %v\n", text, err)

	var method apipb.Method
	err = protojson.Unmarshal(text, &method)
	fmt.Println(method.GetName(), err)

	data, err := proto.Marshal(&method)
	fmt.Printf("%q %v\n", data, err)
	// Output:
	// {"name":"Watch"} <nil>
	// Watch <nil>
	// "\n\x05Watch" <nil>
}
