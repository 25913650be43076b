package hessiansuite

import (
	"bytes"
	"encoding/json"
	"io"

	dubbo "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/hessian"
)

const (
	dubboName = "dubbo-go"
	jsonName  = "encoding/json"
)

// A library is one contender's calls. Those that start with "new" return a
// function that may keep memory between calls.
type library struct {
	name string
	format
	marshal      func(v any) ([]byte, error)
	newAppend    func() func(v any) ([]byte, error)
	encodeStream func(w io.Writer, v any) error
	newUnmarshal func() decodeFunc
	decodeStream decodeFunc
}

// A decodeFunc returns the value of data. It calls newTarget only if its
// library decodes into a target.
type decodeFunc func(data []byte, newTarget func() any) (any, error)

var libraries = []library{tautLibrary, dubboLibrary, jsonLibrary}

var tautLibrary = library{
	name:    suite.Subject,
	format:  hessianFormat,
	marshal: hessian.Marshal,
	newAppend: func() func(any) ([]byte, error) {
		var buf []byte
		return func(v any) (_ []byte, err error) {
			buf, err = hessian.Append(buf[:0], v)
			return buf, err
		}
	},
	encodeStream: func(w io.Writer, v any) error { return hessian.NewEncoder(w).Encode(v) },
	newUnmarshal: func() decodeFunc { return intoTarget(hessian.Unmarshal) },
	decodeStream: intoTarget(func(data []byte, v any) error {
		return hessian.NewDecoder(bytes.NewReader(data)).Decode(v)
	}),
}

var dubboLibrary = library{
	name:    dubboName,
	format:  hessianFormat,
	marshal: dubboMarshal,
	newAppend: func() func(any) ([]byte, error) {
		e := dubbo.NewEncoder()
		return func(v any) ([]byte, error) {
			e.ReuseBufferClean()
			err := e.Encode(v)
			return e.Buffer(), err
		}
	},
	encodeStream: func(w io.Writer, v any) error {
		data, err := dubboMarshal(v)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	},
	newUnmarshal: func() decodeFunc {
		d := dubbo.NewDecoder(nil)
		return func(data []byte, _ func() any) (any, error) { return d.Reset(data).Decode() }
	},
	decodeStream: func(data []byte, _ func() any) (any, error) { return dubbo.NewDecoder(data).Decode() },
}

func dubboMarshal(v any) ([]byte, error) {
	e := dubbo.NewEncoder()
	err := e.Encode(v)
	return e.Buffer(), err
}

var jsonLibrary = library{
	name:    jsonName,
	format:  jsonFormat,
	marshal: json.Marshal,
	newAppend: func() func(any) ([]byte, error) {
		var buf bytes.Buffer
		e := json.NewEncoder(&buf)
		return func(v any) ([]byte, error) {
			buf.Reset()
			err := e.Encode(v)
			return buf.Bytes(), err
		}
	},
	encodeStream: func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
	newUnmarshal: func() decodeFunc { return intoTarget(json.Unmarshal) },
	decodeStream: intoTarget(func(data []byte, v any) error {
		return json.NewDecoder(bytes.NewReader(data)).Decode(v)
	}),
}

func intoTarget(unmarshal func([]byte, any) error) decodeFunc {
	return func(data []byte, newTarget func() any) (any, error) {
		target := newTarget()
		return target, unmarshal(data, target)
	}
}
