package encode

import (
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// Size is proto.MarshalOptions.Size.
func Size(m proto.Message, options *proto.MarshalOptions) int {
	typ, p := mem.Unpack(m)
	found := plans.Quick(typ)
	if found == nil {
		if m == nil {
			return 0
		}
		found = plans.Get(m, compileRoot)
	}
	pl := *found
	if pl == nil {
		return reference.Size(forReference(*options), m)
	}
	if pl.interpreted { // which spares a small message a call
		_, n := measure(pl.terms, []mem.Pointer{p}, options.Deterministic)
		return n
	}
	return pl.size(pl, p, options.Deterministic)
}

// Size returns the size of the fields of the message at p, which may be nil.
func (pl *Plan) Size(p mem.Pointer, deterministic bool) int { return pl.size(pl, p, deterministic) }

// ForeignSize has protobuf-go find the size of the message at p.
func (pl *Plan) ForeignSize(p mem.Pointer, deterministic bool) int {
	if p == nil {
		return 0
	}
	layout.HandOver()
	return reference.Size(proto.MarshalOptions{Deterministic: deterministic}, layout.AsMessage(pl.ref.Pointer(p)))
}

func (f *Field) tagSize() int { return int(byte(f.tag)) }

// Size returns the size of the field f, which is set, and whose value is at p.
func (f *Field) Size(p mem.Pointer, deterministic bool) (n int) {
	switch f.op {
	case opText:
		return f.tagSize() + WithLength(len(*(*string)(p))) // a slice starts as a string does
	case layout.Int32, layout.Uint32, layout.Varint64, layout.Sint32, layout.Sint64:
		return f.tagSize() + VarintSize(f.kind.Form().LoadVarint(p))
	case layout.Message:
		return f.tagSize() + WithLength(f.child.size(f.child, *(*mem.Pointer)(p), deterministic))
	case opMessages:
		list := *(*[]mem.Pointer)(p)
		if f.child.interpreted {
			n, _ = measure(f.child.terms, list, deterministic)
		} else {
			for _, child := range list {
				n += WithLength(f.child.size(f.child, child, deterministic))
			}
		}
		return n + len(list)*f.tagSize()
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
	return simd.VarintSize(v)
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
	case layout.Group:
		for _, child := range mem.Elements[mem.Pointer](list.Data, list.Len) {
			n += f.child.size(f.child, child, deterministic) + f.tagSize()
		}
	default:
		return simd.MeasureVarints(list.Data, list.Len, f.kind.Form())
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
	key, value, p := s.field.child.Field(0), s.field.child.Field(1), mem.Pointer(&s.Entry)
	size := key.Size(mem.Add(p, key.offset), s.deterministic) + value.Size(mem.Add(p, value.offset), s.deterministic)
	s.total += s.field.tagSize() + WithLength(size)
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
