package proto_test

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/memtest"
	"github.com/taut/taut/internal/proto/prototest"
	"github.com/taut/taut/internal/proto/testpb"
	"github.com/taut/taut/internal/proto/testpb/pb3"
	"github.com/taut/taut/proto"
)

// types are the test schemas' messages, and some that come with protobuf-go.
var types = append(testpb.Types(),
	typeOf(new(descriptorpb.FileDescriptorSet)), typeOf(new(descriptorpb.FieldOptions)),
	typeOf(new(structpb.Value)), typeOf(new(anypb.Any)),
)

func typeOf(m proto.Message) protoreflect.MessageType { return m.ProtoReflect().Type() }

func envNumber(t *testing.T, name string, fallback uint64) uint64 {
	t.Helper()
	s := os.Getenv(name)
	if s == "" {
		return fallback
	}
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return n
}

// scaled cuts n down for short and instrumented runs.
func scaled(n int) int {
	if testing.Short() || memtest.Instrumented() {
		return max(1, n/6)
	}
	return n
}

// stride is the step through a table that is too large for a short run.
func stride() int { return 7 / scaled(7) }

// forSeeds runs about n rounds of check, and stops after a few failures.
// The seed alone decides a round's type and values.
func forSeeds(t *testing.T, n int, check func(g *prototest.Gen, mt protoreflect.MessageType) error) {
	t.Helper()
	first, failures := envNumber(t, "TAUT_PROTO_SEED", 0), 0
	for i := range uint64(scaled(n)) * envNumber(t, "TAUT_PROTO_ROUNDS", 1) {
		seed := first + i
		mt := types[seed%uint64(len(types))]
		if err := catch(func() error { return check(prototest.New(seed), mt) }); err != nil {
			t.Errorf("TAUT_PROTO_SEED=%d, %s: %v", seed, mt.Descriptor().FullName(), err)
			if failures++; failures == 3 {
				return
			}
		}
	}
}

// catch turns a panic in f into an error.
func catch(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%.3000s", r, debug.Stack())
		}
	}()
	return f()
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

func record(i int) *pb3.Record {
	text := "record number " + strconv.Itoa(i)
	r := &pb3.Record{
		Id: int64(i), Name: text, Token: []byte(text), Home: &pb3.Leaf{Id: 1, Text: text},
		Tags: []string{"é", text}, Scores: []int64{1, -2, 300}, Leaves: []*pb3.Leaf{{Text: text}, {Id: 2}},
		Rank: new(int32(i)), Labels: map[string]string{text: "label"},
	}
	switch i % 3 {
	case 0:
		r.Value = &pb3.Record_Record{Record: &pb3.Record{Name: text, Value: &pb3.Record_Text{Text: text}}}
	case 1:
		r.Value = &pb3.Record_Leaf{Leaf: &pb3.Leaf{Text: text}}
	default:
		r.Value = &pb3.Record_Text{Text: text}
	}
	return r
}

func batch(n int) *pb3.Batch {
	b := new(pb3.Batch)
	for i := range n {
		b.Records = append(b.Records, record(i))
	}
	return b
}

// allocated returns the bytes that f allocates.
func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}
