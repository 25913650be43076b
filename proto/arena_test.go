package proto_test

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

func TestArenaOverManyResets(t *testing.T) {
	forSeeds(t, 400, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		var arena proto.Arena
		for range 6 {
			var live []decoding
			for range 1 + g.IntN(4) {
				d := randomDecoding(g, prototest.Pick(g, mt, mt, mt, prototest.Pick(g, types...)))
				defined, err := d.run(through(&arena))
				if err != nil {
					return err
				}
				if defined {
					live = append(live, d)
				}
			}
			for _, d := range live {
				if err := prototest.Diff(d.got, d.want); err != nil {
					return fmt.Errorf("after later calls, before Reset: %w", err)
				}
			}
			arena.Reset()
		}
		return nil
	})
}

// What a caller did to its messages before Reset must not show in later ones.
func TestArenaForgetsChanges(t *testing.T) {
	forSeeds(t, 400, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		var arena proto.Arena
		g.Unknown, g.Extensions = true, true
		d := newDecoding(mt, nil)
		for range 4 {
			d.input = g.Wire(mt)
			if err := d.check(through(&arena)); err != nil {
				return err
			}
			ref.Merge(d.got, g.Message(mt))
			ref.Size(d.got)
			arena.Reset()
		}
		return nil
	})
}

func TestArenaLeavesTheCallersMemoryAlone(t *testing.T) {
	var arena proto.Arena
	input, got, own := encoded(testpb.Record(1)), testpb.Record(4), testpb.Record(4)
	got.Home, got.Labels, got.Value = own.Home, own.Labels, own.Value
	must(t, arena.UnmarshalWith(proto.UnmarshalOptions{Merge: true}, encoded(&pb3.Record{Home: &pb3.Leaf{}, Labels: own.Labels}), got))
	must(t, arena.Unmarshal(input, got))
	got.Leaves[0], got.Token, got.Scores, got.Labels = own.Leaves[0], own.Token, own.Scores, own.Labels
	for range 2 {
		arena.Reset()
		must(t, arena.Unmarshal(input, new(pb3.Record)))
	}
	must(t, prototest.Diff(own, testpb.Record(4)))
}

func TestArenaNeverChangesAString(t *testing.T) {
	forSeeds(t, 300, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		var arena proto.Arena
		var texts memtest.Strings
		g.Long = g.OneIn(10)
		for range 8 {
			m := mt.New().Interface()
			if arena.Unmarshal(g.Input(mt), m) == nil {
				texts.Keep(m, protomem.Extensions)
			}
			arena.Reset()
		}
		return texts.Check()
	})
}

// After Reset a message may hold anything, but of the right types: reading it
// neither faults nor upsets the collector.
func TestUseAfterResetIsMemorySafe(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	var arena proto.Arena
	var stale []proto.Message
	round := 0
	forSeeds(t, 600, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		for range 2 {
			arena.Reset()
			m := mt.New().Interface()
			stale = append(stale[max(0, len(stale)-5):], m)
			if err := arena.Unmarshal(g.Wire(mt), m); err != nil {
				return err
			}
		}
		if round++; round%25 == 0 {
			runtime.GC()
		}
		for _, m := range stale {
			if err := checkMarshal(m); err != nil {
				return fmt.Errorf("stale %T: %w", m, err)
			}
		}
		return nil
	})
}

// The compiler drops bounds checks on the grounds that a bool is 0 or 1.
func TestStaleBoolsStayBools(t *testing.T) {
	var arena proto.Arena
	stale := new(pb3.Repeated)
	for range 3 {
		must(t, arena.Unmarshal(encoded(&pb3.Repeated{PackedBool: make([]bool, 8)}), stale))
		arena.Reset()
		must(t, arena.Unmarshal(encoded(&pb3.Repeated{PackedInt64: []int64{-1}, ListBytes: [][]byte{unhex("ffffffff")}}), new(pb3.Repeated)))
		arena.Reset()
		for i := range stale.PackedBool {
			if b := *(*byte)(unsafe.Pointer(&stale.PackedBool[i])); b > 1 {
				t.Fatalf("a bool holds %#x", b)
			}
		}
	}
}

