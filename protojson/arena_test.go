package protojson_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/switchtest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

// inArena decodes text in the arena and without one, and compares. After an error both results are nil.
func inArena(arena *protojson.Arena, o ref.UnmarshalOptions, text []byte, mt protoreflect.MessageType) (got, want proto.Message, err error) {
	got, want = mt.New().Interface(), mt.New().Interface()
	var gotErr error
	if o == (ref.UnmarshalOptions{}) {
		gotErr = arena.Unmarshal(text, got)
	} else {
		gotErr = arena.UnmarshalWith(protojson.UnmarshalOptions(o), text, got)
	}
	switch wantErr := protojson.UnmarshalOptions(o).Unmarshal(text, want); {
	case fmt.Sprint(gotErr) != fmt.Sprint(wantErr):
		err = fmt.Errorf("error %.300q, want %.300q", fmt.Sprint(gotErr), fmt.Sprint(wantErr))
	case gotErr != nil:
		return nil, nil, diffErrors(gotErr, wantErr)
	default:
		err = diffMessages(o, got, want)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("in an Arena, %+v, %s from %.2000q: %w", o, mt.Descriptor().FullName(), text, err)
	}
	return got, want, nil
}

func checkArena(arena *protojson.Arena, o ref.UnmarshalOptions, text []byte, mt protoreflect.MessageType) error {
	_, _, err := inArena(arena, o, text, mt)
	return err
}

func checkRandomArena(g *prototest.Gen, mt protoreflect.MessageType) error {
	var arena protojson.Arena
	for range 4 {
		var live [][2]proto.Message
		for range 1 + g.IntN(3) {
			mt := prototest.Pick(g, mt, mt, mt, prototest.Pick(g, types...))
			o := prototest.Pick(g, ref.UnmarshalOptions{}, unmarshalOptions(uint16(g.Uint32())))
			got, want, err := inArena(&arena, o, prototest.Pick(g, randomInput, validInput)(g, mt), mt)
			if err != nil {
				return err
			}
			live = append(live, [2]proto.Message{got, want})
		}
		if slices.ContainsFunc(live, func(pair [2]proto.Message) bool { return !proto.Equal(pair[0], pair[1]) }) {
			return errors.New("a result has changed before Reset")
		}
		arena.Reset()
	}
	return nil
}

func TestArenaOnRandomInput(t *testing.T) { forSeeds(t, 150, checkRandomArena) }

func TestDivertedArenaChangesNothing(t *testing.T) {
	switchtest.InBothModes(t, "Arena", func(t *testing.T) { forSeeds(t, 18, checkRandomArena) })
}

// What a caller did to its messages before Reset must not show in later ones.
func TestArenaForgetsChangesAndKeepsStrings(t *testing.T) {
	forGeneratedTypes(t, 120, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		var arena protojson.Arena
		var texts memtest.Strings
		for range 4 {
			got, _, err := inArena(&arena, ref.UnmarshalOptions{}, validInput(g, mt), mt)
			if err != nil {
				return err
			}
			if got != nil {
				texts.Keep(got, protomem.Extensions)
				g.Unknown = true
				proto.Merge(got, g.Message(mt))
				proto.Size(got)
			}
			arena.Reset()
		}
		return texts.Check()
	})
}

func TestWarmArenaAllocatesOnlyForStrings(t *testing.T) {
	check := func(name string, limit float64, m proto.Message) {
		t.Helper()
		var arena protojson.Arena
		text, target := encoded(m), typeOf(m).New().Interface()
		memtest.CheckWarmArena(t, name, limit, func() error {
			defer arena.Reset()
			return arena.Unmarshal(text, target)
		})
	}
	records, tree := new(pb3.Batch), &pb3.Tree{ById: map[int32]*pb3.Tree{}}
	for i := range int32(300) {
		records.Records = append(records.Records, &pb3.Record{
			Token: []byte("token"), Home: &pb3.Leaf{Id: i}, Scores: []int64{1, 2}, Leaves: []*pb3.Leaf{{}, {}},
			Rank: &i, Value: &pb3.Record_Leaf{Leaf: &pb3.Leaf{}},
		})
		tree.ById[i] = &pb3.Tree{ById: map[int32]*pb3.Tree{1: {}, 2: {Numbers: []int32{i}}}}
	}
	values, err := structpb.NewList(slices.Repeat([]any{1.5, []any{true, nil}, map[string]any{}}, 100))
	must(t, err)
	check("records", 0, records)
	check("maps", 0, tree)
	check("values", 0, values)
	check("opaque", 0, opaque.Collections_builder{ListMessage: []*opaque.Collections{{}, {}}, OfBytes: []byte("data")}.Build())
	check("long lists", 0, &pb3.Repeated{PackedDouble: make([]float64, 5000), PackedBool: make([]bool, 20000)})
	check("records with strings", 100, testpb.Batch(1000))
}

