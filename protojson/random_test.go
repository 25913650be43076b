package protojson_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/switchtest"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

func checkRandomMessage(g *prototest.Gen, mt protoreflect.MessageType) error {
	g.Vary()
	g.Long = g.Long && g.OneIn(3)
	return checkMarshal(marshalOptions(uint16(g.Uint32())), randomMessage(g, mt, 0))
}

func checkRandomInput(g *prototest.Gen, mt protoreflect.MessageType) error {
	text := randomInput(g, mt)
	return errors.Join(checkUnmarshal(ref.UnmarshalOptions{}, text, mt), checkUnmarshal(unmarshalOptions(uint16(g.Uint32())), text, mt))
}

func TestRandomMessages(t *testing.T) { forSeeds(t, 1500, checkRandomMessage) }

func TestRandomInputs(t *testing.T) { forSeeds(t, 1500, checkRandomInput) }

func TestDivertedCallsChangeNothing(t *testing.T) {
	switchtest.InBothModes(t, "Marshal", func(t *testing.T) { forSeeds(t, 150, checkRandomMessage) })
	switchtest.InBothModes(t, "Unmarshal", func(t *testing.T) { forSeeds(t, 150, checkRandomInput) })
}

func TestEmptyAndNilMessagesUnderEveryOption(t *testing.T) {
	for bits := range uint16(seeds.Scaled(64)) {
		o := marshalOptions(63 - bits)
		must(t, checkMarshal(o, nil))
		for _, mt := range distinctTypes {
			must(t, checkMarshal(o, mt.New().Interface()))
			must(t, checkMarshal(o, mt.Zero().Interface()))
		}
	}
}

func TestEveryEdgeInEveryExtension(t *testing.T) {
	mt := typeOf(new(forjson.Host))
	var names []string
	protoregistry.GlobalTypes.RangeExtensionsByMessage(mt.Descriptor().FullName(), func(xt protoreflect.ExtensionType) bool {
		names = append(names, xt.TypeDescriptor().JSONName())
		return true
	})
	for _, name := range append(names, "[taut.test.pb2.ext_int32]") {
		for i := 0; i < len(edges); i += 7 / seeds.Scaled(7) {
			for _, text := range []string{`{%[1]q:%[2]s}`, `{%[1]q:[%[2]s]}`, `{%[1]q:%[2]s,%[1]q:null}`} {
				for _, r := range []resolver{nil, dynamicTypes} {
					must(t, checkUnmarshal(ref.UnmarshalOptions{DiscardUnknown: true, Resolver: r}, fmt.Appendf(nil, text, name, edges[i]), mt))
				}
			}
		}
	}
}

func TestEveryEdgeInEveryField(t *testing.T) {
	step, count := 7/seeds.Scaled(7), 0
	check := func(mt protoreflect.MessageType, text string) {
		if count++; count%step == 0 {
			for _, discard := range []bool{false, true} {
				must(t, checkUnmarshal(ref.UnmarshalOptions{DiscardUnknown: discard}, []byte(text), mt))
			}
		}
	}
	holders := []protoreflect.MessageType{
		typeOf(new(pb3.Singular)), typeOf(new(pb3.Optional)), typeOf(new(pb3.Oneofs)), typeOf(new(pb3.Repeated)), typeOf(new(pb3.Maps)),
		typeOf(new(opaque.Collections)), typeOf(new(forjson.Known)), typeOf(new(forjson.Names)),
	}
	for _, mt := range distinctTypes {
		if mt.Descriptor().ParentFile().Package() == "google.protobuf" {
			for _, edge := range edges {
				check(mt, edge)
				check(mt, edge+" ")
			}
		}
		if !slices.Contains(holders, mt) {
			continue
		}
		for i := range mt.Descriptor().Fields().Len() {
			fd := mt.Descriptor().Fields().Get(i)
			for _, edge := range edges {
				check(mt, fmt.Sprintf("{%q:%s}", fd.JSONName(), edge))
				if fd.IsList() {
					check(mt, fmt.Sprintf("{%q:[%s]}", fd.TextName(), edge))
				} else if fd.IsMap() {
					check(mt, fmt.Sprintf(`{%q:{"1":%s}}`, fd.TextName(), edge))
				}
			}
		}
	}
}
