package protojson_test

import (
	"fmt"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

func handOvers(f func()) uint64 {
	before := layout.HandOvers()
	f()
	return layout.HandOvers() - before
}

func TestOrdinaryMessagesAreNotHandedOver(t *testing.T) {
	var ordinary []protoreflect.MessageType
	for _, mt := range distinctTypes {
		_, dynamic := mt.New().Interface().(*dynamicpb.Message)
		if !dynamic && !holdsLazy(mt.Descriptor(), map[protoreflect.FullName]bool{}) {
			ordinary = append(ordinary, mt)
		}
	}
	defer func(all []protoreflect.MessageType) { types = all }(types)
	types = ordinary // also within an Any
	forSeeds(t, 500, func(g *prototest.Gen, mt protoreflect.MessageType) (err error) {
		m := randomMessage(g, mt, 0)
		if n := handOvers(func() {
			text, _ := protojson.MarshalOptions(marshalOptions(uint16(g.IntN(512)))).Marshal(m)
			_ = protojson.Unmarshal(text, m) // not even if it fails
		}); n != 0 {
			return fmt.Errorf("%d hand-overs for %v", n, m)
		}
		return nil
	})
}

func holdsLazy(md protoreflect.MessageDescriptor, seen map[protoreflect.FullName]bool) bool {
	if seen[md.FullName()] {
		return false
	}
	seen[md.FullName()] = true
	for i := range md.Fields().Len() {
		fd := md.Fields().Get(i)
		if lazy, ok := fd.(interface{ IsLazy() bool }); ok && lazy.IsLazy() || fd.Message() != nil && holdsLazy(fd.Message(), seen) {
			return true
		}
	}
	return false
}

func TestWhatIsHandedOver(t *testing.T) {
	extended := new(pb2.Extendable)
	proto.SetExtension(extended, pb2.E_ExtInt32, int32(1))
	proto.SetExtension(extended, pb2.E_ExtString, "a, b")
	dynamic := new(pb2.Extendable)
	must(t, ref.UnmarshalOptions{Resolver: dynamicTypes}.Unmarshal(encoded(extended), dynamic))
	lazy, err := anypb.New(new(opaque.Lazy))
	must(t, err)
	for name, c := range map[string]struct {
		m                proto.Message
		encodes, decodes uint64
	}{
		"dynamic":            {dynamicpb.NewMessage(typeOf(new(pb3.Leaf)).Descriptor()), 1, 1},
		"extensions":         {extended, 0, 0},
		"dynamic extensions": {dynamic, 1, 0},
		"lazy field":         {opaque.LazyRequired_builder{List: []*opaque.LazyRequired_Holder{{}, {}}}.Build(), 2, 2},
		"lazy in Any":        {&forjson.Known{Any: lazy}, 1, 1},
	} {
		encodes := handOvers(func() { must(t, checkMarshal(ref.MarshalOptions{}, c.m)) }) / 2 // it encodes twice
		decodes := handOvers(func() { must(t, checkUnmarshal(ref.UnmarshalOptions{}, encoded(c.m), typeOf(c.m))) })
		if encodes != c.encodes || decodes != c.decodes {
			t.Errorf("%s: %d and %d hand-overs, want %d and %d", name, encodes, decodes, c.encodes, c.decodes)
		}
	}
}
