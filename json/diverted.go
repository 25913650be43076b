package json

import (
	"bytes"
	"io"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/switchover"
)

// These serve the calls that TAUT_MODE gives to encoding/json.

func divertMarshal(name string, v any) ([]byte, error) {
	return divertEncoding(name, v, true, compare.Layout{}, func() ([]byte, error) { return reference.Marshal(v) })
}

func divertMarshalIndent(v any, prefix, indent string) ([]byte, error) {
	layout := compare.Layout{Indented: true, Prefix: prefix, Indent: indent}
	return divertEncoding("json.MarshalIndent", v, true, layout,
		func() ([]byte, error) { return reference.MarshalIndent(v, prefix, indent) })
}

func (enc *Encoder) divert(v any) error {
	escapeHTML := !enc.keepHTML // capturing enc would move every Encoder to the heap
	layout := compare.Layout{Indented: enc.prefix != "" || enc.indent != "", Prefix: enc.prefix, Indent: enc.indent}
	out, err := divertEncoding("json.Encoder.Encode", v, escapeHTML, layout, func() ([]byte, error) {
		var out bytes.Buffer
		encoder := reference.NewEncoder(&out)
		encoder.SetEscapeHTML(escapeHTML)
		encoder.SetIndent(layout.Prefix, layout.Indent)
		err := encoder.Encode(v)
		return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
	})
	if err != nil {
		return err
	}
	return enc.write(append(out, '\n'))
}

func divertEncoding(name string, v any, escapeHTML bool, layout compare.Layout, reference compare.Output) ([]byte, error) {
	return compare.Encode(name, v, layout, func() ([]byte, error) {
		e := encode.Get()
		e.SkipMethods = true
		out, err := e.Encode(v, escapeHTML)
		if err == nil && layout.Indented {
			out, err = e.Indent(out, layout.Prefix, layout.Indent)
		}
		out = clone(out)
		e.Release()
		return out, err
	}, reference)
}

// divertUnmarshal takes taut's way of decoding as trial.
func divertUnmarshal(name string, data []byte, v any, trial func([]byte, any, decode.Options) error) error {
	return compare.Unmarshal(name, data, v,
		func(data []byte, target any) error { return trial(data, target, decode.Options{SkipMethods: true}) },
		reference.Unmarshal)
}

func divertDecoder(r io.Reader) *compare.Decoder {
	if switchover.Diverts() {
		return compare.NewDecoder(r)
	}
	return nil
}
