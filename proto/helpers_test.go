package proto_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/proto"
)

// types are the test schemas' messages, and some that come with protobuf-go.
var types = append(testpb.Types(),
	typeOf(new(descriptorpb.FileDescriptorSet)), typeOf(new(descriptorpb.FieldOptions)),
	typeOf(new(structpb.Value)), typeOf(new(anypb.Any)),
)

func typeOf(m proto.Message) protoreflect.MessageType { return m.ProtoReflect().Type() }

// stride is the step through a table that is too large for a short run.
func stride() int { return 7 / seeds.Scaled(7) }

func forSeeds(t *testing.T, n int, check func(*prototest.Gen, protoreflect.MessageType) error) {
	t.Helper()
	prototest.ForSeeds(t, types, n, check)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func prefixed(prefix string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", prefix, err)
	}
	return nil
}

// encoded returns protobuf-go's encoding of m.
func encoded(m proto.Message) []byte {
	b, err := ref.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(m)
	if err != nil {
		panic(err)
	}
	return b
}

func unhex(text string) []byte {
	var b []byte
	if _, err := fmt.Sscanf(strings.ReplaceAll(text, " ", ""), "%x", &b); err != nil && text != "" {
		panic(err)
	}
	return b
}

// delimited returns a length-delimited field that holds the parts.
func delimited(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

// nested returns inner inside depth levels of the length-delimited fields in path.
func nested(depth int, inner []byte, path ...protowire.Number) []byte {
	reversed := slices.Clone(inner)
	slices.Reverse(reversed)
	for i := depth*len(path) - 1; i >= 0; i-- {
		head := protowire.AppendVarint(protowire.AppendTag(nil, path[i%len(path)], protowire.BytesType), uint64(len(reversed)))
		slices.Reverse(head)
		reversed = append(reversed, head...)
	}
	slices.Reverse(reversed)
	return reversed
}
