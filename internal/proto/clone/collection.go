package clone

import (
	"maps"
	"slices"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
)

// reserve makes room in list for n more elements. A new list has no spare capacity. One that
// holds data grows as with append, or a series of merges would be quadratic.
func reserve[T any](list *[]T, n int) {
	if cap(*list) > 0 {
		*list = slices.Grow(*list, n)
	} else if n > 0 {
		*list = make([]T, 0, n)
	}
}

// appendNumbers appends src, which is not empty and has numbers of the given size.
func appendNumbers(blocks *slab.Blocks, list *mem.Slice, src mem.Slice, size int) {
	switch {
	case list.Cap == 0:
		*list = mem.Slice{Data: mem.Data(blocks.Clone(mem.Bytes(src.Data, 0, src.Len*size))), Len: src.Len, Cap: src.Len}
	case size == 8:
		appendAs[uint64](list, src)
	case size == 4:
		appendAs[uint32](list, src)
	default:
		appendAs[byte](list, src)
	}
}

func appendAs[T any](list *mem.Slice, src mem.Slice) {
	typed := (*[]T)(mem.Pointer(list))
	*typed = append(*typed, mem.Elements[T](src.Data, src.Len)...)
}

func appendAll[T any](list *[]T, src []T) {
	reserve(list, len(src))
	*list = append(*list, src...)
}

func appendByteLists(blocks *slab.Blocks, list *[][]byte, src [][]byte) {
	reserve(list, len(src))
	for _, b := range src {
		*list = append(*list, blocks.Clone(b))
	}
}

// appendCopies appends a copy of each message in src.
func (pl *Plan) appendCopies(blocks *slab.Blocks, list *[]mem.Pointer, src []mem.Pointer) {
	reserve(list, len(src))
	for _, p := range src {
		if pl.generated != nil { // this is Plan.Clone, which would not inline
			p = pl.generated(pl, blocks, p)
		} else {
			p = pl.Interpret(blocks, p)
		}
		*list = append(*list, p)
	}
}

func mergeStringMap(m *map[string]string, src map[string]string) {
	if *m == nil && len(src) > 0 {
		*m = make(map[string]string, len(src)) // maps.Clone would keep the room of deleted keys
	}
	maps.Copy(*m, src)
}

// entryCopier puts a copy of each entry of one map into another.
type entryCopier struct {
	layout.Entry
	field  *Step
	target mem.Pointer // the address of the map
	blocks *slab.Blocks
}

var copiers = sync.Pool{New: func() any { return new(entryCopier) }}

// cells returns where the current entry has its key and its value.
func (c *entryCopier) cells() (key, value mem.Pointer) {
	entry := mem.Pointer(&c.Entry)
	return mem.Add(entry, c.field.members[0].offset), mem.Add(entry, c.field.members[1].offset)
}

// Visit copies the current entry. It replaces a message with the same key, and does not merge into it.
func (c *entryCopier) Visit() {
	switch value := &c.field.members[1]; value.op {
	case opMessage:
		c.Value.Message = value.child.Clone(c.blocks, c.Value.Message)
	case opBytes:
		c.Value.Bytes = c.blocks.Clone(c.Value.Bytes)
	}
	key, value := c.cells()
	c.field.maps.Put(c.target, key, value)
}

// mergeMap merges the map f at from into that at to.
func (f *Step) mergeMap(blocks *slab.Blocks, to, from mem.Pointer) {
	n := f.maps.Len(from)
	if n == 0 {
		return
	}
	if *(*mem.Pointer)(to) == nil {
		f.maps.Make(to, n)
	}
	c := copiers.Get().(*entryCopier)
	c.field, c.target, c.blocks = f, to, blocks
	key, value := c.cells()
	f.maps.Each(from, key, value, c)
	*c = entryCopier{}
	copiers.Put(c)
}
