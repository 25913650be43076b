package proto_test

import (
	"fmt"
	"log"

	stdproto "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/proto"
)

// A function of another package takes protobuf-go's options, to which taut's convert.
func ExampleUnmarshalOptions_anypb() {
	a, err := anypb.New(wrapperspb.String("text"))
	if err != nil {
		log.Fatal(err)
	}
	m := new(wrapperspb.StringValue)
	options := proto.UnmarshalOptions{DiscardUnknown: true}
	err = anypb.UnmarshalTo(a, m, stdproto.UnmarshalOptions(options))
	fmt.Println(m.Value, err)
	// Output: text <nil>
}
