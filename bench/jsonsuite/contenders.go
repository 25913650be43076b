package jsonsuite

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/bytedance/sonic"
	sonicencoder "github.com/bytedance/sonic/encoder"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/mailru/easyjson"
	segmentio "github.com/segmentio/encoding/json"

	_ "github.com/taut/taut/bench/generated" // says what to run if generated code is missing
	"github.com/taut/taut/bench/jsonsuite/twins/easy"
	"github.com/taut/taut/bench/jsonsuite/twins/tautgen"
	"github.com/taut/taut/bench/suite"
	taut "github.com/taut/taut/json"
)

// A contender is a library, set up to give the results of encoding/json.
type contender struct {
	name          string
	unmarshal     func([]byte, any) error
	marshal       func(any) ([]byte, error)
	marshalIndent func(v any, prefix, indent string) ([]byte, error)
	decode        func(io.Reader, any) error // with a new Decoder
	encode        func(io.Writer, any) error // with a new Encoder
	valid         func([]byte) bool

	// twins, if set, makes the targets of a contender that has generated code, by case.
	// It takes part only in the typed rows.
	twins map[string]func() any
	// unordered lets its output differ in the order of keys and the spelling of numbers.
	unordered bool

	// These are nil in a library that lacks them.
	newArena func() func([]byte, any) error // an unmarshal that takes back the memory of its last result
	append   func([]byte, any) ([]byte, error)
	tokens   func(io.Reader) func() (json.Token, error)
	compact  func(*bytes.Buffer, []byte) error
	indent   func(dst *bytes.Buffer, src []byte, prefix, indent string) error
}

func contenders() []contender {
	all := []contender{subject, generated(), goccyPeer, sonicPeer, segmentioPeer, jsoniterPeer, easyjsonPeer}
	return append(append(all, experimentPeers...), reference)
}

var subject = contender{
	name:          suite.Subject,
	unmarshal:     taut.Unmarshal,
	marshal:       taut.Marshal,
	marshalIndent: taut.MarshalIndent,
	decode:        func(r io.Reader, v any) error { return taut.NewDecoder(r).Decode(v) },
	encode:        func(w io.Writer, v any) error { return taut.NewEncoder(w).Encode(v) },
	valid:         taut.Valid,
	append:        taut.Append,
	tokens:        func(r io.Reader) func() (json.Token, error) { return taut.NewDecoder(r).Token },
	compact:       taut.Compact,
	indent:        taut.Indent,
	newArena: func() func([]byte, any) error {
		var arena taut.Arena
		return func(data []byte, v any) error {
			arena.Reset()
			return arena.Unmarshal(data, v)
		}
	},
}

const generatedName = "taut-gen"

func generated() contender {
	c := subject
	c.name, c.twins = generatedName, tautgen.NewTarget
	return c
}

var reference = contender{
	name:          "encoding/json",
	unmarshal:     json.Unmarshal,
	marshal:       json.Marshal,
	marshalIndent: json.MarshalIndent,
	decode:        func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	encode:        func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
	valid:         json.Valid,
	tokens:        func(r io.Reader) func() (json.Token, error) { return json.NewDecoder(r).Token },
	compact:       json.Compact,
	indent:        json.Indent,
}

var goccyPeer = contender{
	name:          "goccy",
	unmarshal:     goccy.Unmarshal,
	marshal:       goccy.Marshal,
	marshalIndent: goccy.MarshalIndent,
	decode:        func(r io.Reader, v any) error { return goccy.NewDecoder(r).Decode(v) },
	encode:        func(w io.Writer, v any) error { return goccy.NewEncoder(w).Encode(v) },
	valid:         goccy.Valid,
	tokens:        func(r io.Reader) func() (json.Token, error) { return goccy.NewDecoder(r).Token },
	compact:       goccy.Compact,
	indent:        goccy.Indent,
}

var sonicPeer = contender{
	name:          "sonic",
	unmarshal:     sonic.ConfigStd.Unmarshal,
	marshal:       sonic.ConfigStd.Marshal,
	marshalIndent: sonic.ConfigStd.MarshalIndent,
	decode:        func(r io.Reader, v any) error { return sonic.ConfigStd.NewDecoder(r).Decode(v) },
	encode:        func(w io.Writer, v any) error { return sonic.ConfigStd.NewEncoder(w).Encode(v) },
	valid:         sonic.ConfigStd.Valid,
	append: func(dst []byte, v any) ([]byte, error) {
		err := sonicencoder.EncodeInto(&dst, v, sonicencoder.CompatibleWithStd|sonicencoder.ValidateString)
		return dst, err
	},
}

var segmentioPeer = contender{
	name:          "segmentio",
	unmarshal:     segmentio.Unmarshal,
	marshal:       segmentio.Marshal,
	marshalIndent: segmentio.MarshalIndent,
	decode:        func(r io.Reader, v any) error { return segmentio.NewDecoder(r).Decode(v) },
	encode:        func(w io.Writer, v any) error { return segmentio.NewEncoder(w).Encode(v) },
	valid:         segmentio.Valid,
	append: func(dst []byte, v any) ([]byte, error) {
		return segmentio.Append(dst, v, segmentio.EscapeHTML|segmentio.SortMapKeys)
	},
	compact: segmentio.Compact,
	indent:  segmentio.Indent,
}

// easyjson cannot sort the keys of a map, so it is spared that work.
var easyjsonPeer = contender{
	name:      "easyjson",
	twins:     easy.NewTarget,
	unordered: true,
	unmarshal: func(data []byte, v any) error { return easyjson.Unmarshal(data, v.(easyjson.Unmarshaler)) },
	marshal:   func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
	decode:    func(r io.Reader, v any) error { return easyjson.UnmarshalFromReader(r, v.(easyjson.Unmarshaler)) },
	encode: func(w io.Writer, v any) error {
		_, err := easyjson.MarshalToWriter(v.(easyjson.Marshaler), w)
		return err
	},
}

var jsoniterStd = jsoniter.ConfigCompatibleWithStandardLibrary

var jsoniterPeer = contender{
	name:          "jsoniter",
	unmarshal:     jsoniterStd.Unmarshal,
	marshal:       jsoniterStd.Marshal,
	marshalIndent: jsoniterStd.MarshalIndent,
	decode:        func(r io.Reader, v any) error { return jsoniterStd.NewDecoder(r).Decode(v) },
	encode:        func(w io.Writer, v any) error { return jsoniterStd.NewEncoder(w).Encode(v) },
	valid:         jsoniterStd.Valid,
}
