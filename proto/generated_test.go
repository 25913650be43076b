package proto_test

import (
	"errors"
	"reflect"
	"testing"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/registry"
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
		if got, want := registry.Current(m), generated && !lazy && !left; got != want {
			t.Errorf("%T has current code: %t, want %t", m, got, want)
		}
	}
}

// registeredCalls counts the calls of the code that registerCounting registers.
var registeredCalls int

// registerCounting registers code for m's type that writes nothing and skips its input.
func registerCounting[T any](m *T, fingerprint string, calls ...any) {
	tautimpl.Register(m, fingerprint,
		func(_ *tautimpl.Encoder, _ *tautimpl.EncodePlan, _ tautimpl.Pointer, n int) int {
			registeredCalls++
			return n
		},
		func(*tautimpl.EncodePlan, tautimpl.Pointer, bool) int {
			registeredCalls++
			return 0
		},
		func(_ *tautimpl.Decoder, _ *tautimpl.DecodePlan, _ tautimpl.Pointer, _, end int) int {
			registeredCalls++
			return end
		},
		calls...)
}

func fingerprintOf(m proto.Message) string {
	md := m.ProtoReflect().Descriptor()
	return layout.Fingerprint(md, layout.Schema(md, false))
}

// No other test may use these three types, since a plan is built once.
func TestStaleCodeIsNotUsed(t *testing.T) {
	current, stale, caller := wrapperspb.UInt32(7), wrapperspb.UInt64(7), wrapperspb.Int64(7)
	registerCounting(current, fingerprintOf(current))
	registerCounting(stale, fingerprintOf(current))
	registerCounting(caller, fingerprintOf(caller), current, stale)

	registeredCalls = 0
	for _, m := range []proto.Message{stale, caller} {
		must(t, errors.Join(checkMarshal(m), checkUnmarshal(defaults, encoded(m), m)))
		if registeredCalls != 0 || registry.Current(m) {
			t.Fatalf("%T: its code was called %d times, and Current is %t", m, registeredCalls, registry.Current(m))
		}
	}
	proto.Size(current)
	_, err := proto.Append(nil, current)
	must(t, errors.Join(err, proto.Unmarshal(encoded(current), current)))
	if registeredCalls < 3 || !registry.Current(current) {
		t.Errorf("current code was called %d times, and Current is %t", registeredCalls, registry.Current(current))
	}
}
