//go:build goexperiment.jsonv2 && !go1.27

package jsonsuite

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
)

const experimentNote = "json/v2 is encoding/json/v2 with `DefaultOptionsV1`. In this build encoding/json is itself built on it."

var (
	v1Rules  = json.DefaultOptionsV1() //nolint:govet // Go 1.26 has it under the experiment.
	v1Syntax = jsonv2.JoinOptions(
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))
)

var experimentPeers = []contender{{
	name:      "json/v2",
	unmarshal: func(data []byte, v any) error { return jsonv2.Unmarshal(data, v, v1Rules) },
	marshal:   func(v any) ([]byte, error) { return jsonv2.Marshal(v, v1Rules) },
	marshalIndent: func(v any, prefix, indent string) ([]byte, error) {
		return jsonv2.Marshal(v, v1Rules, jsontext.WithIndentPrefix(prefix), jsontext.WithIndent(indent))
	},
	decode: func(r io.Reader, v any) error { return jsonv2.UnmarshalRead(r, v, v1Rules) },
	encode: func(w io.Writer, v any) error {
		if err := jsonv2.MarshalWrite(w, v, v1Rules); err != nil {
			return err
		}
		_, err := io.WriteString(w, "\n")
		return err
	},
	valid:   func(data []byte) bool { return jsontext.Value(data).IsValid(v1Syntax) },
	compact: func(dst *bytes.Buffer, src []byte) error { return formatV2(dst, src, v1Syntax) },
	indent: func(dst *bytes.Buffer, src []byte, prefix, indent string) error {
		return formatV2(dst, src, v1Syntax, jsontext.WithIndentPrefix(prefix), jsontext.WithIndent(indent))
	},
}}

func formatV2(dst *bytes.Buffer, src []byte, opts ...jsontext.Options) error {
	out, err := jsontext.AppendFormat(dst.AvailableBuffer(), src, opts...)
	dst.Write(out)
	return err
}
