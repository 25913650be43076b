package decode

import (
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/kernel/slab"
)

// Arena decodes into memory that it reuses after a reset. The zero Arena is ready.
type Arena struct{ slab.Arena[Decoder] }

// Unmarshal is like the function [Unmarshal].
func (a *Arena) Unmarshal(data []byte, v any) error { return a.unmarshal(data, v, false) }

// UnmarshalTree is like the function [UnmarshalTree].
func (a *Arena) UnmarshalTree(data []byte, v any) error { return a.unmarshal(data, v, true) }

func (a *Arena) unmarshal(data []byte, v any, wantTree bool) error {
	set := plan.Current()
	pl, p, err := targetOf(set, v)
	if err != nil {
		return err
	}
	d := a.Take(newDecoder)
	// Input is read more than once, and would change in between if it lay in the arena.
	d.copied = append(d.copied[:0], data...)
	err = d.unmarshal(set, d.copied, pl, p, wantTree)
	a.Put(d, d.arena)
	return err
}
