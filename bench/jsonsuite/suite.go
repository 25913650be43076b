// Package jsonsuite benchmarks package json against other JSON libraries.
package jsonsuite

import (
	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/bench/suite"
)

// New returns every operation on every case. It loads no input.
func New() suite.Suite {
	s := suite.Suite{Name: "json", Title: "JSON", Notes: []string{experimentNote}, Reference: reference.name}
	for _, c := range contenders() {
		s.Contenders = append(s.Contenders, c.name)
	}
	for _, op := range operations {
		table := suite.Operation{Name: op.name, Summary: op.summary, Default: op.name == "decode" || op.name == "encode"}
		for _, c := range corpus.Cases() {
			for _, f := range op.forms {
				table.Rows = append(table.Rows, suite.Row{
					Name:  c.Name + "/" + string(f),
					Extra: c.Extra,
					Load:  func() ([]suite.Entry, error) { return entries(op, c, f) },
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
func entries(op operation, c corpus.Case, f form) ([]suite.Entry, error) {
	data, err := c.Load()
	if err != nil {
		return nil, err
	}
	in := input{data, c.NewTarget}
	if f == untyped {
		in.newTarget = func() any { return new(any) }
	}
	bind, err := op.prepare(in)
	if err != nil {
		return nil, err
	}

	// The reference's result is shared by the checks, and dropped with them
	// before the timing starts.
	var want any
	var list []suite.Entry
	for _, c := range contenders() {
		if bind(c) == nil {
			continue
		}
		check := func() (err error) {
			if want == nil {
				if want, err = bind(reference).result(); err != nil {
					return err
				}
			}
			got, err := bind(c).result()
			if err != nil {
				return err
			}
			return compare(got, want)
		}
		task := func() func() {
			want = nil
			return bind(c).timed()
		}
		list = append(list, suite.Entry{Contender: c.name, Check: check, Task: task})
	}
	return list, nil
}
