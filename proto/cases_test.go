package proto_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// Each case here is one that another Go library has got wrong, or lies next to one.

func TestKnownEncodings(t *testing.T) {
	negativeZero := math.Copysign(0, -1)
	for _, c := range []struct {
		m    proto.Message
		want string
	}{
		{&pb3.Reading{Celsius: negativeZero, Drift: float32(negativeZero)}, "09 0000000000000080 15 00000080"},
		{&pb3.Reading{}, ""},
		{opaque.Implicit_builder{OneFloat: float32(negativeZero), OneDouble: negativeZero}.Build(), "25 00000080 29 0000000000000080"},
		{&pb3.Reading{Drift: math.Float32frombits(0x7fa00001)}, "15 0100a07f"},
		{&pb3.Call{What: &pb3.Call_Ping{}}, "12 00"},
		{&pb3.Call{What: &pb3.Call_Late{}}, "a201 00"},
		{&pb3.Call{What: &pb3.Call_Text{}}, "0a 00"},
		{&pb3.Call{What: (*pb3.Call_Late)(nil)}, ""},
		{&pb3.Oneofs{Choice: &pb3.Oneofs_OfBool{}, After: 1}, "a801 01 10 00"},
		{&pb3.Dice{Rolls: []int32{4, 1, 6, 3}}, "0a 04 04010603"},
		{&pb3.Dice{Rolls: []int32{-1}}, "0a 0a ffffffffffffffffff01"},
		{&pb3.Dice{Rolls: []int32{}}, ""},
		{&pb3.Home{Rooms: map[string]int32{"": 0}}, "0a 04 0a00 1000"},
		{&pb3.Home{Pets: map[string]*pb3.Pet{"c": nil}}, "12 05 0a0163 1200"},
		{&pb3.Tree{Kids: []*pb3.Tree{nil, {}}}, "12 00 12 00"},
		{&pb3.Singular{OneBytes: []byte{}}, ""},
		{&pb3.Optional{OptBytes: []byte{}}, "8201 00"},
		{&pb2.Groups{Item: []*pb2.Groups_Item{nil}}, "a301 a401"},
		{&pb2.Optional{OptString: new("caf\xe9")}, "7a 04 636166e9"},
	} {
		got, err := proto.Marshal(c.m)
		if err := errors.Join(err, prototest.DiffBytes(got, unhex(c.want)), checkMarshal(c.m)); err != nil {
			t.Errorf("%T as %s: %v", c.m, c.want, err)
		}
	}
}

func TestKnownDecodings(t *testing.T) {
	for _, c := range []struct {
		input string
		want  proto.Message
	}{
		{"08 04 0a 02 0106 08 03", &pb3.Dice{Rolls: []int32{4, 1, 6, 3}}},
		{"0a 00", &pb3.Dice{}},
		{"0a 02 0102 0a 00 0a 01 03", &pb3.Dice{Rolls: []int32{1, 2, 3}}},
		{"0a 05 ffffffff0f", &pb3.Dice{Rolls: []int32{-1}}},
		{"0a 02 0106 08 03", &pb2.Collections{ListInt32: []int32{1, 6, 3}}},
		{"0a 03 0a0161 0a 02 1005 0a 05 1007 0a0162 12 03 0a0163", &pb3.Home{
			Rooms: map[string]int32{"a": 0, "": 5, "b": 7}, Pets: map[string]*pb3.Pet{"c": {}},
		}},
		{"0a 00 12 00", &pb3.Home{Rooms: map[string]int32{"": 0}, Pets: map[string]*pb3.Pet{"": {}}}},
		{"0a 0c 0a0161 1001 1809 0a0162 1002", &pb3.Home{Rooms: map[string]int32{"b": 2}}},
		{"0a 05 0801 120161", &pb3.Home{Rooms: map[string]int32{"": 0}}},
		{"12 05 1203 0a0178 12 00", &pb3.Home{Pets: map[string]*pb3.Pet{"": {}}}},
		{"12 07 1203 0a0178 1200", &pb3.Home{Pets: map[string]*pb3.Pet{"": {Name: "x"}}}},
		{"12 00 0a 01 61 a201 00", &pb3.Call{What: &pb3.Call_Late{Late: &pb3.Ping{}}}},
		{"52 02 0801 52 03 120161", &pb3.Record{Value: &pb3.Record_Leaf{Leaf: &pb3.Leaf{Id: 1, Text: "a"}}}},
		{"52 02 0801 4a 00 52 00", &pb3.Record{Value: &pb3.Record_Leaf{Leaf: &pb3.Leaf{}}}},
		{"0a 01 61 18 09 0a 00 18 00", &pb3.Card{}},
		{"08 8002", &pb3.Singular{OneBool: true}},
	} {
		got := typeOf(c.want).New().Interface()
		err := proto.Unmarshal(unhex(c.input), got)
		if err := errors.Join(err, prototest.Diff(got, c.want), checkUnmarshal(defaults, unhex(c.input), got)); err != nil {
			t.Errorf("%s: %v", c.input, err)
		}
	}
}

func TestOldContentsStayOnlyUnderMerge(t *testing.T) {
	for merge, want := range map[bool]*pb3.Card{
		false: {Tags: []string{"b"}},
		true:  {Name: "old", Tags: []string{"a", "b"}, Age: 9},
	} {
		for _, unmarshal := range []unmarshaler{direct, through(new(proto.Arena))} {
			got := &pb3.Card{Name: "old", Tags: []string{"a"}, Age: 9}
			must(t, unmarshal(proto.UnmarshalOptions{Merge: merge}, unhex("12 01 62"), got))
			must(t, prototest.Diff(got, want))
		}
	}
}

func TestLatin1IsRefused(t *testing.T) {
	_, marshalErr := proto.Marshal(&pb3.Card{Name: "caf\xe9"})
	_, appendErr := proto.Append(nil, &pb3.Card{Name: "caf\xe9"})
	for i, err := range []error{
		marshalErr, appendErr,
		proto.Unmarshal(unhex("0a 04 636166e9"), new(pb3.Card)),
		proto.Unmarshal(unhex("22 06 0a016b 1201e9"), new(pb3.Card)),
		proto.Unmarshal(unhex("22 03 0a01e9"), new(pb3.Card)),
	} {
		if !errors.Is(err, ref.Error) || !strings.Contains(err.Error(), "invalid UTF-8") {
			t.Errorf("call %d: error %v, want invalid UTF-8", i, err)
		}
	}
}
