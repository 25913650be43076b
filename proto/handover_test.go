package proto_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/editions"
	"github.com/taut/taut/internal/testkit/testpb/hybrid"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// handOvers returns how often f calls protobuf-go's codec through ours.
func handOvers(f func()) uint64 {
	before := layout.HandOvers()
	f()
	return layout.HandOvers() - before
}

// mayHoldLazy reports whether mt can hold an opaque message with lazy fields.
func mayHoldLazy(mt protoreflect.MessageType) bool {
	switch mt.Zero().Interface().(type) {
	case *opaque.Lazy, *opaque.LazyRequired, *opaque.LazyRequired_Holder, *editions.HandedOver:
		return true
	case *hybrid.Strict:
		_, open := reflect.TypeFor[hybrid.Strict]().FieldByName("Lazy")
		return !open
	}
	return false
}

func TestOrdinaryMessagesAreNotHandedOver(t *testing.T) {
	var arena proto.Arena
	check := func(m proto.Message, input []byte) (err error) {
		defer arena.Reset()
		options := proto.UnmarshalOptions{Merge: true, AllowPartial: true, DiscardUnknown: true, Resolver: new(protoregistry.Types)}
		if n := handOvers(func() {
			_, marshalErr := proto.Marshal(m)
			_, sortedErr := proto.MarshalOptions{Deterministic: true}.MarshalAppend(make([]byte, 0, proto.Size(m)), m)
			target := typeOf(m).New().Interface()
			err = errors.Join(marshalErr, sortedErr, proto.Unmarshal(input, target), options.Unmarshal(input, target), arena.Unmarshal(input, target))
			proto.Merge(target, proto.Clone(m))
			proto.Equal(m, proto.Clone(m))
		}); n != 0 {
			return fmt.Errorf("%d hand-overs", n)
		}
		return err
	}
	forSeeds(t, 1200, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		if mayHoldLazy(mt) {
			return nil
		}
		m := g.Message(mt)
		return check(m, encoded(m))
	})
	set := &descriptorpb.FileDescriptorSet{File: []*descriptorpb.FileDescriptorProto{
		protodesc.ToFileDescriptorProto(descriptorpb.File_google_protobuf_descriptor_proto),
		protodesc.ToFileDescriptorProto(editions.File_editions_editions_proto),
	}}
	must(t, check(set, encoded(set)))
	odd := &pb3.Tree{Kids: []*pb3.Tree{nil}, ById: map[int32]*pb3.Tree{1: nil}, Link: &pb3.Tree_Chosen{}}
	must(t, check(odd, unhex("f801 01 30 01 8a00 8100 61 0b0c")))
}

func TestMergeIntoCompleteMessageIsNotHandedOver(t *testing.T) {
	for _, m := range []proto.Message{
		testpb.Record(1), &pb2.Required{Id: new(int32(1)), Text: new(""), Data: []byte{}}, &descriptorpb.FileDescriptorProto{Name: new("a.proto")},
	} {
		if n := handOvers(func() { must(t, proto.UnmarshalOptions{Merge: true}.Unmarshal(encoded(m), m)) }); n != 0 {
			t.Errorf("%T: %d hand-overs", m, n)
		}
	}
}

// A legacyPet has the methods and tags that protoc-gen-go wrote before protoreflect.
type legacyPet struct {
	Name *string `protobuf:"bytes,1,opt,name=name"`
}

func (m *legacyPet) Reset()         { *m = legacyPet{} }
func (m *legacyPet) String() string { return "legacyPet" }
func (m *legacyPet) ProtoMessage()  {}

// A wrappedPet is a message by embedding one, at an offset.
type wrappedPet struct {
	Owner string
	*pb3.Pet
}

// A petHolder is a message by embedding one by value, at an offset.
type petHolder struct {
	Owner string
	pb3.Pet
}

func TestForeignImplementations(t *testing.T) {
	input := encoded(&pb3.Pet{Name: "Rex"})
	for _, m := range []proto.Message{
		dynamicpb.NewMessage(typeOf(new(pb3.Pet)).Descriptor()), protoadapt.MessageV2Of(new(legacyPet)),
		wrappedPet{Pet: new(pb3.Pet)}, &wrappedPet{Pet: new(pb3.Pet)}, new(petHolder),
	} {
		for _, unmarshal := range []unmarshaler{direct, through(new(proto.Arena))} {
			ref.Reset(m)
			if err := errors.Join(unmarshal(defaults, input, m), prototest.DiffBytes(encoded(m), input), checkMarshal(m)); err != nil {
				t.Errorf("%T: %v", m, err)
			}
		}
	}

	// All dynamic messages have one Go type.
	forSeeds(t, 6*len(types), func(g *prototest.Gen, mt protoreflect.MessageType) error {
		dynamic := dynamicpb.NewMessageType(mt.Descriptor())
		return errors.Join(newDecoding(dynamic, g.Wire(mt)).check(direct), checkMarshal(g.Message(dynamic)))
	})
}

func TestHandOversAreCounted(t *testing.T) {
	extended := new(pb2.Extendable)
	proto.SetExtension(extended, pb2.E_ExtInt32, int32(1))
	for _, m := range []proto.Message{
		dynamicpb.NewMessage(typeOf(new(pb3.Pet)).Descriptor()), extended, new(pb2.Required),
		&editions.HandedOver{Lazy: opaque.Lazy_builder{Next: new(opaque.Lazy)}.Build()},
	} {
		input := encoded(m)
		encoding := handOvers(func() { _, _ = proto.Marshal(m) })
		decoding := handOvers(func() { _ = proto.Unmarshal(input, typeOf(m).New().Interface()) })
		if encoding == 0 || decoding == 0 {
			t.Errorf("%T: %d hand-overs when encoding and %d when decoding, want some", m, encoding, decoding)
		}
	}
}

func TestRequiredFieldsUnderLazyOnes(t *testing.T) {
	for _, input := range []string{"0a02 0a00", "1202 0a00", "1a02 0a00"} {
		got, want := new(opaque.LazyRequired), new(opaque.LazyRequired)
		gotErr, wantErr := proto.Unmarshal(unhex(input), got), ref.Unmarshal(unhex(input), want)
		if (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%s: decoding gives %v, want %v", input, gotErr, wantErr)
		}
		_, gotErr = proto.Marshal(got)
		if _, wantErr = ref.Marshal(want); (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%s: encoding gives %v, want %v", input, gotErr, wantErr)
		}
	}
}

// firstLeaf is a hand-written message that is not a struct.
type firstLeaf []*pb3.Leaf

func (l *firstLeaf) ProtoReflect() protoreflect.Message { return (*l)[0].ProtoReflect() }

func TestAMessageNeedNotBeAStruct(t *testing.T) {
	const input = "\x12\x01a"
	m := &firstLeaf{{Id: 3}}
	decodeErr := proto.Unmarshal([]byte(input), m)
	if out, err := proto.Marshal(m); decodeErr != nil || err != nil || string(out) != input {
		t.Errorf("got %q, %v and %v", out, decodeErr, err)
	}
}
