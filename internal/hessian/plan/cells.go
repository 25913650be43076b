package plan

import (
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// Cells recycles room for single values, such as the key or value of a map, whose
// own place cannot be addressed.
type Cells struct{ free []cell }

type cell struct {
	plan    *Plan
	address mem.Pointer
}

// Take returns room for a zero value of pl.
func (c *Cells) Take(pl *Plan) mem.Pointer {
	last := len(c.free) - 1
	for k := last; k >= 0; k-- {
		if free := c.free[k]; free.plan == pl {
			c.free[k], c.free[last] = c.free[last], cell{}
			c.free = c.free[:last]
			return free.address
		}
	}
	return reflect.New(pl.Type).UnsafePointer()
}

// Next returns room for a zero value to follow the one at p. A user's method may
// keep an address within that, so then it is new room.
func (c *Cells) Next(pl *Plan, p mem.Pointer) mem.Pointer {
	if pl.Pinned {
		return c.Take(pl)
	}
	pl.Zero(p)
	return p
}

// Free takes back room that holds a zero value.
func (c *Cells) Free(pl *Plan, p mem.Pointer) {
	const maxFree = 32
	if len(c.free) == maxFree {
		clear(c.free)
		c.free = c.free[:0]
	}
	c.free = append(c.free, cell{pl, p})
}
