package protojson_test

import (
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

func TestArenaOnItsOwnMemory(t *testing.T) {
	memtest.Fence(t)
	for _, m := range []proto.Message{
		&pb3.Repeated{PackedInt64: slices.Repeat([]int64{-1}, 100)},
		&pb3.Repeated{PackedInt32: slices.Repeat([]int32{0x2c302c30}, 100)}, // whose bytes are commas and zeros
		&pb3.Repeated{PackedDouble: make([]float64, 300), ListBool: make([]bool, 100)},
		&pb3.Repeated{ListBytes: [][]byte{[]byte(strings.Repeat(`"\`, 200)), []byte(strings.Repeat("[", 900))}},
		testpb.Batch(20), interrupted(t),
	} {
		for offset := 0; offset < 400; offset += 400 / seeds.Scaled(42) {
			must(t, protomem.DecodeFromArena(new(protojson.Arena), encoded, encoded(m), offset, typeOf(m)))
		}
	}
	forGeneratedTypes(t, 240, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		return protomem.DecodeFromArena(new(protojson.Arena), encoded, validInput(g, mt), g.IntN(64), mt)
	})
}

func TestArenaMessagesUsedAfterReset(t *testing.T) {
	memtest.Fence(t)
	forGeneratedTypes(t, 90, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		return memtest.Misuse(func() (stale []any) {
			var arena protojson.Arena
			for range 4 {
				m := mt.New().Interface()
				_ = arena.Unmarshal(validInput(g, mt), m)
				arena.Reset()
				proto.Merge(m, g.Message(mt))
				stale = append(stale, m)
			}
			return stale
		})
	})
}

func TestArenaResetFromResolver(t *testing.T) {
	memtest.Fence(t)
	var arena protojson.Arena
	m := interrupted(t)
	for round := range 6 {
		must(t, memtest.Misuse(func() []any {
			outer, inner := new(forjson.Known), new(pb3.Batch)
			_ = arena.UnmarshalWith(calling(func(string) {
				arena.Reset()
				_ = arena.Unmarshal(encoded(testpb.Batch(round*round)), inner)
			}), encoded(m), outer)
			return []any{outer, inner}
		}))
	}
	arena.Reset()
	must(t, checkArena(&arena, ref.UnmarshalOptions{}, encoded(m), typeOf(m)))
}
