package proto_test

import (
	"errors"
	"fmt"
	"log"

	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/proto"
)

func Example() {
	data, err := proto.Marshal(&timestamppb.Timestamp{Seconds: 300, Nanos: 5})
	if err != nil {
		log.Fatal(err)
	}
	var got timestamppb.Timestamp
	if err := proto.Unmarshal(data, &got); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n%d %d\n", data, got.Seconds, got.Nanos)
	// Output:
	// 08 ac 02 10 05
	// 300 5
}

// With a buffer that has room, encoding allocates nothing.
func ExampleAppend() {
	buf := make([]byte, 0, 1024)
	for _, word := range []string{"one", "three"} {
		var err error
		if buf, err = proto.Append(buf[:0], wrapperspb.String(word)); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("% x\n", buf)
	}
	// Output:
	// 0a 03 6f 6e 65
	// 0a 05 74 68 72 65 65
}

// A service that decodes a message, uses it and drops it can reuse its memory.
// Only strings may be kept past Reset.
func ExampleArena() {
	requests := [][]byte{[]byte("\x0a\x05\x1a\x03one"), []byte("\x0a\x05\x1a\x03two")}

	var arena proto.Arena
	var kept []string
	for _, request := range requests {
		var list structpb.ListValue
		if err := arena.Unmarshal(request, &list); err != nil {
			log.Fatal(err)
		}
		kept = append(kept, list.Values[0].GetStringValue())
		arena.Reset()
	}
	fmt.Println(kept)
	// Output: [one two]
}

func ExampleUnmarshalOptions() {
	m := &timestamppb.Timestamp{Seconds: 300}
	if err := (proto.UnmarshalOptions{Merge: true}).Unmarshal([]byte{0x10, 0x05}, m); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Seconds, m.Nanos)
	// Output: 300 5
}

func ExampleUnmarshal_invalid() {
	err := proto.Unmarshal([]byte("\x0a\x04caf\xe9"), new(wrapperspb.StringValue))
	fmt.Println(errors.Is(err, proto.Error))
	// Output: true
}

func ExampleCloneOf() {
	original := &timestamppb.Timestamp{Seconds: 300}
	own := proto.CloneOf(original)
	fmt.Println(proto.Equal(own, original))
	proto.Merge(own, &timestamppb.Timestamp{Nanos: 5})
	fmt.Println(proto.Equal(own, original), own.Seconds, own.Nanos)
	// Output:
	// true
	// false 300 5
}
