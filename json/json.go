package json

import (
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/switchover"
)

// Marshal returns the JSON for v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) {
	if switchover.Diverts() {
		return divertMarshal("json.Marshal", v)
	}
	return encode.Marshal(v)
}

// Append appends the JSON for v to dst, and allocates only if dst is too small.
// On an error it returns dst as it was.
func Append(dst []byte, v any) ([]byte, error) {
	if switchover.Diverts() {
		out, err := divertMarshal("json.Append", v)
		return append(dst, out...), err
	}
	e := encode.Get()
	out, err := e.Encode(v, true)
	dst = append(dst, out...)
	e.Release()
	return dst, err
}

// MarshalIndent is like [Marshal], and formats the result as [Indent] does.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	if switchover.Diverts() {
		return divertMarshalIndent(v, prefix, indent)
	}
	return marshalIndent(v, prefix, indent)
}

func marshalIndent(v any, prefix, indent string) ([]byte, error) {
	e := encode.Get()
	out, err := e.Encode(v, true)
	if err == nil {
		out, err = e.Indent(out, prefix, indent)
	}
	if err == nil {
		out = clone(out)
	}
	e.Release()
	return out, err
}

// Unmarshal decodes data into the value that v points to, as
// [encoding/json.Unmarshal] does. After a syntax error the target is unchanged;
// after a value that does not fit, the rest is still decoded.
func Unmarshal(data []byte, v any) error {
	if switchover.Diverts() {
		return divertUnmarshal("json.Unmarshal", data, v, decode.UnmarshalWith)
	}
	return decode.Unmarshal(data, v)
}

// clone returns a copy of b with no spare capacity.
func clone(b []byte) []byte {
	own := make([]byte, len(b))
	copy(own, b)
	return own
}
