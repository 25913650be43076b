package protojson_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/protojson"
)

// FuzzUnmarshal decodes any text as any type, under any options, and in an Arena.
func FuzzUnmarshal(f *testing.F) {
	for i, mt := range distinctTypes {
		g := prototest.New(uint64(i))
		if text := randomInput(g, mt); len(text) < 2000 {
			f.Add(uint8(i), uint16(g.Uint32()), text)
		}
	}
	known := uint8(slices.Index(distinctTypes, typeOf(new(forjson.Known))))
	for _, edge := range edges {
		f.Add(known, uint16(2), []byte(`{"any":{},"value":`+edge+`}`))
	}
	f.Fuzz(func(t *testing.T, kind uint8, options uint16, text []byte) {
		o, mt := unmarshalOptions(options), distinctTypes[int(kind)%len(distinctTypes)]
		must(t, checkUnmarshal(o, text, mt))
		var arena protojson.Arena
		for _, text := range [][]byte{text, text[:len(text)/2], text} {
			must(t, checkArena(&arena, o, text, mt))
			arena.Reset()
		}
	})
}

// FuzzMarshal encodes the message that any wire data stands for, under any options.
func FuzzMarshal(f *testing.F) {
	for i, mt := range distinctTypes {
		g := prototest.New(uint64(i))
		if wire, err := proto.Marshal(randomMessage(g, mt, 0)); err == nil && len(wire) < 2000 {
			f.Add(uint8(i), uint16(g.Uint32()), wire)
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, options uint16, wire []byte) {
		m := distinctTypes[int(kind)%len(distinctTypes)].New().Interface()
		if (proto.UnmarshalOptions{AllowPartial: true}).Unmarshal(wire, m) == nil {
			must(t, checkMarshal(marshalOptions(options), m))
		}
	})
}
