package encode

import (
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// Size is proto.MarshalOptions.Size, for a message that is not nil.
func Size(m proto.Message, options proto.MarshalOptions) int {
	pl := *plans.Get(m, compileRoot)
	if pl == nil {
		return reference.Size(forReference(options), m)
	}
	_, p := mem.Unpack(m)
	return pl.size(pl, p, options.Deterministic)
}

// ForeignSize has protobuf-go find the size of the message at p.
func (pl *Plan) ForeignSize(p mem.Pointer, deterministic bool) int {
	if p == nil {
		return 0
	}
	layout.HandOver()
	return reference.Size(proto.MarshalOptions{Deterministic: deterministic}, layout.AsMessage(pl.ref.Pointer(p)))
}

func interpretSize(pl *Plan, p mem.Pointer, deterministic bool) (n int) {
	if p == nil || pl.HasExtensions(p) {
		return pl.ForeignSize(p, deterministic)
	}
	for f := pl.first; f.op != opEnd; f = mem.Next(f) {
		if !f.present.Holds(p) {
			continue
		}
		field, q := f, mem.Add(p, f.offset)
		if f.op == opIndirect {
			field, q = &f.members[0], *(*mem.Pointer)(q)
		} else if f.op == opOneof {
			if field, q = f.member(q); field == nil {
				continue
			}
		}
		if field.op == opText {
			n += field.tagSize() + WithLength(len(*(*string)(q)))
			continue
		}
		switch field.op {
		case layout.Bool:
			n += field.tagSize() + 1
		case layout.Fixed32:
			n += field.tagSize() + 4
		case layout.Fixed64:
			n += field.tagSize() + 8
		case layout.Int32:
			n += field.tagSize() + VarintSize(uint64(*(*int32)(q)))
		case layout.Uint32:
			n += field.tagSize() + VarintSize(uint64(*(*uint32)(q)))
		case layout.Varint64:
			n += field.tagSize() + VarintSize(*(*uint64)(q))
		case layout.Message:
			n += field.tagSize() + WithLength(field.child.size(field.child, *(*mem.Pointer)(q), deterministic))
		case opUnknown:
			n += len(*(*[]byte)(q))
		default:
			n += field.Size(q, deterministic)
		}
	}
	return n
}

func (f *Field) tagSize() int { return int(byte(f.tag)) }

// Size returns the size of the field f, which is set, and whose value is at p.
func (f *Field) Size(p mem.Pointer, deterministic bool) (n int) {
	switch f.op {
	case opMessages:
		for _, child := range *(*[]mem.Pointer)(p) {
			n += f.tagSize() + WithLength(f.child.size(f.child, child, deterministic))
		}
		return n
	case opList:
		return f.tagSize()*(*mem.Slice)(p).Len + f.valuesSize(*(*mem.Slice)(p), deterministic)
	case opPacked:
		return f.tagSize() + WithLength(f.valuesSize(*(*mem.Slice)(p), deterministic))
	case opStringMap:
		for key, value := range *(*map[string]string)(p) {
			n += f.tagSize() + WithLength(2+WithLength(len(key))+WithLength(len(value)))
		}
		return n
	case opMap:
		return f.mapSize(p, deterministic)
	}
	return f.tagSize() + f.valuesSize(mem.Slice{Data: p, Len: 1}, deterministic)
}

// VarintSize returns the length of the varint for v.
func VarintSize(v uint64) int {
	if v < 0x80 {
		return 1
	}
	return protowire.SizeVarint(v)
}

// WithLength returns the size of n bytes and their length.
func WithLength(n int) int { return n + VarintSize(uint64(n)) }

// valuesSize returns the size of a list of values of f, less the tag before each.
func (f *Field) valuesSize(list mem.Slice, deterministic bool) (n int) {
	switch f.kind {
	case layout.Bool, layout.Fixed32, layout.Fixed64:
		return list.Len * f.kind.Size()
	case layout.Text, layout.RawText:
		for _, s := range mem.Elements[string](list.Data, list.Len) {
			n += WithLength(len(s))
		}
	case layout.Bytes:
		for _, b := range mem.Elements[[]byte](list.Data, list.Len) {
			n += WithLength(len(b))
		}
	case layout.Message:
		return WithLength(f.child.size(f.child, *(*mem.Pointer)(list.Data), deterministic)) // a list of them is opMessages
	case layout.Group:
		for _, child := range mem.Elements[mem.Pointer](list.Data, list.Len) {
			n += f.child.size(f.child, child, deterministic) + f.tagSize()
		}
	case layout.Int32:
		return varintsSize[int32](list, false)
	case layout.Uint32:
		return varintsSize[uint32](list, false)
	case layout.Sint32:
		return varintsSize[int32](list, true)
	default:
		return varintsSize[int64](list, f.kind == layout.Sint64)
	}
	return n
}

func varintsSize[T int32 | uint32 | int64](list mem.Slice, zigzag bool) (n int) {
	for _, number := range mem.Elements[T](list.Data, list.Len) {
		v := uint64(number)
		if zigzag {
			v = simd.Zigzag(int64(v))
		}
		n += protowire.SizeVarint(v)
	}
	return n
}

// entrySizer adds up the sizes of the entries of one map.
type entrySizer struct {
	layout.Entry
	field         *Field
	deterministic bool
	total         int
}

// Visit adds the current entry.
func (s *entrySizer) Visit() {
	s.total += s.field.tagSize() + WithLength(interpretSize(s.field.child, mem.Pointer(&s.Entry), s.deterministic))
}

var sizers = sync.Pool{New: func() any { return new(entrySizer) }}

func (f *Field) mapSize(p mem.Pointer, deterministic bool) int {
	s := sizers.Get().(*entrySizer)
	s.field, s.deterministic = f, deterministic
	f.each(p, &s.Entry, s)
	total := s.total
	*s = entrySizer{}
	sizers.Put(s)
	return total
}
