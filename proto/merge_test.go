package proto_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// twins returns a function that makes the same random message each time, nils and all.
func twins(g *prototest.Gen, mt protoreflect.MessageType) func() proto.Message {
	seed := g.Uint64()
	return func() proto.Message {
		own := prototest.New(seed)
		own.Vary()
		return own.Message(mt)
	}
}

// scribble changes, in place, all that m holds.
func scribble(m protoreflect.Message) {
	change := func(v protoreflect.Value) {
		switch v := v.Interface().(type) {
		case protoreflect.Message:
			scribble(v)
		case []byte:
			clear(v)
		}
	}
	for fd, v := range m.Range {
		switch {
		case fd.IsList():
			for k := range v.List().Len() {
				change(v.List().Get(k))
				v.List().Set(k, v.List().NewElement())
			}
		case fd.IsMap():
			for key, value := range v.Map().Range {
				change(value)
				v.Map().Clear(key)
			}
		default:
			change(v)
			m.Set(fd, m.NewField(fd)) // which writes through a pointer or wrapper
		}
	}
	clear(m.GetUnknown())
}

func checkClone(g *prototest.Gen, mt protoreflect.MessageType) error {
	source := twins(g, mt)
	m := source()
	got := proto.Clone(m)
	if err := prototest.Diff(got, ref.Clone(source())); err != nil {
		return err
	}
	scribble(got.ProtoReflect())
	return prefixed("the source", prototest.Diff(m, source()))
}

func checkMerge(g *prototest.Gen, mt protoreflect.MessageType) error {
	source, target := twins(g, mt), twins(g, mt)
	m, got, want := source(), target(), target()
	if g.OneIn(8) {
		proto.Merge(got, got)
		ref.Merge(want, want)
	}
	proto.Merge(got, m)
	ref.Merge(want, source())
	if err := prototest.Diff(got, want); err != nil {
		return err
	}
	scribble(m.ProtoReflect())
	return prefixed("after a change to the source", prototest.Diff(got, want))
}

func TestCloneRandomMessages(t *testing.T) { forSeeds(t, 3000, checkClone) }

func TestMergeRandomMessages(t *testing.T) { forSeeds(t, 3000, checkMerge) }

func TestCopiesOfNegativeZeroAreProtobufGos(t *testing.T) {
	m := &pb3.Reading{Celsius: math.Copysign(0, -1), Drift: float32(math.Copysign(0, -1))}
	got, want := &pb3.Reading{Celsius: 1, Drift: 2}, &pb3.Reading{Celsius: 1, Drift: 2}
	proto.Merge(got, m)
	ref.Merge(want, m)
	must(t, errors.Join(prototest.Diff(got, want), prototest.Diff(proto.Clone(m), ref.Clone(m))))
}

func TestMergeOfOverlappingMessages(t *testing.T) {
	tree := func() *pb3.Tree {
		return &pb3.Tree{Name: "a", Kids: []*pb3.Tree{{Name: "b"}, {Name: "c", Kids: []*pb3.Tree{{Name: "d"}}}}, Next: &pb3.Tree{Next: &pb3.Tree{Name: "e"}}}
	}
	for name, pick := range map[string]func(*pb3.Tree) (dst, src *pb3.Tree){
		"a field into its holder":    func(m *pb3.Tree) (_, _ *pb3.Tree) { return m, m.Next },
		"an element into its holder": func(m *pb3.Tree) (_, _ *pb3.Tree) { return m, m.Kids[1] },
		"a holder into its element":  func(m *pb3.Tree) (_, _ *pb3.Tree) { return m.Kids[1], m },
	} {
		got, want := tree(), tree()
		proto.Merge(pick(got))
		ref.Merge(pick(want))
		must(t, prefixed(name, prototest.Diff(got, want)))
	}
}

// oddMessages are nil, or hold "Rex" in another way than a *pb3.Pet does.
func oddMessages() []proto.Message {
	dynamic := dynamicpb.NewMessage(typeOf(new(pb3.Pet)).Descriptor())
	ref.Merge(dynamic, &pb3.Pet{Name: "Rex"})
	return []proto.Message{
		nil, (*pb3.Pet)(nil), (*pb3.Leaf)(nil), new(pb3.Pet), new(pb3.Leaf), &pb3.Pet{Name: "Rex"}, dynamic,
		protoadapt.MessageV2Of(&legacyPet{new("Rex")}), wrappedPet{Pet: &pb3.Pet{Name: "Rex"}}, &petHolder{Pet: pb3.Pet{Name: "Rex"}},
		&renamedPet{Name: "Rex"},
	}
}

