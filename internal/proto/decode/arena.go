package decode

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/slab"
)

// Arena decodes into memory that it reuses after a reset. The zero Arena is ready.
type Arena struct{ slab.Arena[Decoder] }

// Unmarshal is like the function [Unmarshal].
func (a *Arena) Unmarshal(b []byte, m proto.Message, options *proto.UnmarshalOptions) error {
	d := a.Take(newDecoder)
	err := unmarshal(b, m, options, d, false)
	a.Put(d, &d.slabs)
	return err
}
