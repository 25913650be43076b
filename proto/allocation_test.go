package proto_test

import (
	"bytes"
	"slices"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

func TestRandomResultsOwnTheirMemory(t *testing.T) {
	seeds.Run(t, "PROTO", 100, func(seed uint64) error {
		g := prototest.New(seed)
		mt := prototest.Pick(g, types...) // so that a short run does not stay among the first
		g.Unknown, g.Extensions, g.Long = g.OneIn(2), g.OneIn(2), g.OneIn(10)
		input := g.Wire(mt)
		if g.OneIn(2) {
			input = g.Rewrite(mt.Descriptor(), append(input, g.Wire(mt)...))
		}
		return prefixed(string(mt.Descriptor().FullName()), protomem.CheckOwnership(g.Rand, mt, input, proto.Unmarshal, ref.Unmarshal))
	})
}

func TestLongListsOwnTheirMemory(t *testing.T) {
	m := testpb.Batch(150 / stride())
	must(t, protomem.CheckOwnership(prototest.New(0).Rand, typeOf(m), encoded(m), proto.Unmarshal, ref.Unmarshal))
}

func TestProgramsThatNeedOwnMemory(t *testing.T) {
	protomem.RunPrograms(t, proto.Marshal, proto.Unmarshal)
}

func TestRepeatedKeysMakeSmallMaps(t *testing.T) {
	for name, entry := range map[string]func(key string) proto.Message{
		"strings":  func(key string) proto.Message { return &pb3.Record{Labels: map[string]string{key: "v"}} },
		"messages": func(key string) proto.Message { return &structpb.Struct{Fields: map[string]*structpb.Value{key: {}}} },
	} {
		template := encoded(entry("????"))
		memtest.CheckRepeatedKey(t, name, func(keys []string) any {
			input, m := bytes.Repeat(template, len(keys)), typeOf(entry("")).New().Interface()
			for i, key := range keys {
				copy(input[i*len(template)+bytes.IndexByte(template, '?'):], key)
			}
			must(t, proto.Unmarshal(input, m))
			return m
		})
	}
}

// A decoder may size a list by the last one in its place.
func TestShortListAfterLongOnesHoldsLittle(t *testing.T) {
	record := func(n int) *pb3.Record {
		return &pb3.Record{Tags: make([]string, n), Scores: make([]int64, n), Leaves: slices.Repeat([]*pb3.Leaf{{}}, n)}
	}
	input := encoded(&pb3.Batch{Records: append(slices.Repeat([]*pb3.Record{record(2000)}, 20), record(1))})
	memtest.CheckRetention(t, "the last record", 2*memtest.BlockLimit, func() any {
		m := new(pb3.Batch)
		must(t, proto.Unmarshal(input, m))
		return m.Records[20]
	})
}
