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
func (f *Step) sameList(a, b *mem.Slice) bool {
	if a.Len != b.Len {
		return false
	}
	if f.value == valueMessage && !f.child.foreign {
		child := f.child
		if child.generated == nil {
			return child.interpret(a.Data, b.Data, a.Len)
		}
		for at := 0; at < a.Len*mem.WordSize; at += mem.WordSize {
			if !child.generated(child, *mem.At[mem.Pointer](a.Data, at), *mem.At[mem.Pointer](b.Data, at)) {
				return false
			}
		}
		return true
	}
	size := a.Len * f.size
	if f.value <= valueFloat64 {
		if same := mem.String(a.Data, 0, size) == mem.String(b.Data, 0, size); same || f.value < valueFloat32 {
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

// entryPair holds the values that two maps have for one key.
type entryPair struct {
	key, x, y layout.Cell
	value     *Step
}

var pairs = sync.Pool{New: func() any { return new(entryPair) }}

// Matches compares the two values.
func (p *entryPair) Matches() bool {
	if child := p.value.child; p.value.class == classMessage {
		if child.generated != nil {
			return child.generated(child, p.x.Message, p.y.Message)
		}
		return child.Interpret(p.x.Message, p.y.Message)
	}
	return p.value.sameValue(p.value.in(&p.x), p.value.in(&p.y))
}

// in returns where a cell holds f, the key or the value of a map.
func (f *Step) in(cell *layout.Cell) mem.Pointer { return mem.Add(mem.Pointer(cell), f.offset) }

// sameMap compares the maps of f at a and b.
func (f *Step) sameMap(a, b mem.Pointer) bool {
	if f.class == classStringMap {
		return maps.Equal(*(*map[string]string)(a), *(*map[string]string)(b))
	}
	p := pairs.Get().(*entryPair)
	p.value = &f.members[1]
	same := f.maps.Match(a, b, f.members[0].in(&p.key), p.value.in(&p.x), p.value.in(&p.y), p)
	*p = entryPair{}
	pairs.Put(p)
	return same
}
