package equal

import (
	"maps"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
)

var emptyList mem.Slice

// listAt returns the list that the pointer at p leads to, or an empty one.
func listAt(p mem.Pointer) *mem.Slice {
	if list := *(**mem.Slice)(p); list != nil {
		return list
	}
	return &emptyList
}

// sameList compares two lists of f.
func (f *step) sameList(a, b *mem.Slice) bool {
	if a.Len != b.Len {
		return false
	}
	if f.value == opMessage {
		others := mem.Elements[mem.Pointer](b.Data, a.Len)
		for k, p := range mem.Elements[mem.Pointer](a.Data, a.Len) {
			if !f.child.equal(p, others[k]) {
				return false
			}
		}
		return true
	}
	size := a.Len * f.size
	if f.value <= opFloat64 {
		if same := mem.String(a.Data, 0, size) == mem.String(b.Data, 0, size); same || f.value < opFloat32 {
			return same
		}
	}
	for at := 0; at < size; at += f.size {
		if !f.sameValue(mem.Add(a.Data, at), mem.Add(b.Data, at)) {
			return false
		}
	}
	return true
}

// entryPair holds the entries that two maps have for one key.
type entryPair struct {
	x, y  layout.Entry
	value *step
}

var pairs = sync.Pool{New: func() any { return new(entryPair) }}

func (p *entryPair) values() (x, y mem.Pointer) {
	return mem.Add(mem.Pointer(&p.x), p.value.offset), mem.Add(mem.Pointer(&p.y), p.value.offset)
}

// Matches compares the two values.
func (p *entryPair) Matches() bool { return p.value.sameValue(p.values()) }

// sameMap compares the maps of f at a and b.
func (f *step) sameMap(a, b mem.Pointer) bool {
	if f.op == opStringMap {
		return maps.Equal(*(*map[string]string)(a), *(*map[string]string)(b))
	}
	if f.maps.Len(a) != f.maps.Len(b) {
		return false
	}
	p := pairs.Get().(*entryPair)
	p.value = &f.members[1]
	x, y := p.values()
	same := f.maps.Match(a, b, mem.Add(mem.Pointer(&p.x), f.members[0].offset), x, y, p)
	*p = entryPair{}
	pairs.Put(p)
	return same
}
