package tautgateway

import (
	"bytes"
	"io"
	"reflect"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

// Unmarshal decodes the first value in data into a message, or into a pointer to a field.
func (j *JSONPb) Unmarshal(data []byte, v any) error {
	return j.NewDecoder(bytes.NewReader(data)).Decode(v)
}

// NewDecoder returns a decoder of the values in r. It waits for no input past the end
// of an object, and returns io.EOF only where no value has begun.
func (j *JSONPb) NewDecoder(r io.Reader) runtime.Decoder { return decoder{json.NewDecoder(r), j} }

// decoder has the method Token, by which generated handlers find data after a body.
type decoder struct {
	*json.Decoder
	marshaler *JSONPb
}

// Decode reads the next value into v.
func (d decoder) Decode(v any) error {
	var text json.RawMessage
	if err := d.Decoder.Decode(&text); err != nil {
		// Even an empty body leaves some targets allocated.
		return d.marshaler.stock().NewDecoder(failedReader{err}).Decode(v)
	}
	options := protojson.UnmarshalOptions(d.marshaler.UnmarshalOptions)
	if m, ok := v.(proto.Message); ok {
		return options.Unmarshal(text, m)
	}
	if target := reflect.ValueOf(v); target.Kind() == reflect.Pointer && !target.IsNil() {
		switch field := target.Elem(); {
		case isMessage(field.Type()):
			return unmarshalField(options, text, field)
		case field.Kind() == reflect.Slice && isMessage(field.Type().Elem()) && text[0] == '[':
			return unmarshalList(options, text, field)
		}
	}
	return d.marshaler.stock().Unmarshal(text, v)
}

func unmarshalField(options protojson.UnmarshalOptions, text []byte, field reflect.Value) error {
	if field.IsNil() {
		field.Set(reflect.New(field.Type().Elem()))
	}
	return options.Unmarshal(text, field.Interface().(proto.Message))
}

func unmarshalList(options protojson.UnmarshalOptions, text []byte, field reflect.Value) error {
	var elements []json.RawMessage
	if err := json.Unmarshal(text, &elements); err != nil {
		return err
	}
	list := reflect.MakeSlice(field.Type(), len(elements), len(elements))
	for i, element := range elements {
		if err := unmarshalField(options, element, list.Index(i)); err != nil {
			return err
		}
	}
	field.Set(list)
	return nil
}

type failedReader struct{ err error }

// Read returns the error.
func (r failedReader) Read([]byte) (int, error) { return 0, r.err }
