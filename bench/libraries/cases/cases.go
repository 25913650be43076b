// Package cases is the work that is timed: public libraries on their own test
// data, which is read from the module cache.
package cases

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/davecgh/go-spew/spew"
	metrics "github.com/prometheus/client_model/go"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/libraries/pipe"
)

// Row is a line of a table.
type Row struct {
	Name string
	Load func() ([]Entry, error) // the first entry is that of pipe.Standard
}

// Entry is one contender's way to do the work of a row.
type Entry struct {
	Contender string
	Work      func()
	Check     func() pipe.Outcome // makes the same call as Work
}

// Rows returns the rows of all tables.
func Rows() []Row {
	decodes := make([]Row, 0, len(documents))
	encodes := make([]Row, 0, len(documents))
	for _, d := range documents {
		decodes = append(decodes, Row{pipe.Decode + "/" + d.name, d.decoders})
		encodes = append(encodes, Row{pipe.Encode + "/" + d.name, d.encoders})
	}
	return slices.Concat(decodes, encodes, insideJSON, insideProtobuf)
}

func newEntry[T any](contender string, call func() (T, error)) Entry {
	return Entry{
		Contender: contender,
		Work:      func() { _, _ = call() },
		Check: func() (o pipe.Outcome) {
			o.Contender = contender
			defer func() {
				if p := recover(); p != nil {
					o.Err = fmt.Sprint("panic: ", p)
				}
			}()
			result, err := call()
			if err != nil {
				o.Err = err.Error()
				return o
			}
			o.Exact, o.Meaning = hash(result), hash(meaning(result))
			return o
		},
	}
}

// inside returns a row in which only a library calls a codec.
func inside[T any](name string, prepare func() (func() (T, error), error)) Row {
	return Row{pipe.Inside + "/" + name, func() ([]Entry, error) {
		call, err := prepare()
		return []Entry{newEntry(pipe.Standard, call)}, err
	}}
}

// dumper prints private fields too, and nothing that differs between processes.
var dumper = spew.ConfigState{SortKeys: true, DisableMethods: true, DisablePointerAddresses: true, DisableCapacities: true}

func hash(result any) string {
	h := sha256.New()
	switch result := result.(type) {
	case []byte:
		h.Write(result)
	case proto.Message:
		// A message has private caches, and its text has spaces that vary with the binary.
		dumper.Fdump(h, strings.Fields(prototext.Format(result)))
	case []*metrics.MetricFamily:
		for _, family := range result {
			h.Write([]byte(hash(family)))
		}
	default:
		dumper.Fdump(h, result)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// meaning returns the value of a JSON text, and any other result as it is.
func meaning(result any) any {
	var value any
	if text, ok := result.([]byte); ok && json.Unmarshal(text, &value) == nil {
		return value
	}
	return result
}
