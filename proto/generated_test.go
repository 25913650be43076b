package proto_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/typepb"
	"google.golang.org/protobuf/types/known/wrapperspb"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/plain"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/proto/tautimpl"
)

func TestWhichTypesHaveGeneratedCode(t *testing.T) {
	for _, mt := range testpb.Types() {
		m := mt.Zero().Interface()
		_, lazy := reflect.TypeOf(m).Elem().FieldByName("XXX_lazyUnmarshalInfo")
		_, left := m.(*plain.Plain)
		if got, want := layout.HasCode(m), generated && !lazy && !left; got != want {
			t.Errorf("%T has current code: %t, want %t", m, got, want)
		}
	}
}

// registeredCalls counts the calls of the code that counting returns.
var registeredCalls int

// counting returns code for a message type that writes nothing and skips its input.
func counting[T any](_ *T, fingerprint string) tautimpl.Entry {
	return tautimpl.EntryOf[T](fingerprint,
		func(_ *tautimpl.Encoder, _ *tautimpl.EncodePlan, _ tautimpl.Pointer, n int) int {
			registeredCalls++
			return n
		},
		nil,
		func(*tautimpl.EncodePlan, tautimpl.Pointer, bool) int {
			registeredCalls++
			return 0
		},
		func(_ *tautimpl.Decoder, _ *tautimpl.DecodePlan, _ tautimpl.Pointer, _, end int) int {
			registeredCalls++
			return end
		},
		func(_ *tautimpl.EqualPlan, _, _ tautimpl.Pointer) bool {
			registeredCalls++
			return true
		},
		func(*tautimpl.ClonePlan, *tautimpl.Blocks, tautimpl.Pointer) tautimpl.Pointer {
			registeredCalls++
			return tautimpl.Pointer(new(T))
		})
}

func fingerprintOf(m proto.Message) string {
	md := m.ProtoReflect().Descriptor()
	return layout.Fingerprint(md, layout.Schema(md, false))
}

// withRevision returns the fingerprint that another version of the plugin would give m.
func withRevision(m proto.Message, revision int) string {
	_, hash, _ := strings.Cut(fingerprintOf(m), ".")
	return fmt.Sprintf("r%d.%s", revision, hash)
}

// No other test may use these types, since a plan is built once.
func TestStaleCodeIsNotUsed(t *testing.T) {
	current, older, newer := wrapperspb.UInt32(7), wrapperspb.UInt64(7), wrapperspb.Int64(7)
	changed := &pluginpb.Version{Major: new(int32(7))}
	caller := &pluginpb.CodeGeneratorRequest{CompilerVersion: changed}
	tautimpl.Register(
		counting(current, withRevision(current, layout.Revision)),
		counting(older, withRevision(older, layout.Revision-1)),
		counting(newer, withRevision(newer, layout.Revision+1)),
		counting(changed, fingerprintOf(current)),
		counting(caller, fingerprintOf(caller)),
	)

	registeredCalls = 0
	for _, m := range []proto.Message{older, newer, changed, caller} {
		must(t, errors.Join(checkMarshal(m), checkUnmarshal(defaults, encoded(m), m), diffEqual(m, proto.Clone(m))))
		if registeredCalls != 0 || layout.HasCode(m) {
			t.Fatalf("%T: its code was called %d times, and HasCode is %t", m, registeredCalls, layout.HasCode(m))
		}
	}
	current.ProtoReflect().SetUnknown(unhex("7801")) // or else it is flat, and needs no code
	proto.Size(current)
	proto.Equal(current, proto.Clone(current))
	_, err := proto.Append(nil, current)
	must(t, errors.Join(err, proto.Unmarshal(encoded(current), current)))
	if registeredCalls < 5 || !layout.HasCode(current) {
		t.Errorf("current code was called %d times, and HasCode is %t", registeredCalls, layout.HasCode(current))
	}
}

// A program's init may run between those of a .pb.go and of its _taut.pb.go, and build a plan
// that the code of another type then uses. No other test may use typepb.Option.
func TestCodeRegisteredAfterThePlanOfAChild(t *testing.T) {
	x, y := &typepb.Option{Value: &anypb.Any{TypeUrl: "a"}}, &typepb.Option{Value: &anypb.Any{TypeUrl: "b"}}
	must(t, diffEqual(x.Value, y.Value))
	tautimpl.Register(tautimpl.EntryOf[typepb.Option](fingerprintOf(x), nil, nil, nil, nil,
		func(pl *tautimpl.EqualPlan, p, q tautimpl.Pointer) bool {
			return pl.Child(1).Field(0).Same(tautimpl.Pointer((*typepb.Option)(p).Value), tautimpl.Pointer((*typepb.Option)(q).Value))
		}, nil))
	must(t, prototest.Catch(func() error { return errors.Join(diffEqual(x, y), diffEqual(x, proto.Clone(x))) }))
}

// Code of release 55c4ace states no revision, so it must not compile. It calls Register
// with a message, a fingerprint and its functions.
var _ func(...tautimpl.Entry) = tautimpl.Register
