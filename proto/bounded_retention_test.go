package proto_test

import (
	"errors"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/memtest"
	"github.com/taut/taut/internal/proto/prototest"
	"github.com/taut/taut/internal/proto/testpb"
	"github.com/taut/taut/internal/proto/testpb/opaque"
	"github.com/taut/taut/internal/proto/testpb/pb2"
	"github.com/taut/taut/internal/proto/testpb/pb3"
	"github.com/taut/taut/proto"
)

const listLength = 1500

// checkRetention decodes a copy of source, keeps the part that pick chooses from
// the start, middle or end, and measures what is freed when that part is dropped.
func checkRetention[M proto.Message](t *testing.T, name string, limit int64, source M, pick func(m M, i int) any) {
	t.Helper()
	input, mt := encoded(source), typeOf(source)
	memtest.CheckRetention(t, name, limit, listLength, func(i int) any {
		m := mt.New().Interface()
		must(t, proto.Unmarshal(input, m))
		return pick(m.(M), i)
	})
}

func TestKeptStringsHoldLittle(t *testing.T) {
	list := testpb.Batch(listLength)
	for _, r := range list.Records {
		list.Names, list.Blobs = append(list.Names, r.Name), append(list.Blobs, r.Token)
		r.ProtoReflect().SetUnknown(delimited(99, r.Token))
	}
	for name, pick := range map[string]func(m *pb3.Batch, i int) any{
		"string":         func(m *pb3.Batch, i int) any { return m.Records[i].Home.Text },
		"bytes":          func(m *pb3.Batch, i int) any { return m.Records[i].Token },
		"listed string":  func(m *pb3.Batch, i int) any { return m.Names[i] },
		"listed bytes":   func(m *pb3.Batch, i int) any { return m.Blobs[i] },
		"map key":        func(m *pb3.Batch, i int) any { return slices.Collect(maps.Keys(m.Records[i].Labels))[0] },
		"unknown fields": func(m *pb3.Batch, i int) any { return m.Records[i].ProtoReflect().GetUnknown() },
	} {
		checkRetention(t, name, memtest.StringLimit, list, pick)
	}
}

func TestKeptRecordsHoldLittle(t *testing.T) {
	list := testpb.Batch(listLength)
	checkRetention(t, "list", memtest.RecordLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i] })
	checkRetention(t, "oneof", memtest.RecordLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i].Value })
	checkRetention(t, "inner list", memtest.RecordLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i].Leaves })

	byID := &pb3.Batch{ById: map[int32]*pb3.Record{}}
	groups, opaques, values := new(pb2.Groups), []*opaque.Collections(nil), new(structpb.ListValue)
	for i, r := range list.Records {
		byID.ById[int32(i)] = r
		groups.Item = append(groups.Item, &pb2.Groups_Item{Text: &r.Name, Numbers: []int32{1, 2}})
		leaf := opaque.Collections_builder{OfString: &r.Name}.Build()
		opaques = append(opaques, opaque.Collections_builder{ListMessage: []*opaque.Collections{leaf}, OfMessage: leaf}.Build())
		value, err := structpb.NewValue(map[string]any{"name": r.Name, "list": []any{1, r.Name}})
		must(t, err)
		values.Values = append(values.Values, value)
	}
	checkRetention(t, "map", memtest.RecordLimit, byID, func(m *pb3.Batch, i int) any { return m.ById[int32(i)] })
	checkRetention(t, "groups", memtest.RecordLimit, groups, func(m *pb2.Groups, i int) any { return m.Item[i] })
	checkRetention(t, "structpb", memtest.RecordLimit, values, func(m *structpb.ListValue, i int) any { return m.Values[i] })
	checkRetention(t, "opaque", memtest.RecordLimit, opaque.Collections_builder{ListMessage: opaques}.Build(),
		func(m *opaque.Collections, i int) any { return m.GetListMessage()[i] })
}

