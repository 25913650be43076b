// Package tautgateway is a JSON marshaler for grpc-gateway v2, with the results of its own.
//
//	mux := runtime.NewServeMux(tautgateway.Option())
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

// Option replaces a mux's default marshaler. Like that, it writes unpopulated fields,
// discards unknown ones, and passes the data of a google.api.HttpBody as it is.
func Option() runtime.ServeMuxOption {
	m := new(JSONPb)
	m.EmitUnpopulated, m.DiscardUnknown = true, true
	return runtime.WithMarshalerOption(runtime.MIMEWildcard, &runtime.HTTPBodyMarshaler{Marshaler: m})
}

// JSONPb replaces [runtime.JSONPb], and has its fields.
type JSONPb runtime.JSONPb

// stock serves the fields that hold no message, and maps.
func (j *JSONPb) stock() *runtime.JSONPb { return (*runtime.JSONPb)(j) }

// ContentType returns "application/json".
func (j *JSONPb) ContentType(v any) string { return j.stock().ContentType(v) }

// Delimiter returns the newline that follows each message of a stream.
func (j *JSONPb) Delimiter() []byte { return j.stock().Delimiter() }

// Marshal encodes a message, the value of a field, or a reply of a stream.
func (j *JSONPb) Marshal(v any) ([]byte, error) {
	switch v := v.(type) {
	case proto.Message:
		out, err := protojson.MarshalOptions(j.MarshalOptions).Marshal(v)
		if err != nil {
			return nil, err
		}
		return out, nil
	case map[string]any:
		if result := v["result"]; len(v) == 1 && holdsMessages(result) {
			return j.indented(j.marshalResult(result))
		}
	}
	if holdsMessages(v) {
		return j.indented(j.marshalList(reflect.ValueOf(v)))
	}
	return j.stock().Marshal(v)
}

// holdsMessages reports whether v is a message, or a list of at least one. All else is
// left to the stock marshaler, whose rules for it differ from one release to the next.
func holdsMessages(v any) bool {
	if _, ok := v.(proto.Message); ok {
		return true
	}
	list := reflect.ValueOf(v)
	return list.Kind() == reflect.Slice && list.Len() > 0 && isMessage(list.Type().Elem())
}

// isMessage reports whether t is a pointer to a message.
func isMessage(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t.Implements(reflect.TypeFor[proto.Message]())
}

// marshalResult compacts and escapes a reply of a stream, as encoding/json does for the stock marshaler.
func (j *JSONPb) marshalResult(result any) ([]byte, error) {
	const start = `{"result":`
	oneLine := *j
	oneLine.Multiline, oneLine.Indent = false, ""
	text, err := oneLine.Marshal(result)
	if err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(append(make([]byte, 0, len(start)+len(text)+len("}")), start...))
	json.HTMLEscape(out, text)
	return append(out.Bytes(), '}'), nil
}

func (j *JSONPb) marshalList(list reflect.Value) (out []byte, err error) {
	for _, element := range list.Seq2() {
		if out, err = protojson.MarshalOptions(j.MarshalOptions).MarshalAppend(append(out, ','), element.Interface().(proto.Message)); err != nil {
			return nil, err
		}
	}
	out[0] = '['
	return append(out, ']'), nil
}

func (j *JSONPb) indented(text []byte, err error) ([]byte, error) {
	if err != nil || j.Indent == "" {
		return text, err
	}
	var out bytes.Buffer
	err = json.Indent(&out, text, "", j.Indent)
	return out.Bytes(), err
}

// NewEncoder returns an encoder that writes each value and a newline to w.
func (j *JSONPb) NewEncoder(w io.Writer) runtime.Encoder {
	return runtime.EncoderFunc(func(v any) error {
		out, err := j.Marshal(v)
		if err == nil {
			_, err = w.Write(append(out, j.Delimiter()...))
		}
		return err
	})
}
