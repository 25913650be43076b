// Package protojsonsuite benchmarks package protojson against protobuf-go's, on the Protobuf suite's cases.
package protojsonsuite

import (
	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/corpus"
	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/protojson"
)

const referenceName = "protobuf-go"

// A library is one contender's calls.
type library struct {
	name      string
	marshal   func(official.MarshalOptions, proto.Message) ([]byte, error)
	append    func(official.MarshalOptions, []byte, proto.Message) ([]byte, error)
	unmarshal func(official.UnmarshalOptions, []byte, proto.Message) error
}

var libraries = []library{
	{
		suite.Subject,
		func(o official.MarshalOptions, m proto.Message) ([]byte, error) {
			return protojson.MarshalOptions(o).Marshal(m)
		},
		func(o official.MarshalOptions, b []byte, m proto.Message) ([]byte, error) {
			return protojson.MarshalOptions(o).MarshalAppend(b, m)
		},
		func(o official.UnmarshalOptions, b []byte, m proto.Message) error {
			return protojson.UnmarshalOptions(o).Unmarshal(b, m)
		},
	},
	{referenceName, official.MarshalOptions.Marshal, official.MarshalOptions.MarshalAppend, official.UnmarshalOptions.Unmarshal},
}

// New returns every operation on every case. It loads no input.
func New() suite.Suite {
	s := suite.Suite{
		Name: "protojson", Title: "ProtoJSON", Contenders: []string{suite.Subject, referenceName}, Reference: referenceName,
		Notes: []string{"vtprotobuf and gogo have no ProtoJSON of their own for these types.", suite.ArenaNote},
	}
	for _, op := range operations {
		table := suite.Operation{Name: op.name, Summary: op.summary, Default: op.headline || op.decodes, Pooled: op.headline, Decodes: op.decodes}
		for _, c := range cases() {
			table.Rows = append(table.Rows, suite.Row{Name: c.Name, Extra: c.Extra, Load: func() ([]suite.Entry, error) { return entries(op, c) }})
		}
		s.Operations = append(s.Operations, table)
	}
	return s
}

func cases() []corpus.Case { return append(corpus.Cases(), corpus.WellKnown()) }

func entries(op operation, c corpus.Case) ([]suite.Entry, error) {
	in, err := load(c, op.options)
	if err != nil {
		return nil, err
	}
	list := make([]suite.Entry, 0, len(libraries))
	for _, lib := range libraries {
		list = append(list, suite.Entry{
			Contender: lib.name,
			Check:     func() error { return op.start(lib, in).Verify() },
			Task:      func() func() { return op.start(lib, in).Timed() },
		})
	}
	return list, nil
}
