package proto_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/runtime/protoiface"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

func TestNilAndEmptyMessages(t *testing.T) {
	must(t, checkMarshal(nil))
	for _, mt := range types {
		for _, m := range []proto.Message{mt.Zero().Interface(), mt.New().Interface()} {
			if err := checkMarshal(m); err != nil {
				t.Errorf("%T, valid: %t: %v", m, m.ProtoReflect().IsValid(), err)
			}
			for _, dst := range [][]byte{nil, {}} {
				got, _ := proto.Append(dst, m)
				want, _ := ref.MarshalOptions{}.MarshalAppend(dst, m)
				if !reflect.DeepEqual(got, want) {
					t.Errorf("Append(%#v, %T) = %#v, want %#v", dst, m, got, want)
				}
			}
		}
		must(t, checkUnmarshal(defaults, nil, mt.New().Interface()))
	}
}

// Every field number meets every wire type, with values that are empty, short and cut off.
func TestEveryFieldWithEveryWireType(t *testing.T) {
	values := [8][]string{
		protowire.VarintType:     {"00", "ffffffffffffffffff01", "8080808010", "ffffffffffffffffff02", "80"},
		protowire.Fixed64Type:    {"0100000000000080", "01000000000000"},
		protowire.BytesType:      {"00", "0180", "020801", "0401020304", "080801080108010801", "0208"},
		protowire.StartGroupType: {"", "0801"},
		protowire.EndGroupType:   {""},
		protowire.Fixed32Type:    {"0100a07f", "010000"},
		6:                        {"00"},
		7:                        {"00"},
	}
	for _, mt := range types {
		fields := mt.Descriptor().Fields()
		for i := 0; i < fields.Len(); i += stride() {
			number := fields.Get(i).Number()
			for typ, list := range values {
				for _, value := range list {
					input := append(protowire.AppendTag(nil, number, protowire.Type(typ)), unhex(value)...)
					if protowire.Type(typ) == protowire.StartGroupType {
						must(t, newDecoding(mt, input).check(direct))
						input = protowire.AppendTag(input, number, protowire.EndGroupType)
					}
					must(t, newDecoding(mt, input).check(direct))
					// With more input behind it, a decoder may take a faster path.
					must(t, newDecoding(mt, append(input, delimited(19000, make([]byte, 24))...)).check(direct))
				}
			}
		}
	}
}

func TestLengthsAtWhichPrefixesGrow(t *testing.T) {
	for _, edge := range []int{1 << 7, 1 << 10, 1 << 12, 1 << 14, 1 << 16} {
		for n := edge - 14; n <= edge+1; n += stride() {
			text := strings.Repeat("x", n)
			for _, m := range []proto.Message{
				&pb3.Tree{Name: "a", Next: &pb3.Tree{ById: map[int32]*pb3.Tree{1: {Name: text}}}},
				&pb3.Record{Token: []byte(text), Value: &pb3.Record_Leaf{Leaf: &pb3.Leaf{Text: text}}},
				&pb3.Repeated{PackedBool: make([]bool, n), PackedInt32: slices.Repeat([]int32{-1}, n/10), PackedFloat: make([]float32, n/4)},
			} {
				must(t, errors.Join(checkMarshal(m), checkUnmarshal(defaults, encoded(m), m)))
			}
		}
	}
}

func TestChangesAfterSizeAreEncoded(t *testing.T) {
	m := testpb.Batch(3)
	for _, size := range []func(proto.Message) int{proto.Size, ref.Size} {
		size(m)
		m.Records[1].Home.Text += " and more"
		got, err := proto.Marshal(m)
		must(t, errors.Join(err, prototest.DiffBytes(got, encoded(m))))
	}
}

func TestMergeReusesWhatTheTargetHolds(t *testing.T) {
	input := encoded(testpb.Record(1))
	// observe returns what the target's old parts hold after decoding.
	observe := func(unmarshal func([]byte, proto.Message) error) map[string]any {
		m := testpb.Record(4)
		m.Scores, m.Tags, m.Leaves = make([]int64, 1, 8), make([]string, 1, 8), make([]*pb3.Leaf, 1, 8)
		parts := map[string]any{
			"bytes": m.Token, "message": m.Home, "optional number": m.Rank, "oneof": m.Value, "map": m.Labels,
			"packed list": m.Scores[:8], "list of strings": m.Tags[:8], "list of messages": m.Leaves[:8],
		}
		must(t, unmarshal(input, m))
		for name, part := range parts {
			if number, ok := part.(*int32); ok {
				part = *number
			}
			parts[name] = fmt.Sprint(part)
		}
		return parts
	}
	for _, merge := range []bool{false, true} {
		got := observe(proto.UnmarshalOptions{Merge: merge}.Unmarshal)
		for name, want := range observe(ref.UnmarshalOptions{Merge: merge}.Unmarshal) {
			if got[name] != want {
				t.Errorf("Merge: %t: the target's old %s holds %s, want %s", merge, name, got[name], want)
			}
		}
	}
}

// A failingResolver fails every look-up of an extension.
type failingResolver struct{ *protoregistry.Types }

func (failingResolver) FindExtensionByNumber(protoreflect.FullName, protoreflect.FieldNumber) (protoreflect.ExtensionType, error) {
	return nil, errors.New("out of order")
}

func TestResolverDecidesExtensions(t *testing.T) {
	some := new(protoregistry.Types)
	must(t, some.RegisterExtension(pb2.E_ExtMessage))
	must(t, some.RegisterExtension(dynamicpb.NewExtensionType(pb2.E_ExtInt32.TypeDescriptor().Descriptor())))
	inner := new(pb2.Extendable)
	proto.SetExtension(inner, pb2.E_ExtInt32, int32(7))
	proto.SetExtension(inner, pb2.E_ExtString, "text")
	m := &pb2.Extendable{Child: inner}
	proto.SetExtension(m, pb2.E_ExtMessage, inner)
	for _, options := range []proto.UnmarshalOptions{{}, {Resolver: some}, {Resolver: some, DiscardUnknown: true}, {Resolver: failingResolver{}}} {
		must(t, checkUnmarshal(options, encoded(m), m))
	}
}

func TestStateMethods(t *testing.T) {
	m := testpb.Record(1)
	out, err := proto.MarshalOptions{}.MarshalState(protoiface.MarshalInput{Message: m.ProtoReflect(), Buf: []byte("head")})
	must(t, errors.Join(err, prototest.DiffBytes(out.Buf, append([]byte("head"), encoded(m)...))))

	for _, m := range []proto.Message{m, new(pb2.Required)} {
		for _, partial := range []bool{false, true} {
			d := newDecoding(typeOf(m), encoded(m))
			got, err := proto.UnmarshalOptions{AllowPartial: partial}.UnmarshalState(protoiface.UnmarshalInput{Message: d.got.ProtoReflect(), Buf: d.input})
			want, wantErr := ref.UnmarshalOptions{AllowPartial: partial}.UnmarshalState(protoiface.UnmarshalInput{Message: d.want.ProtoReflect(), Buf: d.input})
			must(t, errors.Join(prototest.DiffError(err, wantErr), prototest.Diff(d.got, d.want)))
			if got != want {
				t.Errorf("UnmarshalState(%T) = %+v, want %+v", m, got, want)
			}
		}
	}
}
