package encode

import (
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
)

// Size is proto.MarshalOptions.Size, for a message that is not nil.
func Size(m proto.Message, options proto.MarshalOptions) int {
	pl := *plans.Get(m, compileRoot)
	if pl == nil {
		layout.HandOver()
		options.UseCachedSize = false
		return options.Size(m)
	}
	_, p := mem.Unpack(m)
	return pl.size(p, options.Deterministic)
}

// size returns the size of the fields of the message at p, which may be nil.
func (pl *Plan) size(p mem.Pointer, deterministic bool) (n int) {
	if p == nil {
		return 0
	}
	if pl.foreign || pl.HasExtensions(p) {
		layout.HandOver()
		return proto.MarshalOptions{Deterministic: deterministic}.Size(layout.AsMessage(pl.ref.Pointer(p)))
	}
	if pl.unknown != 0 {
		n = len(*mem.At[[]byte](p, pl.unknown))
	}
	for k := range pl.steps {
		f := &pl.steps[k]
		if !f.present.Holds(p) {
			continue
		}
		q := mem.Add(p, f.offset)
		if f.indirect {
			q = *(*mem.Pointer)(q)
		}
		if f.op == opOneof {
			if f, q = f.member(q); f == nil {
				continue
			}
		}
		switch tagSize := int(byte(f.tag)); f.op {
		case layout.Text, layout.RawText, layout.Bytes:
			n += tagSize + withLength(len(*(*string)(q)))
		case layout.Fixed64:
			n += tagSize + 8
		case layout.Message:
			n += tagSize + withLength(f.child.size(*(*mem.Pointer)(q), deterministic))
		case opMessages:
			for _, child := range *(*[]mem.Pointer)(q) {
				n += tagSize + withLength(f.child.size(child, deterministic))
			}
		case opList:
			n += tagSize*(*mem.Slice)(q).Len + f.valuesSize(*(*mem.Slice)(q), deterministic)
		case opPacked:
			n += tagSize + withLength(f.valuesSize(*(*mem.Slice)(q), deterministic))
		case opStringMap:
			for key, value := range *(*map[string]string)(q) {
				n += tagSize + withLength(2+withLength(len(key))+withLength(len(value)))
			}
		case opMap:
			n += f.mapSize(q, deterministic)
		case layout.Fixed32, layout.Group:
			n += tagSize + f.valuesSize(mem.Slice{Data: q, Len: 1}, deterministic)
		default:
			n += tagSize + varintSize(varintAt(f.kind, q))
		}
	}
	return n
}

func varintSize(v uint64) int {
	if v < 0x80 {
		return 1
	}
	return protowire.SizeVarint(v)
}

// withLength returns the size of n bytes and their length.
func withLength(n int) int { return n + varintSize(uint64(n)) }

// valuesSize returns the size of a list of values of f, which are not messages, less the tag before each.
func (f *Field) valuesSize(list mem.Slice, deterministic bool) (n int) {
	switch f.kind {
	case layout.Bool, layout.Fixed32, layout.Fixed64:
		return list.Len * f.kind.Size()
	case layout.Text, layout.RawText:
		for _, s := range mem.Elements[string](list.Data, list.Len) {
			n += withLength(len(s))
		}
	case layout.Bytes:
		for _, b := range mem.Elements[[]byte](list.Data, list.Len) {
			n += withLength(len(b))
		}
	case layout.Group:
		for _, child := range mem.Elements[mem.Pointer](list.Data, list.Len) {
			n += f.child.size(child, deterministic) + int(byte(f.tag))
		}
	default:
		size := f.kind.Size()
		for k := range list.Len {
			n += protowire.SizeVarint(varintAt(f.kind, mem.Add(list.Data, k*size)))
		}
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
	s.total += int(byte(s.field.tag)) + withLength(s.field.child.size(mem.Pointer(&s.Entry), s.deterministic))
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
