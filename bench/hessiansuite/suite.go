// Package hessiansuite benchmarks package hessian against dubbo-go-hessian2,
// and against Java's hessian-lite.
package hessiansuite

import (
	_ "github.com/taut/taut/bench/generated" // says what to run if generated code is missing
	"github.com/taut/taut/bench/hessiansuite/corpus"
	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/internal/hessian/plan"
)

// Name is the suite's name on the command line.
const Name = "hessian"

var notes = []string{
	"taut-gen is taut with the code that taut gen wrote for the types; taut runs them by plan.",
	"dubbo-go is dubbo-go-hessian2. It has no typed decoding and no streams. As in Dubbo itself, it gets a new Encoder or Decoder for each message, except in the append table.",
	"encoding/json is not a peer: it works on the same values, in its own format.",
	suite.ArenaNote,
}

// New returns every operation on every case. It loads no input.
func New() suite.Suite {
	s := suite.Suite{Name: Name, Title: "Hessian", Notes: notes, Variants: []string{generatedName}, Guests: []string{jsonName}, Reference: dubboName}
	for _, lib := range libraries {
		s.Contenders = append(s.Contenders, lib.name)
	}
	for _, op := range operations {
		table := suite.Operation{Name: op.name, Summary: op.summary, Default: true, Pooled: op.pooled, Decodes: op.decodes}
		for _, c := range corpus.Cases() {
			load := func() ([]suite.Entry, error) { return entries(op, c) }
			table.Rows = append(table.Rows, suite.Row{Name: c.Name, Extra: c.Extra, Load: load})
		}
		s.Operations = append(s.Operations, table)
	}
	return s
}

// entries returns an entry for each library.
func entries(op operation, c corpus.Case) ([]suite.Entry, error) {
	list := make([]suite.Entry, 0, len(libraries))
	for _, lib := range libraries {
		in, err := lib.load(c)
		if err != nil {
			return nil, err
		}
		list = append(list, lib.entry(op, in))
	}
	return list, nil
}

func (lib library) entry(op operation, in input) suite.Entry {
	return suite.Entry{
		Contender: lib.name,
		Check:     func() error { return lib.job(op, in).Verify() },
		Task:      func() func() { return lib.job(op, in).Timed() },
	}
}

// job chooses between plans and generated code in each call, since the contenders
// share their types and take turns. That costs a load, but for the call that warms up a turn.
func (lib library) job(op operation, in input) job {
	run := op.start(lib, in)
	return func(check bool) error {
		plan.UseGenerated(lib.generated)
		return run(check)
	}
}
