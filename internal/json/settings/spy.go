//go:build goexperiment.jsonv2

package settings

import "github.com/taut/taut/internal/json/v2names"

// A Spy notes the options under which it is encoded or decoded, private ones included.
type Spy struct{ Options v2names.Options }

// MarshalJSONTo writes null.
func (s *Spy) MarshalJSONTo(enc *v2names.Encoder) error {
	s.Options = v2names.JoinOptions(enc.Options())
	return enc.WriteToken(v2names.Null)
}

// UnmarshalJSONFrom takes any value.
func (s *Spy) UnmarshalJSONFrom(dec *v2names.Decoder) error {
	s.Options = v2names.JoinOptions(dec.Options())
	return dec.SkipValue()
}
