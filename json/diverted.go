package json

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/switchover"
)

// These serve the calls that TAUT_MODE gives to encoding/json.

func divertMarshal(name string, v any) ([]byte, error) {
	return compare.Encode(name, v,
		func() ([]byte, error) {
			e := encode.Get()
			out, err := e.Encode(v, true)
			out = clone(out)
			e.Release()
			return out, err
		},
		func() ([]byte, error) { return json.Marshal(v) })
}

func divertMarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return compare.Encode("json.MarshalIndent", v,
		func() ([]byte, error) { return marshalIndent(v, prefix, indent) },
		func() ([]byte, error) { return json.MarshalIndent(v, prefix, indent) })
}

// divertUnmarshal takes taut's way of decoding as trial.
func divertUnmarshal(name string, data []byte, v any, trial func([]byte, any) error) error {
	return compare.Decode(name, v,
		func(target any) error { return trial(data, target) },
		func(target any) error { return json.Unmarshal(data, target) })
}

func (enc *Encoder) divert(v any) error {
	trial := *enc // capturing enc would move every Encoder to the heap
	out, err := compare.Encode("json.Encoder.Encode", v, func() ([]byte, error) {
		var out bytes.Buffer
		trial.w = &out
		err := trial.encode(v)
		return out.Bytes(), err
	}, func() ([]byte, error) {
		var out bytes.Buffer
		reference := json.NewEncoder(&out)
		reference.SetEscapeHTML(!trial.keepHTML)
		reference.SetIndent(trial.prefix, trial.indent)
		err := reference.Encode(v)
		return out.Bytes(), err
	})
	if err != nil {
		return err
	}
	return enc.write(out)
}

func divertDecoder(r io.Reader) *compare.Decoder {
	if switchover.Diverts() {
		return compare.NewDecoder(r)
	}
	return nil
}
