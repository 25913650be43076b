package proto_test

import (
	"errors"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

func TestWhatIsNotKnownGoesToProtobufGo(t *testing.T) {
	type file = descriptorpb.FileDescriptorProto
	features := func(wire string) *descriptorpb.FeatureSet {
		return prototest.Options[descriptorpb.FeatureSet](t, string(unhex(wire)))
	}
	inFile := func(wire string) func(*file) {
		return func(f *file) { f.Options = &descriptorpb.FileOptions{Features: features(wire)} }
	}
	inValue := func(wire string) func(*file) {
		return func(f *file) {
			f.EnumType[0].Value[1].Options = prototest.Options[descriptorpb.EnumValueOptions](t, string(unhex(wire)))
		}
	}
	const newFeature = "a006 01" // number 100
	for _, c := range []struct {
		name    string
		known   bool
		declare func(*testing.T, *file) protoreflect.MessageType
		edit    func(*file)
	}{
		{"no features", true, prototest.DeclareGauge[[0]int], func(*file) {}},
		{"features of the compiler, Java and Go", true, prototest.DeclareGauge[[1]int], inFile("3803 4802 ca3e02 7801 d23e02 1001")},
		{"a user's option", true, prototest.DeclareGauge[[2]int], inValue("c0b80201")},
		{"a JSON name", true, prototest.DeclareGauge[[3]int], inValue("b23e03 0a0161")},
		{"a later edition", false, prototest.DeclareGauge[[4]int], func(f *file) { f.Edition = descriptorpb.Edition_EDITION_UNSTABLE.Enum() }},
		{"a feature of the file", false, prototest.DeclareGauge[[5]int], inFile(newFeature)},
		{"a new value of a feature", false, prototest.DeclareGauge[[6]int], inFile("3007")},
		{"a feature of Go's", false, prototest.DeclareGauge[[7]int], inFile("d23e02 7801")},
		{"a new set of features", false, prototest.DeclareGauge[[8]int], inFile("827d02 0801")},
		{"more beside a JSON name", false, prototest.DeclareGauge[[9]int], inValue("b23e02 7801")},
		{"a feature of a value", false, prototest.DeclareGauge[[10]int], inValue("1203" + newFeature)},
		{"a feature of the message", false, prototest.DeclareGauge[[11]int], func(f *file) {
			f.MessageType[0].Options = &descriptorpb.MessageOptions{Features: features(newFeature)}
		}},
		{"a feature of a field", false, prototest.DeclareGauge[[12]int], func(f *file) {
			f.MessageType[0].Field[1].Options = &descriptorpb.FieldOptions{Features: features(newFeature)}
		}},
		{"a feature of an enum", false, prototest.DeclareGauge[[13]int], func(f *file) {
			f.EnumType[0].Options = &descriptorpb.EnumOptions{Features: features(newFeature)}
		}},
		{"an option of Protobuf's own", false, prototest.DeclareGauge[[14]int], func(f *file) {
			f.MessageType[0].Field[0].Options = prototest.Options[descriptorpb.FieldOptions](t, string(unhex("b23e00")))
		}},
	} {
		source := prototest.GaugeFile("LOW", "HIGH")
		c.edit(source)
		mt := c.declare(t, source)
		m, other := prototest.New(1).Message(mt), mt.New().Interface()
		for call, f := range map[string]func(){
			"Marshal": func() { _, _ = proto.Marshal(m) }, "Size": func() { proto.Size(m) }, "Unmarshal": func() { _ = proto.Unmarshal(nil, other) },
			"Clone": func() { proto.Clone(m) }, "Merge": func() { proto.Merge(other, m) }, "Equal": func() { proto.Equal(m, other) },
			"protojson.Marshal": func() { _, _ = protojson.Marshal(m) }, "protojson.Unmarshal": func() { _ = protojson.Unmarshal([]byte("{}"), other) },
		} {
			if n := handOvers(f); (n == 0) != c.known {
				t.Errorf("%s: %s has %d hand-overs", c.name, call, n)
			}
		}
		must(t, prefixed(c.name, errors.Join(checkMarshal(m), newDecoding(mt, encoded(m)).check(direct))))
	}
}
