package proto_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/editions"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// nestings make input of a given depth, in each way that messages can nest.
var nestings = []struct {
	name   string
	target proto.Message
	input  func(depth int) []byte
}{
	{"field", new(pb3.Tree), func(n int) []byte { return nested(n, nil, 3) }},
	{"list", new(pb3.Tree), func(n int) []byte { return nested(n, nil, 2) }},
	{"oneof", new(pb3.Tree), func(n int) []byte { return nested(n, nil, 5) }},
	{"map", new(pb3.Tree), func(n int) []byte { return nested(n/2, nested(n%2, nil, 4), 4, 2) }},
	{"map of numbers", new(pb3.Tags), func(n int) []byte { return nested(n-1, delimited(262144), 536870911) }},
	{"opaque", new(opaque.Large), func(n int) []byte { return nested(n, nil, 38) }},
	{"lazy", new(editions.HandedOver), func(n int) []byte { return nested(n, nil, 2) }},
	{"extension", new(pb2.Extendable), func(n int) []byte { return nested(n/2, nested(n%2, nil, 100), 100, 13) }},
	{"group", new(editions.Features), func(n int) []byte { return unhex(strings.Repeat("5b", n) + strings.Repeat("5c", n)) }},
	{"unknown group", new(pb3.Tree), func(n int) []byte { return unhex(strings.Repeat("5b", n) + strings.Repeat("5c", n)) }},
}

func TestRecursionLimit(t *testing.T) {
	for _, c := range nestings {
		for depth := 1; depth < 7; depth++ {
			for limit := -1; limit < 9; limit++ {
				must(t, prefixed(c.name, checkUnmarshal(proto.UnmarshalOptions{RecursionLimit: limit}, c.input(depth), c.target)))
			}
		}
	}
}

func TestDefaultDepthLimit(t *testing.T) {
	depths := []int{9999, 10000, 10001, 10002, 30000}
	if testing.Short() {
		depths = depths[:2]
	}
	for _, c := range nestings {
		for _, depth := range depths {
			d := newDecoding(typeOf(c.target), c.input(depth))
			err, wantErr := proto.Unmarshal(d.input, d.got), ref.Unmarshal(d.input, d.want)
			if err := prototest.DiffError(err, wantErr); err != nil {
				t.Errorf("%s, %d deep: %v", c.name, depth, err)
			}
			if err != nil && len(err.Error()) > 2000 {
				t.Errorf("%s, %d deep: the error has %d bytes", c.name, depth, len(err.Error()))
			}
		}
	}
}

func TestDeepMessagesAreEncoded(t *testing.T) {
	input, m := nested(12000, nil, 3), new(pb3.Tree)
	must(t, proto.UnmarshalOptions{RecursionLimit: 12001}.Unmarshal(input, m))
	got, err := proto.Marshal(m)
	must(t, errors.Join(err, prototest.DiffBytes(got, input)))
}

func TestFalseLengthsAllocateNothing(t *testing.T) {
	for _, mt := range types {
		var inputs [][]byte
		fields := mt.Descriptor().Fields()
		for i := range fields.Len() {
			for _, length := range []uint64{1 << 20, 1<<31 - 1, 1 << 31, 1<<32 + 1, 1<<63 - 1, 1 << 63, 1<<64 - 1} {
				claim := func(number protowire.Number) []byte {
					return append(protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.BytesType), length), 0)
				}
				inputs = append(inputs, claim(fields.Get(i).Number()))
				if fd := fields.Get(i); fd.Kind() == protoreflect.MessageKind {
					inputs = append(inputs, delimited(fd.Number(), claim(1)), delimited(fd.Number(), claim(2)))
				}
			}
		}
		refuse := func() {
			for _, input := range inputs {
				if err := proto.Unmarshal(input, mt.New().Interface()); !errors.Is(err, proto.Error) {
					t.Fatalf("%x into %s: error %v", input, mt.Descriptor().FullName(), err)
				}
			}
		}
		refuse()
		if n := memtest.Allocated(refuse); n > int64(len(inputs)+1)*(32<<10) {
			t.Errorf("%s: %d bytes allocated for %d short inputs", mt.Descriptor().FullName(), n, len(inputs))
		}
	}
}

func TestInnerLengthCannotPassItsMessage(t *testing.T) {
	rest := delimited(3, make([]byte, 40))
	for _, field := range []string{"12 05 61", "12 05 e9", "1a 05 61", "22 05 08", "32 05 01", "62 05 0a", "62 02 0a05", "7a 05", "08 80", "7d 00", "7b"} {
		must(t, checkUnmarshal(defaults, append(delimited(1, unhex(field)), rest...), new(pb3.Batch)))
	}
}