// callingResolver runs a function each time it is asked for a message.
type callingResolver struct {
	*protoregistry.Types
	run func(url string)
}

func (r *callingResolver) FindMessageByURL(url string) (protoreflect.MessageType, error) {
	r.run(url)
	return r.Types.FindMessageByURL(url)
}

func calling(run func(url string)) protojson.UnmarshalOptions {
	return protojson.UnmarshalOptions{Resolver: &callingResolver{protoregistry.GlobalTypes, run}}
}

// interrupted returns a message whose decoding calls the resolver within lists and maps that are still being built.
func interrupted(t *testing.T) *forjson.Known {
	record, recordErr := anypb.New(testpb.Record(3))
	lazy, lazyErr := anypb.New(opaque.Lazy_builder{Text: new("handed over")}.Build())
	must(t, errors.Join(recordErr, lazyErr))
	child := &forjson.Known{Any: record, Anys: []*anypb.Any{record, lazy, record}, AnyByName: map[string]*anypb.Any{"a\n": record, "b": lazy}}
	return &forjson.Known{Children: []*forjson.Known{{}, child, child}, Values: []*structpb.Value{structpb.NewStringValue("after")}}
}

func TestArenaCalledFromResolver(t *testing.T) {
	var arena, other protojson.Arena
	want := interrupted(t)
	text := encoded(want)
	must(t, ref.Unmarshal(text, want))
	for name, inner := range map[string]protomem.Unmarshal{"the same": arena.Unmarshal, "another": other.Unmarshal, "no": protojson.Unmarshal} {
		for range 3 {
			results := []*forjson.Known{{}}
			outer := results[0]
			must(t, arena.UnmarshalWith(calling(func(string) {
				if inner(text[:len(text)/2], new(forjson.Known)) == nil {
					t.Error("a bad input was accepted")
				}
				results = append(results, new(forjson.Known))
				must(t, inner(text, results[len(results)-1]))
			}), text, outer))
			for i, got := range results {
				if err := prototest.Diff(got, want); err != nil {
					t.Fatalf("%s arena, call %d: %v", name, i, err)
				}
			}
			arena.Reset()
			other.Reset()
		}
	}
}

func TestArenaAfterPanicInResolver(t *testing.T) {
	var arena protojson.Arena
	m := interrupted(t)
	for round := range 6 {
		earlier, calls := new(pb3.Batch), 0
		must(t, arena.Unmarshal(encoded(testpb.Batch(3)), earlier))
		o := calling(func(string) {
			if calls++; calls > round {
				panic("in the resolver")
			}
		})
		if err := memtest.Catch(func() { _ = arena.UnmarshalWith(o, encoded(m), new(forjson.Known)) }); fmt.Sprint(err) != "panic: in the resolver" {
			t.Fatalf("got %v", err)
		}
		must(t, prototest.Diff(earlier, testpb.Batch(3)))
		if round%2 == 0 {
			arena.Reset()
		}
		must(t, checkArena(&arena, ref.UnmarshalOptions{}, encoded(m), typeOf(m)))
	}
}

func TestArenaNeverChangesTheResolversArguments(t *testing.T) {
	var arena protojson.Arena
	var texts memtest.Strings
	o, text := calling(func(url string) { texts.Keep(url, nil) }), string(encoded(interrupted(t)))
	for _, host := range []string{"a.example", `b.ex\u0061mple`, `c.ex\u0061mple`, "d.example"} {
		must(t, arena.UnmarshalWith(o, []byte(strings.ReplaceAll(text, "type.googleapis.com", host)), new(forjson.Known)))
		arena.Reset()
	}
	must(t, texts.Check())
}
