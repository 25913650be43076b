package proto_test

import (
	"fmt"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

func TestEncodingAllocations(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	buf := make([]byte, 0, 1<<20)
	check := func(m proto.Message) error {
		marshal := testing.AllocsPerRun(10, func() { _, _ = proto.Marshal(m) })
		appending := testing.AllocsPerRun(10, func() { _, _ = proto.Append(buf, m) })
		size := testing.AllocsPerRun(10, func() { proto.Size(m) })
		if marshal > 1 || appending > 0 || size > 0 {
			return fmt.Errorf("Marshal allocates %v times, Append %v and Size %v; want 1, 0 and 0", marshal, appending, size)
		}
		return nil
	}
	must(t, check(testpb.Batch(1000)))
	forSeeds(t, 6*len(types), func(g *prototest.Gen, mt protoreflect.MessageType) error {
		if mayHoldLazy(mt) {
			return nil
		}
		g.Unknown = true
		return check(g.Message(mt))
	})
}

func TestAllocationsOfCloneAndEqual(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	pet, batch, twin := &pb3.Pet{Name: "Rex"}, testpb.Batch(100), testpb.Batch(100)
	if n := testing.AllocsPerRun(10, func() { proto.Clone(pet) }); n != 1 {
		t.Errorf("the clone of a flat message takes %v allocations", n)
	}
	if n := testing.AllocsPerRun(10, func() { proto.Equal(batch, twin) }); n != 0 {
		t.Errorf("Equal allocates %v times", n)
	}
}

func TestDecodingAllocations(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	input := encoded(testpb.Batch(1000))
	// About half of a record's parts are strings and numbers, which share blocks.
	reference := testing.AllocsPerRun(2, func() { must(t, ref.Unmarshal(input, new(pb3.Batch))) })
	if n := testing.AllocsPerRun(4, func() { must(t, proto.Unmarshal(input, new(pb3.Batch))) }); n > reference/2 {
		t.Errorf("Unmarshal allocates %v times, protobuf-go %v", n, reference)
	}
}

func TestWarmArenaAllocatesOnlyForStrings(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	cycle := func(m proto.Message) func() {
		input, target := encoded(m), typeOf(m).New().Interface()
		var arena proto.Arena
		once := func() {
			must(t, arena.Unmarshal(input, target))
			arena.Reset()
		}
		for range 5 {
			once()
		}
		return once
	}

	records, tree, opaques := new(pb3.Batch), &pb3.Tree{ById: map[int32]*pb3.Tree{}}, []*opaque.Collections(nil)
	for i := range int32(300) {
		records.Records = append(records.Records, &pb3.Record{
			Token: []byte("token"), Home: &pb3.Leaf{Id: i}, Scores: []int64{1, 2}, Leaves: []*pb3.Leaf{{}, {}},
			Rank: &i, Value: &pb3.Record_Leaf{Leaf: &pb3.Leaf{}},
		})
		tree.ById[i] = &pb3.Tree{ById: map[int32]*pb3.Tree{1: {}, 2: {Numbers: []int32{i}}}}
		opaques = append(opaques, opaque.Collections_builder{ListMessage: []*opaque.Collections{{}}, OfBytes: []byte("data")}.Build())
	}
	for name, m := range map[string]proto.Message{
		"records":    records,
		"maps":       tree,
		"opaque":     opaque.Collections_builder{ListMessage: opaques}.Build(),
		"long lists": &pb3.Repeated{PackedDouble: make([]float64, 5000), ListBytes: [][]byte{make([]byte, 20000)}},
	} {
		if n := testing.AllocsPerRun(10, cycle(m)); n != 0 {
			t.Errorf("%s: %v allocations, want 0", name, n)
		}
	}

	const text = 64
	for _, r := range records.Records {
		r.Name = strings.Repeat("x", text)
	}
	once := cycle(records)
	if n, limit := min(memtest.Allocated(once), memtest.Allocated(once)), int64(len(records.Records)*text*5/4+8<<10); n > limit {
		t.Errorf("records with strings: %d bytes allocated, want at most %d", n, limit)
	}
}

func TestSeriesOfMergesGrowsAListByDoubling(t *testing.T) {
	m, input, moves := new(pb3.Batch), encoded(&pb3.Batch{Blobs: [][]byte{{1}}}), 0
	for range 1000 {
		before := cap(m.Blobs)
		must(t, proto.UnmarshalOptions{Merge: true}.Unmarshal(input, m))
		if cap(m.Blobs) != before {
			moves++
		}
	}
	if len(m.Blobs) != 1000 || moves > 12 {
		t.Errorf("%d elements, moved %d times", len(m.Blobs), moves)
	}
}
