package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/simd"
)

// Marshal returns the JSON for v in memory of its own, with no spare capacity.
func Marshal(v any) ([]byte, error) {
	// Methods often marshal one string or number, which is less work than taking an Encoder.
	switch v.(type) {
	case string, float64, int, int64, bool:
		if out := marshalScalar(v); out != nil {
			return out, nil
		}
	}
	e := Get()
	out, err := e.Marshal(v)
	e.Release()
	return out, err
}

// marshalScalar returns nil for a long string, one that is not ASCII, and a number that JSON cannot hold.
func marshalScalar(v any) []byte {
	const maxText = 40
	var room [len(`""`) + maxText*simd.MaxEscape + simd.EscapePadding]byte
	at, n := mem.Pointer(&room), 0
	switch v := v.(type) {
	case string:
		if len(v) > maxText {
			return nil
		}
		read, written := simd.Escape(mem.Add(at, 1), mem.StringData(v), len(v), htmlStyle.ascii)
		if read < len(v) {
			return nil
		}
		room[0], room[1+written], n = '"', '"', written+len(`""`)
	case float64:
		n = number.PutFloat64(at, 0, v)
	case int:
		n = number.PutInt(at, 0, int64(v))
	case int64:
		n = number.PutInt(at, 0, v)
	case bool:
		if n = copy(room[:], "false"); v {
			n = copy(room[:], "true")
		}
	}
	if n < 0 {
		return nil
	}
	own := make([]byte, n)
	copy(own, room[:n])
	return own
}
