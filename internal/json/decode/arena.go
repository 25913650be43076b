package decode

import "github.com/taut/taut/internal/kernel/slab"

// Arena decodes into memory that it reuses after a reset. The zero Arena is ready.
type Arena struct{ slab.Arena[Decoder] }

// Unmarshal is like the function [Unmarshal].
func (a *Arena) Unmarshal(data []byte, v any) error { return a.UnmarshalWith(data, v, Options{}) }

// UnmarshalWith is like the function [UnmarshalWith].
func (a *Arena) UnmarshalWith(data []byte, v any, options Options) error {
	d := a.Take(newDecoder)
	d.Options = options
	err := d.unmarshal(data, lenient.targetOf(v), v)
	d.reset()
	a.Put(d, &d.slabs)
	return err
}
