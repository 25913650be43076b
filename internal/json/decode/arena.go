package decode

import "github.com/taut/taut/internal/slab"

// Arena decodes into memory that it reuses after a reset. The zero Arena is ready.
type Arena struct{ slab.Arena[Decoder] }

// Unmarshal is like the function [Unmarshal].
func (a *Arena) Unmarshal(data []byte, v any) error {
	d := a.Take(newDecoder)
	err := d.unmarshal(data, v)
	d.Text.Release()
	a.Put(d, &d.slabs)
	return err
}
