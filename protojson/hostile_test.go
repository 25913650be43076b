package protojson_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

func nest(depth int, before, inner, after string) []byte {
	return []byte(strings.Repeat(before, depth) + inner + strings.Repeat(after, depth))
}

func refusedAsTooDeep(t *testing.T, name string, err error) {
	t.Helper()
	if text := fmt.Sprint(err); !strings.Contains(text, "recursion depth") || len(text) > 1000 {
		t.Errorf("%s: got %.1100s", name, text)
	}
}

func TestNestingIsLimitedAsInProtobufGo(t *testing.T) {
	tree, discard := typeOf(new(pb3.Tree)), ref.UnmarshalOptions{DiscardUnknown: true}
	for _, c := range []struct {
		mt                   protoreflect.MessageType
		before, inner, after string
	}{
		{tree, `{"next":`, `{}`, `}`},
		{tree, `{"kids":[`, `{}`, `]}`},
		{tree, `{"byId":{"1":`, `{}`, `}}`},
		{tree, `{"unknown":`, `{}`, `}`},
		{typeOf(new(structpb.Value)), `[`, `1`, `]`},
		{typeOf(new(opaque.Lazy)), `{"next":`, `{}`, `}`},
	} {
		for _, depth := range []int{9999, 10000}[:seeds.Scaled(2)] {
			text := nest(depth, c.before, c.inner, c.after)
			must(t, diffErrors(protojson.UnmarshalOptions(discard).Unmarshal(text, c.mt.New().Interface()), discard.Unmarshal(text, c.mt.New().Interface())))
		}
		refusedAsTooDeep(t, c.before, protojson.UnmarshalOptions(discard).Unmarshal(nest(50_000, c.before, "", ""), c.mt.New().Interface()))
	}
}

func TestWhatIsDecodedCanBeEncoded(t *testing.T) {
	text, m := nest(9999, `{"kids":[`, `{}`, `]}`), new(pb3.Tree)
	must(t, protojson.Unmarshal(text, m))
	if got, err := protojson.Marshal(m); err != nil || !slices.Equal(got, text) {
		t.Errorf("got %.100s, %v", got, err)
	}
}

const anyURL = "type.googleapis.com/google.protobuf.Any"

func nestedAnyText(depth, size int) []byte {
	return nest(depth, `{"@type":"`+anyURL+`","value":`, `{`+typePrefix+`taut.test.pb3.Leaf","text":"`+strings.Repeat("x", size)+`"}`, `}`)
}

// nestedAny is the message for nestedAnyText, built in linear time.
func nestedAny(t *testing.T, depth, size int) *anypb.Any {
	leaf, err := anypb.New(&pb3.Leaf{Text: strings.Repeat("x", size)})
	must(t, err)
	reversed, err := proto.Marshal(leaf)
	must(t, err)
	slices.Reverse(reversed)
	for range depth - 1 {
		head := protowire.AppendVarint(append(protowire.AppendString([]byte{1<<3 | 2}, anyURL), 2<<3|2), uint64(len(reversed)))
		slices.Reverse(head)
		reversed = append(reversed, head...)
	}
	slices.Reverse(reversed)
	return &anypb.Any{TypeUrl: anyURL, Value: reversed}
}

func asDynamic(m proto.Message) proto.Message {
	dynamic := dynamicpb.NewMessage(m.ProtoReflect().Descriptor())
	proto.Merge(dynamic, m)
	return dynamic
}

func TestAnyNestsAsDeeplyAsAnyoneNeeds(t *testing.T) {
	for _, c := range [][2]int{{seeds.Scaled(300), 10}, {31, seeds.Scaled(100_000)}} {
		m := nestedAny(t, c[0], c[1])
		for _, m := range []proto.Message{m, asDynamic(m)} {
			must(t, checkMarshal(ref.MarshalOptions{}, m))
			must(t, checkUnmarshal(ref.UnmarshalOptions{}, nestedAnyText(c[0], c[1]), typeOf(m)))
		}
	}
}

func TestNestedAnyIsBounded(t *testing.T) {
	const depth, size = 9000, 1 << 20
	text, m := nestedAnyText(depth, size), nestedAny(t, depth, size)
	within := func(name string, times int64, f func()) {
		if n := memtest.Allocated(f); n > times*int64(len(text)) {
			t.Errorf("%s allocates %d bytes for %d", name, n, len(text))
		}
	}
	within("encoding", 20, func() {
		if got, err := protojson.Marshal(m); err != nil || !slices.Equal(got, text) {
			t.Errorf("got %.100s, %v", got, err)
		}
	})
	_, err := protojson.Marshal(nestedAny(t, 10_002, 1))
	refusedAsTooDeep(t, "encoding", err)
	within("decoding by protobuf-go", 20, func() { refusedAsTooDeep(t, "dynamic", protojson.Unmarshal(text, asDynamic(new(anypb.Any)))) })
	if testing.Short() {
		return
	}
	within("decoding", 40, func() { refusedAsTooDeep(t, "decoding", protojson.Unmarshal(text, new(anypb.Any))) })
	holder := asDynamic(&forjson.Known{Children: []*forjson.Known{{AnyByName: map[string]*anypb.Any{"a": m}, Empty: new(emptypb.Empty)}}})
	within("encoding by protobuf-go", 120, func() {
		_, err := protojson.Marshal(holder)
		refusedAsTooDeep(t, "dynamic encoding", err)
	})
}

// protobuf-go decodes the wire format of extensions, and copies what they hold.
func TestAnyNestedThroughExtensionsIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it copies 200 MB")
	}
	const url = "/taut.protojson.Host"
	wire := protowire.AppendBytes([]byte{1<<3 | 2}, make([]byte, 1<<20))
	for range 100 {
		packed, err := proto.Marshal(&anypb.Any{TypeUrl: url, Value: wire})
		must(t, err)
		wire = protowire.AppendBytes(protowire.AppendTag(nil, forjson.E_Any.TypeDescriptor().Number(), protowire.BytesType), packed)
	}
	_, err := protojson.Marshal(&anypb.Any{TypeUrl: url, Value: wire})
	refusedAsTooDeep(t, "encoding", err)
}

func TestMemoryIsLinear(t *testing.T) {
	n := seeds.Scaled(30_000)
	for _, text := range []string{
		`{"children":[` + strings.Repeat(`{"values":[1]},`, n) + `{}]}`,
		`{"anys":[` + strings.Repeat(`{"@type":"/google.protobuf.Empty"},`, n) + `{}]}`,
		`{"values":[` + strings.Repeat(`{"a":{}},`, n) + `{}]}`,
		`{"int64Value":1` + strings.Repeat("0", n) + fmt.Sprintf("e-%d}", n),
		string(nest(4000, `{"children":[{},`, `{}`, `]}`)),
	} {
		if used := memtest.Allocated(func() { must(t, protojson.Unmarshal([]byte(text), new(forjson.Known))) }); used > 150*int64(len(text)) {
			t.Errorf("%.30s: %d bytes for %d of input", text, used, len(text))
		}
	}
}

func TestEveryPrefixIsJudgedAsInProtobufGo(t *testing.T) {
	forSeeds(t, len(types), func(g *prototest.Gen, mt protoreflect.MessageType) error {
		text := randomInput(g, mt)
		for n := range min(len(text), 150) {
			if err := checkUnmarshal(ref.UnmarshalOptions{DiscardUnknown: true}, text[:n], mt); err != nil {
				return err
			}
		}
		return nil
	})
}
