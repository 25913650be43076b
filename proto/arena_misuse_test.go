package proto_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// The input changes as it is decoded, so a list may turn out longer than it was counted.
func TestArenaOnItsOwnMemory(t *testing.T) {
	memtest.Fence(t)
	decode := func(input []byte, offset int, mt protoreflect.MessageType) error {
		return protomem.DecodeFromArena(new(proto.Arena), encoded, input, offset, mt)
	}
	for _, m := range []proto.Message{
		&pb3.Repeated{PackedInt64: slices.Repeat([]int64{-1}, 100)},
		&pb3.Repeated{PackedInt32: slices.Repeat([]int32{-1}, 100)},
		&pb3.Repeated{PackedUint64: slices.Repeat([]uint64{1 << 56}, 100)},
		&pb3.Repeated{PackedSint32: slices.Repeat([]int32{1, 1 << 30}, 300)},
		&pb3.Repeated{PackedBool: make([]bool, 500), ListInt64: slices.Repeat([]int64{-1}, 100)},
		testpb.Batch(20),
	} {
		for offset := 0; offset < 400; offset += 9 * stride() {
			must(t, decode(encoded(m), offset, typeOf(m)))
		}
	}
	forSeeds(t, 600, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown, g.Long = true, g.OneIn(4)
		return decode(g.Wire(mt), g.IntN(64), mt)
	})
}

func TestArenaOnTheValueOfAStaleAny(t *testing.T) {
	memtest.Fence(t)
	input := encoded(&anypb.Any{Value: encoded(&pb3.Repeated{PackedInt64: slices.Repeat([]int64{-1}, 100)})})
	for calls := range 60 {
		var arena proto.Arena
		for range 1 + calls%10 {
			must(t, memtest.Misuse(func() []any {
				wrapper, m := new(anypb.Any), new(pb3.Repeated)
				must(t, arena.Unmarshal(input, wrapper))
				arena.Reset()
				_ = arena.Unmarshal(wrapper.Value, m)
				arena.Reset()
				return []any{wrapper, m}
			}))
		}
	}
}
