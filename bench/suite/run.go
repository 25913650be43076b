package suite

import (
	"errors"
	"fmt"
	"io"

	"github.com/taut/taut/bench/measure"
)

// Options says how to run a suite.
type Options struct {
	measure.Config
	Only string // if set, the one contender to time
	All  bool   // show every contender's time
}

// outcome is what became of one row.
type outcome struct {
	name    string
	results map[string]measure.Result // by contender
	wrong   []error                   // one for each contender that was left out
}

// Run measures every row and writes a table for each operation, a line at a
// time. A wrong result of Subject is an error, returned after the last table.
func (s Suite) Run(w io.Writer, opts Options) error {
	out := &report{w: w, suite: s, opts: opts}
	out.title()
	var failures []error
	for _, op := range s.Operations {
		out.header(op)
		var outcomes []outcome
		for _, row := range op.Rows {
			entries, err := row.Load()
			if err != nil {
				return fmt.Errorf("%s/%s: %w", op.Name, row.Name, err)
			}
			o, err := runRow(row.Name, entries, opts)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s/%s: %w", op.Name, row.Name, err))
			}
			outcomes = append(outcomes, o)
			if out.row(o); out.err != nil {
				return out.err
			}
		}
		out.footer(outcomes)
	}
	return errors.Join(append(failures, out.err)...)
}

// runRow times the entries whose results are right. The error is Subject's.
func runRow(name string, entries []Entry, opts Options) (o outcome, failure error) {
	o = outcome{name: name, results: map[string]measure.Result{}}
	var names []string
	var tasks []measure.Task
	for _, e := range entries {
		if opts.Only != "" && e.Contender != opts.Only {
			continue
		}
		if err := e.Verify(); err != nil {
			err = fmt.Errorf("%s: %w", e.Contender, err)
			o.wrong = append(o.wrong, err)
			if e.Contender == Subject {
				failure = err
			}
			continue
		}
		names = append(names, e.Contender)
		tasks = append(tasks, e.Task)
	}
	if len(tasks) > 0 {
		for i, result := range opts.Compare(tasks) {
			o.results[names[i]] = result
		}
	}
	return o, failure
}

// lead returns the fastest contender other than Subject, and how many times
// faster Subject is. ok is false unless both were timed.
func (o outcome) lead() (peer string, lead float64, ok bool) {
	for name, r := range o.results {
		if name != Subject && (peer == "" || r.Nanos < o.results[peer].Nanos) {
			peer = name
		}
	}
	ours, ok := o.results[Subject]
	if !ok || peer == "" {
		return peer, 0, false
	}
	return peer, o.results[peer].Nanos / ours.Nanos, true
}
