// Package clone copies generated messages: into a new one, or into one that holds data.
//
// A copy owns its memory as a decoded message does. It shares only the text of strings
// with its source, as protobuf-go's does.
package clone

import (
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// Clone is proto.Clone, for a message that is not nil.
func Clone(m proto.Message) proto.Message {
	pl := *plans.Get(m, compileRoot)
	_, src := mem.Unpack(m)
	if pl == nil || src == nil {
		layout.HandOver()
		return reference.Clone(m)
	}
	var blocks slab.Blocks
	dst := pl.merge(&blocks, nil, src)
	// The first word is protobuf-go's note of the type. A copy must have it if its source does, or reflect.DeepEqual tells them apart.
	*(*mem.Pointer)(dst) = atomic.LoadPointer((*mem.Pointer)(src))
	*(*mem.Pointer)(mem.DataWord(mem.Pointer(&m))) = dst
	return m
}

// Merge is proto.Merge.
func Merge(dst, src proto.Message) {
	dstType, to := mem.Unpack(dst)
	srcType, from := mem.Unpack(src)
	if dstType == srcType && to != nil {
		if pl := *plans.Get(dst, compileRoot); pl != nil {
			var blocks slab.Blocks
			pl.merge(&blocks, to, from)
			return
		}
	}
	layout.HandOver()
	reference.Merge(dst, src)
}

// merge merges the message at src into that at dst, and returns the latter. If dst is
// nil it makes a new message. A nil src stands for an empty one.
func (pl *plan) merge(blocks *slab.Blocks, dst, src mem.Pointer) mem.Pointer {
	steps := pl.all
	if dst == nil {
		if dst, steps = pl.allocate(), pl.rest; src != nil {
			for _, w := range pl.words {
				*mem.At[uintptr](dst, w.offset) = *mem.At[uintptr](src, w.offset) & w.mask
			}
			for _, offset := range pl.strings {
				*mem.At[string](dst, offset) = *mem.At[string](src, offset)
			}
		}
	}
	if pl.foreign {
		return pl.handOver(dst, src)
	}
	if src == nil {
		return dst
	}
	for k := range steps {
		f := &steps[k]
		if !f.present.Holds(src) {
			continue
		}
		to, from := mem.Add(dst, f.offset), mem.Add(src, f.offset)
		if f.op == opOneof {
			if f, from = f.member(from); f == nil {
				continue
			}
			to = f.choose((*any)(to))
		}
		switch f.op {
		case opNumber:
			copyNumber(to, from, f.size)
		case opFloat: // protobuf-go takes negative zero for unset here, and nowhere else
			if f.size == 8 && *(*float64)(from) != 0 || f.size == 4 && *(*float32)(from) != 0 {
				copyNumber(to, from, f.size)
			}
		case opString:
			*(*string)(to) = *(*string)(from)
		case opBytes:
			*(*[]byte)(to) = blocks.Clone(*(*[]byte)(from))
		case opMessage:
			if child := (*mem.Pointer)(to); *child == nil {
				*child = f.child.merge(blocks, nil, *(*mem.Pointer)(from))
			} else {
				f.child.merge(blocks, *child, *(*mem.Pointer)(from))
			}
		case opFlag:
			f.present.Set(dst)
		case opNumberPointer:
			cell := blocks.Take(f.size)
			copyNumber(cell, *(*mem.Pointer)(from), f.size)
			*(*mem.Pointer)(to) = cell
		case opStringPointer:
			*(**string)(to) = new(**(**string)(from))
		case opNumbers:
			appendNumbers(blocks, (*mem.Slice)(to), *(*mem.Slice)(from), f.size)
		case opStrings:
			appendStrings((*[]string)(to), *(*[]string)(from))
		case opByteLists:
			appendByteLists(blocks, (*[][]byte)(to), *(*[][]byte)(from))
		case opMessagesPointer:
			if *(*mem.Pointer)(to) == nil {
				*(**[]mem.Pointer)(to) = new([]mem.Pointer)
			}
			f.child.appendCopies(blocks, *(**[]mem.Pointer)(to), **(**[]mem.Pointer)(from))
		case opMessages:
			f.child.appendCopies(blocks, (*[]mem.Pointer)(to), *(*[]mem.Pointer)(from))
		case opStringMap:
			mergeStringMap((*map[string]string)(to), *(*map[string]string)(from))
		case opMap:
			f.mergeMap(blocks, to, from)
		case opExtensions: // this is the first step, and it does no harm to merge plain values twice
			if layout.HasExtensions(src, f.offset) {
				return pl.handOver(dst, src)
			}
		}
	}
	return dst
}

// handOver has protobuf-go merge the message at src into that at dst, which it returns.
func (pl *plan) handOver(dst, src mem.Pointer) mem.Pointer {
	layout.HandOver()
	reference.Merge(layout.AsMessage(pl.ref.Pointer(dst)), layout.AsMessage(pl.ref.Pointer(src)))
	return dst
}

func copyNumber(to, from mem.Pointer, size int) {
	switch size {
	case 8:
		*(*uint64)(to) = *(*uint64)(from)
	case 4:
		*(*uint32)(to) = *(*uint32)(from)
	default:
		*(*bool)(to) = *(*bool)(from)
	}
}

// member returns the member of the oneof f that the interface at p holds, and its wrapper; or nil.
func (f *step) member(p mem.Pointer) (*step, mem.Pointer) {
	if tab, wrapper := mem.Unpack(*(*any)(p)); wrapper != nil {
		for k := range f.members {
			if f.members[k].tab == tab {
				return &f.members[k], wrapper
			}
		}
	}
	return nil, nil
}

// choose makes f the member of the oneof in holder, and returns its wrapper.
func (f *step) choose(holder *any) mem.Pointer {
	tab, wrapper := mem.Unpack(*holder)
	if tab == f.tab && wrapper != nil {
		return wrapper
	}
	// The collector cannot tell a wrapper from its only field.
	switch f.op {
	case opString:
		wrapper = mem.Pointer(new(string))
	case opMessage:
		wrapper = mem.Pointer(new(mem.Pointer))
	case opBytes:
		wrapper = mem.Pointer(new([]byte))
	default:
		wrapper = mem.Pointer(new(uint64))
	}
	*holder = mem.Pack(f.tab, wrapper)
	return wrapper
}
