package clone

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// run merges some fields of the message at src, and its unknown ones, into the message at dst, which it returns.
// If dst is nil it makes one that has the plain values of src. A nil src stands for an empty message.
func (pl *Plan) run(blocks *slab.Blocks, steps []Step, dst, src mem.Pointer) mem.Pointer {
	if dst == nil {
		if dst = pl.allocate(); src != nil {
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
		// The most common steps come before the switch, whose jump costs as much as they do.
		if f.op == opFloat64 {
			copyFloat[float64](to, from)
			continue
		}
		if f.op == opOneof {
			if f, from = f.member(from); f == nil {
				continue
			}
			to = f.choose((*any)(to))
		}
		if f.op == opString {
			*(*string)(to) = *(*string)(from)
			continue
		}
		if f.op == opMessage {
			if child, value := f.child, *(*mem.Pointer)(from); *(*mem.Pointer)(to) != nil {
				child.run(blocks, child.all, *(*mem.Pointer)(to), value)
			} else if child.generated != nil {
				*(*mem.Pointer)(to) = child.generated(child, blocks, value)
			} else {
				*(*mem.Pointer)(to) = child.run(blocks, child.rest, nil, value)
			}
			continue
		}
		switch f.op {
		case opNumber:
			copyNumber(to, from, f.size)
		case opFloat32:
			copyFloat[float32](to, from)
		case opBytes:
			*(*[]byte)(to) = blocks.Clone(*(*[]byte)(from))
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
			appendAll((*[]string)(to), *(*[]string)(from))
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
	if unknown := *mem.At[[]byte](src, pl.unknown); len(unknown) > 0 {
		appendAll(mem.At[[]byte](dst, pl.unknown), unknown)
	}
	return dst
}

// handOver has protobuf-go merge the message at src into that at dst, which it returns.
func (pl *Plan) handOver(dst, src mem.Pointer) mem.Pointer {
	layout.HandOver()
	reference.Merge(layout.AsMessage(pl.ref.Pointer(dst)), layout.AsMessage(pl.ref.Pointer(src)))
	return dst
}

// copyFloat copies a float that has no presence. Here, and nowhere else, protobuf-go takes negative zero for unset.
func copyFloat[T float32 | float64](to, from mem.Pointer) {
	if v := *(*T)(from); v != 0 {
		*(*T)(to) = v
	}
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
func (f *Step) member(p mem.Pointer) (*Step, mem.Pointer) {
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
func (f *Step) choose(holder *any) mem.Pointer {
	tab, wrapper := mem.Unpack(*holder)
	if tab != f.tab || wrapper == nil {
		wrapper = f.allocate()
		*holder = mem.Pack(f.tab, wrapper)
	}
	return wrapper
}
