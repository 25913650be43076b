// Package clone copies generated messages: into a new one, or into one that holds data.
//
// A copy owns its memory as a decoded message does. It shares only the text of strings
// with its source, as protobuf-go's does.
package clone

import (
	"sync"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// Clone is proto.Clone, for a message that is not nil.
func Clone(m proto.Message) proto.Message {
	typ, src := mem.Unpack(m)
	found := plans.Quick(typ)
	if found == nil {
		found = plans.Get(m, compileRoot)
	}
	pl := *found
	if pl == nil {
		layout.HandOver()
		return reference.Clone(m)
	}
	if src == nil {
		return m
	}
	blocks := pl.takeBlocks()
	var dst mem.Pointer
	if pl.generated != nil { // this is Plan.Clone, which would not inline
		dst = pl.generated(pl, blocks, src)
	} else {
		dst = pl.Interpret(blocks, src)
	}
	release(blocks)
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
			blocks := pl.takeBlocks()
			pl.run(blocks, pl.all, to, from)
			release(blocks)
			return
		}
	}
	layout.HandOver()
	reference.Merge(dst, src)
}

var idleBlocks = sync.Pool{New: func() any { return new(slab.Blocks) }}

// takeBlocks returns those of a call on a message of this plan, or nil if it needs none.
func (pl *Plan) takeBlocks() *slab.Blocks {
	if !pl.takesBlocks {
		return nil
	}
	return idleBlocks.Get().(*slab.Blocks)
}

func release(blocks *slab.Blocks) {
	if blocks != nil {
		*blocks = slab.Blocks{}
		idleBlocks.Put(blocks)
	}
}

// Clone returns a copy of the message at p. A nil one stands for an empty one.
func (pl *Plan) Clone(blocks *slab.Blocks, p mem.Pointer) mem.Pointer {
	if pl.generated != nil {
		return pl.generated(pl, blocks, p)
	}
	return pl.Interpret(blocks, p)
}

// Interpret is [Plan.Clone] without generated code, which leaves to it all that it has no fast path for.
func (pl *Plan) Interpret(blocks *slab.Blocks, p mem.Pointer) mem.Pointer {
	return pl.run(blocks, pl.rest, nil, p)
}

// CopyField copies the kth field of the message at src, which has no unknown fields, to that at dst.
func (pl *Plan) CopyField(blocks *slab.Blocks, k int, dst, src mem.Pointer) {
	pl.run(blocks, pl.fields[k:k+1], dst, src)
}

// Member returns the address of the value of f, a member of a oneof in the message at p, or nil if it is not set.
func (f *Step) Member(p mem.Pointer) mem.Pointer { return layout.Member(p, f.offset, f.tab) }

// Choose makes f, with that wrapper, the member of its oneof in the message at p.
func (f *Step) Choose(p, wrapper mem.Pointer) { *mem.At[any](p, f.offset) = mem.Pack(f.tab, wrapper) }
