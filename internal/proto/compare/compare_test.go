package compare_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/proto/compare"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/switchtest"
)

func encoded(t *testing.T, fields map[string]any) []byte {
	t.Helper()
	m, err := structpb.NewStruct(fields)
	if err != nil {
		t.Fatal(err)
	}
	b, err := proto.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func output(b []byte) func() ([]byte, error) { return func() ([]byte, error) { return b, nil } }

func input(b []byte) compare.Decoding {
	return func(m proto.Message) error { return proto.Unmarshal(b, m) }
}

func TestDifferencesNameTheFieldAndNothingElse(t *testing.T) {
	right := encoded(t, map[string]any{"secret": []any{"a", 0.0}})
	for path, wrong := range map[string][]byte{
		"fields[key].list_value.values[1].number_value": encoded(t, map[string]any{"secret": []any{"a", math.Copysign(0, -1)}}),
		"fields[key].list_value.values[0].string_value": encoded(t, map[string]any{"secret": []any{true, 0.0}}),
		"fields[key].list_value.values":                 encoded(t, map[string]any{"secret": []any{}}),
		"fields[key]":                                   encoded(t, map[string]any{"other": 1}),
		"(unknown fields)":                              slices.Concat(right, []byte{0x78, 1}),
	} {
		found := switchtest.Compare(t)
		call := compare.Call{Name: "call", Message: new(structpb.Struct)}
		if err := call.Decode(input(wrong), input(right)); err != nil {
			t.Fatal(err)
		}
		if out, err := call.Encode(output(wrong), output(right), compare.ReadWire); err != nil || !bytes.Equal(out, right) {
			t.Fatalf("got %x, %v, not the reference's result", out, err)
		}
		want := switchover.Difference{Call: "call", Type: "google.protobuf.Struct", Path: path, Cause: "the results differ"}
		if !slices.Equal(*found, []switchover.Difference{want, want}) {
			t.Errorf("got %+v, want %+v twice", *found, want)
		}
	}
}

func TestMapOrderCountsOnlyIfDeterministic(t *testing.T) {
	a, b := encoded(t, map[string]any{"a": math.NaN()}), encoded(t, map[string]any{"b": 2})
	for _, deterministic := range []bool{false, true} {
		found := switchtest.Compare(t)
		call := compare.Call{Message: new(structpb.Struct), Deterministic: deterministic}
		_, err := call.Encode(output(slices.Concat(a, b)), output(slices.Concat(b, a)), compare.ReadWire)
		if err != nil || (len(*found) > 0) != deterministic {
			t.Errorf("deterministic %t: got %v and %+v", deterministic, err, *found)
		}
	}
}

func TestWhatIsSkippedRunsOnce(t *testing.T) {
	switchtest.Compare(t)
	type wrapper struct{ *structpb.Value }
	type resolver struct{ *protoregistry.Types }
	for i, c := range []struct {
		call compare.Call
		runs int
	}{
		{compare.Call{Message: new(structpb.Value), Merges: true, Resolver: protoregistry.GlobalTypes}, 2},
		{compare.Call{Message: structpb.NewBoolValue(true), Merges: true}, 1},
		{compare.Call{Message: new(structpb.Value), Resolver: resolver{}}, 1},
		{compare.Call{Message: wrapper{new(structpb.Value)}}, 1},
	} {
		runs := 0
		run := func(proto.Message) error { runs++; return nil }
		if err := c.call.Decode(run, run); err != nil || runs != c.runs {
			t.Errorf("case %d: got %v in %d runs, want %d", i, err, runs, c.runs)
		}
	}
}

func TestWrongCopiesAndComparisonsAreReportedAndNotUsed(t *testing.T) {
	found := switchtest.Compare(t)
	dst, src := structpb.NewBoolValue(true), structpb.NewStringValue("a")
	call := compare.Call{Name: "call", Message: dst, Other: src}
	same := call.Equal(func(_, _ proto.Message) bool { return true })
	own := call.Clone(func(proto.Message) proto.Message { return structpb.NewBoolValue(false) })
	call.Merge(func(_, _ proto.Message) {})
	if same || !own.(*structpb.Value).GetBoolValue() || dst.GetStringValue() != "a" {
		t.Errorf("got %t, %v and %v, not the reference's results", same, own, dst)
	}
	if len(*found) != 3 || (*found)[1].Path != "bool_value" || (*found)[2].Path != "string_value" {
		t.Errorf("got %+v", *found)
	}
}
