package decode

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/slab"
)

// Arena decodes into memory that it reuses after a reset. The zero Arena is ready.
type Arena struct{ slab.Arena[decoder] }

// Unmarshal is like the function [Unmarshal].
func (a *Arena) Unmarshal(b []byte, m proto.Message, options *protojson.UnmarshalOptions) error {
	d := a.Take(newDecoder)
	err := d.unmarshal(b, m, options)
	a.Put(d, &d.slabs)
	return err
}
