// Package convert turns JSON, Hessian and Protobuf into one another, and Hessian into Go types. All of it goes by way of JSON.
package convert

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/taut/taut/cmd/taut/internal/convert/gotypes"
	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/cmd/taut/internal/convert/protoform"
)

// Format is a serialization, by the name that users give it.
type Format string

// The formats.
const (
	JSON    Format = "json"
	Hessian Format = "hessian"
	Proto   Format = "proto"
	Go      Format = "go" // the types for Hessian, which are only written
)

func (f Format) isBinary() bool { return f == Hessian || f == Proto }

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
	Package  string            // of the Go types
}

// WritesBinary reports whether the output is no text.
func (c Conversion) WritesBinary() bool { return c.To.isBinary() && c.Spelling == Binary }

// Run returns the converted input, and its trailers if it is a body of gRPC-Web.
func (c Conversion) Run(input []byte) (output []byte, trailers []string, err error) {
	in, err := c.read(input)
	if err == nil {
		output, err = c.convert(in)
	}
	if err != nil {
		return nil, nil, c.explain(err, input)
	}
	return c.spell(output), in.Trailers, nil
}

func (c Conversion) spell(data []byte) []byte {
	switch {
	case !c.To.isBinary() || c.Spelling == Binary:
		return data
	case c.Spelling == Hex:
		return append(hex.AppendEncode(nil, data), '\n')
	}
	return append(base64.StdEncoding.AppendEncode(nil, data), '\n')
}

// explain adds to an error that the input may have been given in the wrong spelling.
func (c Conversion) explain(err error, input []byte) error {
	if c.From != JSON && c.Spelling == Binary && spellsBytes(input) {
		return fmt.Errorf("%w (the input is text; does it need --hex or --base64?)", err)
	}
	return err
}

func (c Conversion) convert(in source) ([]byte, error) {
	if c.From == JSON {
		return c.fromJSON(in.data)
	}
	var output bytes.Buffer
	err := in.each(func(message []byte) error {
		converted, err := c.toJSON(message)
		if err == nil && c.From == Hessian && c.To == Proto {
			converted, err = c.Schema.FromHessianForm(converted)
		}
		output.Write(converted)
		return byPath(err)
	})
	switch {
	case err != nil:
		return nil, err
	case c.From == c.To:
		return in.data, nil
	case c.To == Go:
		return gotypes.Write(output.Bytes(), c.Package)
	case c.To == Proto && len(in.Messages) != 1:
		return nil, fmt.Errorf("the input has %d messages, but Protobuf holds one", len(in.Messages))
	case c.To == Hessian && output.Len() > 0: // in one go, since the values of a stream share their classes
		data, err := hessianform.FromJSON(output.Bytes())
		return data, byPath(err)
	}
	return output.Bytes(), nil
}

// byPath words an error in JSON that the user has never seen.
func byPath(err error) error {
	if inJSON, ok := errors.AsType[*jsondoc.Error](err); ok {
		return inJSON.ByPath()
	}
	return err
}

// toJSON returns the JSON of a Hessian stream or a Protobuf message, in the form that c.To needs.
func (c Conversion) toJSON(message []byte) ([]byte, error) {
	switch {
	case c.From == Proto && c.To == Hessian:
		return c.Schema.ToHessianForm(message)
	case c.From == Proto:
		return c.Schema.ToJSON(message)
	case c.To == Go:
		return hessianform.JoinedToJSON(message)
	case c.To == Proto:
		if err := hessianform.CheckCopies(message); err != nil {
			return nil, err
		}
	}
	return hessianform.ToJSON(message)
}

func (c Conversion) fromJSON(text []byte) ([]byte, error) {
	switch c.To {
	case Hessian:
		return hessianform.FromJSON(text)
	case Proto:
		return c.Schema.FromJSON(text)
	}
	return indent(text)
}

func indent(text []byte) ([]byte, error) {
	values, err := jsondoc.Parse(text)
	var w jsondoc.Writer
	for _, v := range values {
		w.Copy(v, nil)
	}
	return w.Bytes(), err
}
