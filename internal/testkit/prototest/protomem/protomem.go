// Package protomem applies the checks of package memtest to the codecs of Protobuf messages.
package protomem

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

// An Unmarshal is a codec's way to decode a message.
type Unmarshal = func([]byte, proto.Message) error

// Extensions returns the values of the extensions that are set in v, if it is a message.
// Package memtest cannot find them by reflection.
func Extensions(v any) []any {
	m, ok := v.(proto.Message)
	if !ok || m.ProtoReflect().Descriptor().ExtensionRanges().Len() == 0 {
		return nil
	}
	byNumber := map[protoreflect.FieldNumber]any{}
	proto.RangeExtensions(m, func(xt protoreflect.ExtensionType, value any) bool {
		byNumber[xt.TypeDescriptor().Number()] = value
		return true
	})
	values := make([]any, 0, len(byNumber))
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		values = append(values, byNumber[number])
	}
	return values
}

// CheckOwnership checks that what unmarshal makes of input owns its memory, as the result of
// reference does. It passes over an input that reference refuses.
func CheckOwnership(r *rand.Rand, mt protoreflect.MessageType, input []byte, unmarshal, reference Unmarshal) error {
	if reference(input, mt.New().Interface()) != nil {
		return nil
	}
	if err := unmarshal(input, mt.New().Interface()); err != nil {
		return err
	}
	with := func(unmarshal Unmarshal) func() any {
		return func() any {
			m := mt.New().Interface()
			_ = unmarshal(input, m) // it has just succeeded
			return m
		}
	}
	return memtest.Decoding{Decode: with(unmarshal), Reference: with(reference), Hidden: Extensions}.Check(r)
}

// RunPrograms runs the programs of [memtest.Tree] on a codec.
func RunPrograms(t *testing.T, marshal func(proto.Message) ([]byte, error), unmarshal Unmarshal) {
	type node = memtest.Node[pb3.Tree]
	memtest.Tree[pb3.Tree]{
		Make: func(n node) *pb3.Tree {
			tree := &pb3.Tree{Name: n.Name, Next: n.Left, Kids: n.List}
			if n.Right != nil {
				tree.Link = &pb3.Tree_Chosen{Chosen: n.Right}
			}
			return tree
		},
		Open:    func(n *pb3.Tree) node { return node{Name: n.Name, Left: n.Next, Right: n.GetChosen(), List: n.Kids} },
		Rename:  func(n *pb3.Tree, name string) { n.Name = name },
		Decoder: memtest.Decoder[pb3.Tree](marshal, unmarshal),
	}.Run(t)
}

// An Arena is the Arena of a codec.
type Arena interface {
	Unmarshal([]byte, proto.Message) error
	Reset()
}

// DecodeFromArena misuses a new arena: it decodes input from memory that the arena has freed, and
// so overwrites as it goes. The input starts about offset bytes into that memory.
func DecodeFromArena(arena Arena, encode func(proto.Message) []byte, input []byte, offset int, mt protoreflect.MessageType) error {
	return memtest.Misuse(func() []any {
		stale, m := new(pb3.Batch), mt.New().Interface()
		for range 3 { // until the arena's chunks have settled
			_ = arena.Unmarshal(encode(&pb3.Batch{Blobs: [][]byte{make([]byte, offset), input}}), stale)
			arena.Reset()
		}
		_ = arena.Unmarshal(stale.Blobs[1], m)
		return []any{m, stale}
	})
}
