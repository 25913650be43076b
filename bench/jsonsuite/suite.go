// Package jsonsuite benchmarks package json against other JSON libraries.
package jsonsuite

import (
	"slices"

	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/bench/jsonsuite/foreign"
	"github.com/taut/taut/bench/jsonsuite/methods"
	"github.com/taut/taut/bench/suite"
)

// New returns every operation on every case. It loads no input.
func New() suite.Suite {
	s := suite.Suite{Name: "json", Title: "JSON", Notes: []string{experimentNote, suite.ArenaNote}, Variants: []string{generatedName}}
	return withRows(s, contenders(), slices.Concat(corpus.Cases(), foreign.Cases(), methods.Cases()), operations)
}

// withRows completes s. The last of its contenders is the reference.
func withRows(s suite.Suite, all []contender, cases []corpus.Case, operations []operation) suite.Suite {
	s.Reference = all[len(all)-1].name
	for _, c := range all {
		s.Contenders = append(s.Contenders, c.name)
	}
	for _, op := range operations {
		decodes := op.name == "decode" || op.name == "arena"
		table := suite.Operation{Name: op.name, Summary: op.summary, Default: decodes || op.name == "encode", Decodes: decodes}
		for _, c := range cases {
			for _, f := range op.forms {
				if !hasRow(op, c, f) {
					continue
				}
				table.Rows = append(table.Rows, suite.Row{
					Name:  c.Name + "/" + string(f),
					Extra: c.Extra,
					Load:  func() ([]suite.Entry, error) { return entries(all, op, c, f) },
				})
			}
		}
		s.Operations = append(s.Operations, table)
	}
	return s
}

// A form says what a document is decoded into, or encoded from.
type form string

const (
	typed   form = "typed"
	untyped form = "any"
	text    form = "text" // the operation involves no Go value
)

// input is one case in one form.
type input struct {
	data      []byte
	newTarget func() any
}

// entries returns an entry for each contender that offers op.
func entries(all []contender, op operation, c corpus.Case, f form) ([]suite.Entry, error) {
	data, err := c.Load()
	if err != nil {
		return nil, err
	}
	if c.Each {
		op = each(op)
	}
	in := input{data, c.NewTarget}
	if f == untyped {
		in.newTarget = func() any { return new(any) }
	}
	common, err := newTrial(op, in)
	if err != nil {
		return nil, err
	}
	if c.Mismatch {
		common.bind = common.bind.failing()
	} else if c.Methods {
		common.bind = common.bind.nesting()
	}
	var list []suite.Entry
	for _, library := range all {
		t := common
		if library.twins != nil {
			if f != typed || library.twins[c.Name] == nil {
				continue
			}
			if t, err = newTrial(op, input{data, library.twins[c.Name]}); err != nil {
				return nil, err
			}
		}
		if t.bind(library) != nil {
			list = append(list, t.entry(library, all[len(all)-1]))
		}
	}
	return list, nil
}

// A trial is an operation on one input, with one set of Go types.
type trial struct {
	bind binder
	// The reference's result is shared by the checks, and dropped with them
	// before the timing starts.
	want any
}

func newTrial(op operation, in input) (*trial, error) {
	bind, err := op.prepare(in)
	return &trial{bind: bind}, err
}

func (t *trial) entry(c, reference contender) suite.Entry {
	check := func() (err error) {
		if t.want == nil {
			if t.want, err = t.bind(reference).result(); err != nil {
				return err
			}
		}
		got, err := t.bind(c).result()
		if err != nil {
			return err
		}
		if text, ok := got.([]byte); ok && c.unordered {
			return compareValues(text, t.want.([]byte))
		}
		return compare(got, t.want)
	}
	task := func() func() {
		t.want = nil
		return t.bind(c).timed()
	}
	return suite.Entry{Contender: c.name, Check: check, Task: task}
}
