// Package convert turns JSON, Hessian and Protobuf into one another. All of it goes by way of JSON.
package convert

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/cmd/taut/internal/convert/protoform"
	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// Format is a serialization, by the name that users give it.
type Format string

// The formats.
const (
	JSON    Format = "json"
	Hessian Format = "hessian"
	Proto   Format = "proto"
)

// Spelling is how the bytes of Hessian and Protobuf are read and written.
type Spelling int

// The spellings.
const (
	Binary Spelling = iota
	Hex
	Base64
)

// Conversion is one way to convert.
type Conversion struct {
	From, To Format
	Spelling Spelling
	Schema   *protoform.Schema // is needed if either format is Proto
}

// WritesBinary reports whether the output is no text.
func (c Conversion) WritesBinary() bool { return c.To != JSON && c.Spelling == Binary }

// Run returns the converted input.
func (c Conversion) Run(input []byte) ([]byte, error) {
	data, err := c.read(input)
	if err != nil {
		return nil, err
	}
	if c.From == Proto && isGRPCFrame(data) {
		return nil, errors.New("proto: found the header of a gRPC frame at byte 0; the message starts at byte 5")
	}
	if data, err = c.convert(data); err != nil {
		return nil, c.explain(err, input)
	}
	switch {
	case c.To == JSON || c.Spelling == Binary:
		return data, nil
	case c.Spelling == Hex:
		return append(hex.AppendEncode(nil, data), '\n'), nil
	}
	return append(base64.StdEncoding.AppendEncode(nil, data), '\n'), nil
}

// isGRPCFrame reports whether data is a zero, which starts no message, and the length of the rest.
func isGRPCFrame(data []byte) bool {
	return len(data) >= 5 && data[0] == 0 && int64(binary.BigEndian.Uint32(data[1:])) == int64(len(data)-5)
}

// explain words an error in terms of the input that the user gave.
func (c Conversion) explain(err error, input []byte) error {
	if c.From == JSON {
		return err
	}
	if inJSON, ok := errors.AsType[*jsondoc.Error](err); ok {
		return inJSON.ByPath()
	}
	if pasted, notPasted := parseBase64(input); c.Spelling == Binary && notPasted == nil && len(pasted) > 0 {
		return fmt.Errorf("%w (the input is text; does it need --hex or --base64?)", err)
	}
	return err
}

// read returns JSON as UTF-8, and the other formats as bytes.
func (c Conversion) read(input []byte) ([]byte, error) {
	if c.From != JSON && c.Spelling == Binary {
		return input, nil
	}
	text, err := textfile.Decode(input)
	switch {
	case err != nil || c.From == JSON:
		return text, err
	case c.Spelling == Hex:
		return parseHex(text)
	}
	return parseBase64(text)
}

func (c Conversion) convert(data []byte) (text []byte, err error) {
	switch {
	case c.From == JSON:
		text = data
	case c.From == Hessian:
		text, err = hessianform.ToJSON(data)
	case c.To == Hessian:
		text, err = c.Schema.ToHessianForm(data)
	default:
		text, err = c.Schema.ToJSON(data)
	}
	switch {
	case err != nil:
		return nil, err
	case c.From == JSON && c.To == JSON:
		return indent(text)
	case c.From == c.To:
		return data, nil
	case c.To == JSON:
		return text, nil
	case c.To == Hessian:
		return hessianform.FromJSON(text)
	case c.From == Hessian:
		return c.Schema.FromHessianForm(text)
	}
	return c.Schema.FromJSON(text)
}

func indent(text []byte) ([]byte, error) {
	values, err := jsondoc.Parse(text)
	var w jsondoc.Writer
	for _, v := range values {
		w.Copy(v, nil)
	}
	return w.Bytes(), err
}
