package decode

import (
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/slab"
)

// Arena decodes into memory that it reuses after a reset. The zero Arena is ready.
type Arena struct{ slab.Arena[slab.Group] }

// Unmarshal is like the function [Unmarshal].
func (a *Arena) Unmarshal(data []byte, v any) error { return a.unmarshal(data, v, false) }

// UnmarshalTree is like the function [UnmarshalTree].
func (a *Arena) UnmarshalTree(data []byte, v any) error { return a.unmarshal(data, v, true) }

func (a *Arena) unmarshal(data []byte, v any, wantTree bool) error {
	// Input is read more than once, and would change in between if it lay in the arena.
	input, g := bufpool.Get(len(data)), a.Take(newGroup)
	err := unmarshal(input.Bytes[:copy(input.Bytes, data)], v, wantTree, g)
	a.Put(g, g)
	input.Release()
	return err
}

func newGroup(isArena bool) *slab.Group {
	g := new(slab.Group)
	g.Init(isArena)
	return g
}