// checkLinear compares the bytes allocated for input of two sizes.
func checkLinear(t *testing.T, name string, target proto.Message, input func(size int) []byte) {
	t.Helper()
	merge := func(o proto.UnmarshalOptions, b []byte, m proto.Message) error {
		m.ProtoReflect().SetUnknown(unhex("f8ff01 00")) // a message that holds data takes another path
		o.Merge = true
		return o.Unmarshal(b, m)
	}
	for way, unmarshal := range map[string]unmarshaler{"Unmarshal": direct, "Arena": through(new(proto.Arena)), "Merge": merge} {
		cost := func(size int) int64 {
			b := input(size)
			return memtest.Allocated(func() { _ = unmarshal(defaults, b, typeOf(target).New().Interface()) })
		}
		// Linear growth gives 8 times, up to 16 with buffers that double; quadratic gives 64.
		const size = 4 << 10
		cost(16) // builds the plans
		if small, large := cost(size), cost(8*size); large > 20*small+64*8*size || large > 1000*8*size {
			t.Errorf("%s into %T, %s: %d bytes for %d of input, %d for 8 times that", name, target, way, small, size, large)
		}
	}
}

func TestRepeatedUnitsCostLinearMemory(t *testing.T) {
	for _, c := range []struct {
		name, unit string
		target     proto.Message
	}{
		{"empty elements", "0a00", new(pb3.Batch)},
		{"interleaved lists", "0a00 1a0161 220162", new(pb3.Batch)},
		{"interleaved numbers", "0801 1002 1803", new(pb3.Repeated)},
		{"short packed runs", "0a0101", new(pb3.Dice)},
		{"packed and not", "0a0101 0802", new(pb3.Dice)},
		{"fixed runs", "4204 01000000 6a08 0000000000000000", new(pb3.Repeated)},
		{"unknown fields", "7801", new(pb3.Dice)},
		{"unknown among known", "7801 0801", new(pb3.Dice)},
		{"merged list", "1a02 1200", new(pb3.Tree)},
		{"merged numbers", "1a03 320101", new(pb3.Tree)},
		{"merged unknown fields", "1a02 7801", new(pb3.Tree)},
		{"merged twice over", "1a06 1a04 1200 3001", new(pb3.Tree)},
		{"merged member", "2a02 1200", new(pb3.Tree)},
		{"merged strings", "5a03 2a0161", new(pb3.Record)},
		{"merged map", "1a02 2200", new(pb3.Tree)},
		{"merged inside an element", "1a04 1202 3001", new(pb3.Tree)},
		{"alternating members", "4a00 5200 5a00", new(pb3.Record)},
		{"merged group", "5b 2a0161 4801 5c", new(editions.Features)},
		{"interleaved groups", "a301 a401 2001", new(pb2.Groups)},
		{"opaque lists", "7a04 3a00 2001 3a00", new(opaque.Collections)},
		{"extensions", "6001 aa0600", new(pb2.Extendable)},
		{"merged extensions", "a20602 6001", new(pb2.Extendable)},
		{"missing required fields", "1a00", new(pb2.HoldsRequired)},
	} {
		unit := unhex(c.unit)
		input := func(size int) []byte { return bytes.Repeat(unit, size/len(unit)) }
		must(t, prefixed(c.name, checkUnmarshal(defaults, input(600), c.target)))
		checkLinear(t, c.name, c.target, input)
	}
}

func TestNestingCostsLinearMemory(t *testing.T) {
	for _, c := range nestings {
		checkLinear(t, c.name, c.target, func(size int) []byte { return c.input(size / 8) })
	}
	checkLinear(t, "an error at the bottom", new(pb3.Tree), func(size int) []byte { return nested(size/4, unhex("0a01ff"), 2) })
	checkLinear(t, "a missing field at the bottom", new(pb2.AboveRequired), func(size int) []byte { return nested(size/4, unhex("1200"), 1) })
	checkLinear(t, "one map value, merged", new(pb3.Tree), func(size int) []byte {
		return delimited(4, bytes.Repeat(unhex("1202 1200"), size/4))
	})
}

func TestGarbageCausesNoPanic(t *testing.T) {
	forSeeds(t, 6000, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		input := g.Bytes(g.IntN(24))
		for i := range input {
			input[i] &= prototest.Pick[byte](g, 0x03, 0x0b, 0x1f, 0xff)
		}
		return checkUnmarshal(defaults, input, mt.Zero().Interface())
	})
}
