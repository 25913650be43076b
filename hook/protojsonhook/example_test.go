package protojsonhook_test

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/wrapperspb"

	_ "github.com/taut/taut/hook/protojsonhook"
)

// Under `go test` this is protobuf-go's work, and under `taut test` it is taut's.
func Example() {
	fmt.Println(protojson.Format(wrapperspb.Int32(7)))
	// Output: 7
}
