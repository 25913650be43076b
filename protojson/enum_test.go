package protojson_test

import (
	"strconv"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoimpl"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/encode"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/protojson"
)

// protobuf-go obeys the option (pb.enumvalue.json).string from v1.37 on, and ignores it before.
func TestEnumValuesWithJSONNames(t *testing.T) {
	type variant struct{}
	values := []struct {
		name, jsonName string
		number         int32
	}{
		{"ZERO", "none", 0}, {"SPACED", "very high", 1}, {"ESCAPED", "a\"b\\\n", 2}, {"EMPTY", "", 3}, {"ACCENT", "é<\u2028", 4},
		{"TAKEN", "SPACED", 5}, {"FIRST", "twice", 6}, {"SECOND", "twice", 7}, {"ALIAS", "other", 7}, {"DIGITS", "1", 8},
		{"LONG", strings.Repeat("long", 40), 9}, {"TYPE", "@type", 10}, {"NEGATIVE", "minus", -1}, {"LARGE", "lar\tge", 1 << 30},
	}
	file, names := prototest.GaugeFile(), []string{"missing"}
	level := file.EnumType[0]
	level.Options = &descriptorpb.EnumOptions{AllowAlias: new(true)}
	numbers := []int32{99}
	for _, v := range values {
		option := protowire.AppendString([]byte{1<<3 | 2}, v.jsonName)
		option = protowire.AppendBytes(protowire.AppendTag(nil, layout.EnumNameOption, protowire.BytesType), option)
		level.Value = append(level.Value, &descriptorpb.EnumValueDescriptorProto{
			Name: &v.name, Number: &v.number, Options: prototest.Options[descriptorpb.EnumValueOptions](t, string(option)),
		})
		names, numbers = append(names, v.name, v.jsonName), append(numbers, v.number)
	}
	mt := prototest.DeclareGauge[variant](t, file)

	for _, options := range []ref.MarshalOptions{{}, {UseEnumNumbers: true}, {Multiline: true}} {
		m := &prototest.Gauge[variant]{Level: new(int32(1)), Levels: numbers, ByName: map[string]int32{"a": 2}}
		want, _ := encode.Reference(m, options)
		before := layout.HandOvers()
		got, err := protojson.MarshalOptions(options).Marshal(m)
		if err != nil || string(got) != string(want) || layout.HandOvers() != before {
			t.Errorf("got %s and %v, with %d hand-overs; want %s", got, err, layout.HandOvers()-before, want)
		}
		if protoimpl.MaxVersion >= 37 && !options.UseEnumNumbers && !strings.Contains(string(got), "very high") {
			t.Errorf("%s lacks a value's JSON name", got)
		}
	}
	for _, name := range names {
		for _, form := range []string{`{"level":?}`, `{"levels":[?,1]}`, `{"byName":{"a":?}}`} {
			for _, options := range []ref.UnmarshalOptions{{}, {DiscardUnknown: true}} {
				input := []byte(strings.Replace(form, "?", strconv.Quote(name), 1))
				got, want := mt.New().Interface(), mt.New().Interface()
				err, wantErr := protojson.UnmarshalOptions(options).Unmarshal(input, got), options.Unmarshal(input, want)
				if (err == nil) != (wantErr == nil) || err == nil && !proto.Equal(got, want) {
					t.Errorf("%s: got %v and %v, want %v and %v", input, got, err, want, wantErr)
				}
			}
		}
	}
}