// In a recursive type a record may share a chunk with its ancestors, which reach everything.
func TestKeptSubtreesHoldLittle(t *testing.T) {
	const fan = 50
	wide, flat := new(pb3.Tree), new(pb3.Tree)
	for i := range listLength {
		if i%fan == 0 {
			wide.Kids = append(wide.Kids, new(pb3.Tree))
		}
		leaf := &pb3.Tree{Name: "leaf " + strconv.Itoa(i)}
		small := &pb3.Tree{Kids: []*pb3.Tree{leaf, {Next: leaf}}, Link: &pb3.Tree_Chosen{Chosen: leaf}}
		wide.Kids[i/fan].Kids, flat.Kids = append(wide.Kids[i/fan].Kids, small), append(flat.Kids, small)
	}
	checkRetention(t, "two levels of lists", memtest.RecordLimit, wide, func(m *pb3.Tree, i int) any { return m.Kids[i/fan].Kids[i%fan] })
	checkRetention(t, "list below a field", memtest.RecordLimit, &pb3.Tree{Next: flat}, func(m *pb3.Tree, i int) any { return m.Next.Kids[i] })
	checkRetention(t, "list below a oneof", memtest.RecordLimit, &pb3.Tree{Link: &pb3.Tree_Chosen{Chosen: flat}},
		func(m *pb3.Tree, i int) any { return m.GetChosen().Kids[i] })
	checkRetention(t, "list below a map", memtest.RecordLimit, &pb3.Tree{ById: map[int32]*pb3.Tree{1: flat}},
		func(m *pb3.Tree, i int) any { return m.ById[1].Kids[i] })
	checkRetention(t, "list before a large field", memtest.RecordLimit, &pb3.Tree{Kids: flat.Kids, Next: flat},
		func(m *pb3.Tree, i int) any { return m.Kids[i] })
}

func TestBytesOfASmallMessageHoldLittle(t *testing.T) {
	list := testpb.Batch(4)
	list.Records[0].ProtoReflect().SetUnknown(delimited(99, []byte("unknown")))
	list.Records = append(list.Records, slices.Repeat([]*pb3.Record{{}}, 60)...)
	memtest.Warm(func() { must(t, proto.Unmarshal(encoded(list), new(pb3.Batch))) })
	checkRetention(t, "string, bytes and unknown fields", memtest.StringLimit, list, func(m *pb3.Batch, _ int) any {
		r := m.Records[0]
		return []any{r.Name, r.Token, r.ProtoReflect().GetUnknown()}
	})
}

// A short input may make many times its size in structs, with no end of an epoch among them.
func TestRecordsOfADenseMessageHoldLittle(t *testing.T) {
	type files = *descriptorpb.FileDescriptorSet
	file := func(name string, messages int) files {
		list := append([]*descriptorpb.DescriptorProto{{Name: &name}}, slices.Repeat([]*descriptorpb.DescriptorProto{{}}, messages)...)
		return &descriptorpb.FileDescriptorSet{File: []*descriptorpb.FileDescriptorProto{{MessageType: list}}}
	}
	decode := func(source files) files {
		m := new(descriptorpb.FileDescriptorSet)
		must(t, errors.Join(proto.Unmarshal(encoded(source), m), prototest.Diff(m, source)))
		return m
	}
	memtest.Warm(func() { decode(file(strings.Repeat("x", 900), 1)) })
	for call := range 2 {
		list := decode(file("x", 490)).File[0].MessageType
		first, middle := list[0], reachable(list[len(list)/2])
		if runtime.GC(); middle() {
			t.Errorf("call %d: the first record keeps the whole list alive", call)
		}
		runtime.KeepAlive(first)
		memtest.Warm(func() { decode(file("x", 490)) })
	}
}

func TestRecordsInADenseMessageOfTheirOwnTypeHoldLittle(t *testing.T) {
	type message = descriptorpb.DescriptorProto
	source := &message{NestedType: []*message{{NestedType: slices.Repeat([]*message{{}}, 490)}}}
	for range 2 { // the second call takes chunks of the size that the first has needed
		m := new(message)
		must(t, proto.Unmarshal(encoded(source), m))
		list := m.NestedType[0].NestedType
		first, middle := list[0], reachable(list[len(list)/2])
		if runtime.GC(); middle() {
			t.Error("the first record keeps the whole list alive")
		}
		runtime.KeepAlive(first)
	}
}