func TestWritesAfterResetAreMemorySafe(t *testing.T) {
	var arena proto.Arena
	input := encoded(testpb.Batch(40))
	for range seeds.Scaled(12) {
		old, fresh := new(pb3.Batch), new(pb3.Batch)
		must(t, arena.Unmarshal(input, old))
		records := slices.Clone(old.Records)
		arena.Reset()
		for i, r := range records {
			ref.Merge(r, testpb.Record(i+1))
		}
		must(t, arena.Unmarshal(input, fresh))
		runtime.GC()
		must(t, errors.Join(checkMarshal(old), checkMarshal(fresh)))
		arena.Reset()
	}
}

// Lists of all sizes of number share memory, so a stale one can start where a list
// of bytes has just grown.
func TestMergeAfterResetStaysInBounds(t *testing.T) {
	var arena proto.Arena
	stale := new(pb3.Repeated)
	must(t, errors.Join(arena.Unmarshal(unhex("120100"), new(pb3.Repeated)), arena.Unmarshal(unhex("2a0101"), stale)))
	arena.Reset()
	input := slices.Concat(unhex("c03e01 c23e9003"), make([]byte, 400), unhex("2a9003"), slices.Repeat([]byte{0x41}, 400))
	must(t, arena.UnmarshalWith(proto.UnmarshalOptions{Merge: true}, input, stale))
	if unknown := stale.ProtoReflect().GetUnknown(); slices.Contains(unknown, 0x41) || len(stale.PackedInt64) != 401 {
		t.Errorf("%d numbers, and the unknown fields %x", len(stale.PackedInt64), unknown)
	}
}

type panickingResolver struct{ *protoregistry.Types }

func (panickingResolver) FindExtensionByNumber(protoreflect.FullName, protoreflect.FieldNumber) (protoreflect.ExtensionType, error) {
	panic("no resolver")
}

func TestArenaForgetsItsInputAfterAPanic(t *testing.T) {
	var arena proto.Arena
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the resolver was not called")
			}
		}()
		input := append(encoded(&pb2.Extendable{After: []string{"first"}}), unhex("5001")...)
		_ = arena.UnmarshalWith(proto.UnmarshalOptions{Resolver: panickingResolver{}}, input, new(pb2.Extendable))
	}()
	got, want := new(pb2.Extendable), &pb2.Extendable{After: []string{"later"}}
	must(t, errors.Join(arena.Unmarshal(encoded(want), got), prototest.Diff(got, want)))
}

// One large value that comes at another place in each call must not leave its size at each of them.
func TestArenaStaysNearItsPeak(t *testing.T) {
	labels := map[string]string{}
	for i := range 2000 {
		labels[strconv.Itoa(i)] = "v"
	}
	for name, after := range map[string]func(small int) *pb3.Batch{
		"map": func(small int) *pb3.Batch {
			return &pb3.Batch{Records: append(slices.Repeat([]*pb3.Record{{Labels: map[string]string{"k": "v"}}}, small), &pb3.Record{Labels: labels})}
		},
		"string": func(small int) *pb3.Batch {
			return &pb3.Batch{Records: append(slices.Repeat([]*pb3.Record{{}}, 100*small), &pb3.Record{Labels: map[string]string{"k": strings.Repeat("v", 4<<20)}})}
		},
		"bytes": func(small int) *pb3.Batch {
			return &pb3.Batch{Blobs: append(slices.Repeat([][]byte{make([]byte, 16<<10)}, small), make([]byte, 1<<20))}
		},
	} {
		var arena proto.Arena
		var first int64
		before := memtest.LiveHeap()
		for small := 64; small > 0; small-- {
			must(t, arena.Unmarshal(encoded(after(small)), new(pb3.Batch)))
			if arena.Reset(); first == 0 {
				first = memtest.LiveHeap() - before
			}
		}
		if held := memtest.LiveHeap() - before; held > 6*first {
			t.Errorf("%s: %d bytes are held, where the largest call left %d", name, held, first)
		}
		runtime.KeepAlive(&arena)
	}
}
