package protohook_test

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	_ "github.com/taut/taut/hook/protohook"
)

// Under `go test` this is protobuf-go's work, and under `taut test` it is taut's.
func Example() {
	fmt.Println(proto.Marshal(wrapperspb.Int32(7)))
	// Output: [8 7] <nil>
}