// renamedPet has the layout of a pb3.Pet, and is one to protobuf-go.
type renamedPet pb3.Pet

func (p *renamedPet) ProtoReflect() protoreflect.Message { return (*pb3.Pet)(p).ProtoReflect() }

func TestCopiesOfOddMessages(t *testing.T) {
	describe := func(m proto.Message) string {
		if m == nil {
			return "nil"
		}
		return fmt.Sprintf("%T %t %x", m, m.ProtoReflect().IsValid(), encoded(m))
	}
	for i, m := range oddMessages() {
		if got, want := describe(proto.Clone(m)), describe(ref.Clone(m)); got != want {
			t.Errorf("Clone(%T) is %s, want %s", m, got, want)
		}
		for k := range oddMessages() {
			outcome := func(merge func(dst, src proto.Message)) (text string) {
				dst := oddMessages()[k]
				defer func() { text = fmt.Sprint(describe(dst), recover()) }()
				merge(dst, oddMessages()[i])
				return ""
			}
			if got, want := outcome(proto.Merge), outcome(ref.Merge); got != want {
				t.Errorf("Merge(%T, %T) gives %s, want %s", oddMessages()[k], m, got, want)
			}
		}
	}
}

// Tests often compare messages in this way, though protobuf-go advises against it.
func TestCloneIsDeeplyEqual(t *testing.T) {
	m := testpb.Record(1)
	for range 2 {
		if !reflect.DeepEqual(proto.CloneOf(m), m) {
			t.Error("reflect.DeepEqual tells the clone from its source")
		}
		m.ProtoReflect()
	}
}

// throughClone decodes a message that is dropped, and leaves a copy of it in m.
func throughClone(merge func(dst, src proto.Message)) protomem.Unmarshal {
	return func(b []byte, m proto.Message) error {
		source := typeOf(m).New().Interface()
		err := ref.Unmarshal(b, source)
		merge(m, source)
		return err
	}
}

func TestCopiesOwnTheirMemory(t *testing.T) {
	seeds.Run(t, "PROTO", 40, func(seed uint64) error {
		g := prototest.New(seed)
		mt := prototest.Pick(g, types...)
		g.Unknown, g.Long = g.OneIn(2), g.OneIn(10)
		return prefixed(string(mt.Descriptor().FullName()), protomem.CheckOwnership(g.Rand, mt, g.Wire(mt), throughClone(proto.Merge), throughClone(ref.Merge)))
	})
	protomem.RunPrograms(t, proto.Marshal, throughClone(proto.Merge))
}

func TestClonesHaveNoSpareCapacity(t *testing.T) {
	forSeeds(t, 600, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown, g.Nils, g.Long = true, true, g.OneIn(10)
		return prototest.SpareCapacity(proto.Clone(g.Message(mt)))
	})
}

func TestCloneOfAnEmptiedMapHoldsLittle(t *testing.T) {
	m := &pb3.Record{Labels: map[string]string{}}
	for k := range 5000 {
		m.Labels[strconv.Itoa(k)] = ""
	}
	clear(m.Labels)
	m.Labels["a"] = "b"
	memtest.CheckRetention(t, "the clone", 4*memtest.BlockLimit, func() any { return proto.Clone(m) })
}

func TestSeriesOfMergesIsLinear(t *testing.T) {
	const rounds = 2000
	m := &pb3.Record{Tags: []string{"a"}, Scores: []int64{1}, Leaves: []*pb3.Leaf{{}}}
	m.ProtoReflect().SetUnknown(unhex("f8ff01 00"))
	sum := new(pb3.Record)
	if n := memtest.Allocated(func() {
		for range rounds {
			proto.Merge(sum, m)
		}
	}); n > rounds*1000 || !slices.Equal(sum.Scores, slices.Repeat(m.Scores, rounds)) {
		t.Errorf("%d merges allocated %d bytes, and left %d scores", rounds, n, len(sum.Scores))
	}
}
