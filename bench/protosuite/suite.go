// Package protosuite benchmarks package proto against other Protobuf libraries.
package protosuite

import (
	"slices"

	"github.com/taut/taut/bench/protosuite/corpus"
	"github.com/taut/taut/bench/suite"
)

var notes = []string{
	"taut runs on protoc-gen-go's types as they are; taut-plugin on copies that also have code from protoc-gen-go-taut.",
	"vtprotobuf and gogo do not check UTF-8, and gogo drops unknown fields.",
	"In the equal table the two messages were decoded apart. vtprotobuf has no Merge, and gogofaster writes none of Clone, Equal and Merge.",
	suite.ArenaNote + " hyperpb is not a peer: its messages are read-only, and here it reuses memory but has no profile.",
}

// New returns every operation on every case. It loads no input.
func New() suite.Suite {
	s := suite.Suite{
		Name: "proto", Title: "Protobuf", Notes: notes,
		Variants: []string{pluginName}, Guests: []string{hyperpbName}, Reference: referenceName,
	}
	for _, c := range contenders {
		s.Contenders = append(s.Contenders, c.name)
	}
	for _, op := range operations {
		table := suite.Operation{Name: op.name, Summary: op.summary, Default: true, Pooled: op.pooled, Decodes: op.decodes, Absent: op.absent}
		for _, c := range corpus.Cases() {
			if op.batchesOnly && !c.Batch {
				continue
			}
			load := func() ([]suite.Entry, error) {
				data, err := c.Load()
				return entries(op, c.Types, data), err
			}
			table.Rows = append(table.Rows, suite.Row{Name: c.Name, Extra: c.Extra, Load: load})
		}
		for _, stream := range corpus.Streams() {
			load := func() ([]suite.Entry, error) {
				all, err := stream.Load()
				return entries(op, stream.Types, all...), err
			}
			if !op.batchesOnly {
				table.Rows = append(table.Rows, suite.Row{Name: stream.Name, Extra: true, Load: load})
			}
		}
		s.Operations = append(s.Operations, table)
	}
	return s
}

// entries returns an entry for each contender that can do op on the messages, one after another.
func entries(op operation, types corpus.Types, messages ...[]byte) (list []suite.Entry) {
	for _, contender := range contenders {
		if slices.Contains(op.absent, contender.name) || contender.bind(input{Types: types}) == nil {
			continue
		}
		start := func() job {
			jobs := make([]job, 0, len(messages))
			for _, data := range messages {
				jobs = append(jobs, op.start(contender.bind(input{types, data})))
			}
			return inTurn(jobs)
		}
		list = append(list, suite.Entry{
			Contender: contender.name,
			Check:     func() error { return start().Verify() },
			Task:      func() func() { return start().Timed() },
		})
	}
	return list
}

func inTurn(jobs []job) job {
	if len(jobs) == 1 {
		return jobs[0]
	}
	return func(check bool) error {
		for _, j := range jobs {
			if err := j(check); err != nil {
				return err
			}
		}
		return nil
	}
}
