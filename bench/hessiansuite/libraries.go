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
	generatedName = "taut-gen"
	dubboName     = "dubbo-go"
	jsonName      = "encoding/json"
)

// A library is one contender's calls.
type library struct {
	name string
	// generated says whether taut uses the code that taut gen wrote for the corpus.
	generated bool
	format
	marshal      func(v any) ([]byte, error)
	newAppend    func() func(v any) ([]byte, error) // its result keeps a buffer between calls
	encodeStream func(w io.Writer, v any) error
	unmarshal    decodeFunc
	decodeStream decodeFunc
	newArena     func() decodeFunc // its result takes back the memory of its last value; nil if there is none
}

// A decodeFunc returns the value of data. It calls newTarget only if its
// library decodes into a target.
type decodeFunc func(data []byte, newTarget func() any) (any, error)

var libraries = []library{tautLibrary, withGenerated(tautLibrary), dubboLibrary, jsonLibrary}

func withGenerated(lib library) library {
	lib.name, lib.generated = generatedName, true
	return lib
}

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
	unmarshal:    intoTarget(hessian.Unmarshal),
	decodeStream: intoTarget(func(data []byte, v any) error {
		return hessian.NewDecoder(bytes.NewReader(data)).Decode(v)
	}),
	newArena: func() decodeFunc {
		var arena hessian.Arena
		return intoTarget(func(data []byte, v any) error {
			arena.Reset()
			return arena.Unmarshal(data, v)
		})
	},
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
	unmarshal:    dubboUnmarshal,
	decodeStream: dubboUnmarshal,
}

func dubboMarshal(v any) ([]byte, error) {
	e := dubbo.NewEncoder()
	err := e.Encode(v)
	return e.Buffer(), err
}

// dubboUnmarshal does not reuse its Decoder: Reset keeps the lists of earlier
// messages and Decode visits them all, so each call would be slower than the last.
func dubboUnmarshal(data []byte, _ func() any) (any, error) {
	return dubbo.NewDecoder(data).Decode()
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
	unmarshal:    intoTarget(json.Unmarshal),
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
