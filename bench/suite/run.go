package suite

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
)

// Options says how to run a suite.
type Options struct {
	measure.Config
	Only string // if set, the one contender to time
	All  bool   // show every contender's time

	Save *benchfile.Writer // if set, it also gets every result
}

// outcome is what became of one row.
type outcome struct {
	name    string
	results map[string]measure.Result // by contender
	peer    string                    // the fastest peer, if any was timed
	wrong   []error                   // one for each contender that was left out
}

// Run measures every row and writes a table for each operation, a line at a
// time. A wrong result of Subject or a variant is an error, returned after the
// last table.
func (s Suite) Run(w io.Writer, opts Options) error {
	out := &report{w: w, suite: s, opts: opts}
	out.title()
	var failures []error
	var pooled pool
	decoding := make([]pool, 0, len(s.Operations))
	for _, op := range s.Operations {
		out.header(op)
		outcomes := make([]outcome, 0, len(op.Rows))
		var alone pool
		for _, row := range op.Rows {
			entries, err := row.Load()
			if err != nil {
				return fmt.Errorf("%s/%s: %w", op.Name, row.Name, err)
			}
			o, err := s.runRow(row.Name, entries, opts)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s/%s: %w", op.Name, row.Name, err))
			}
			if err := s.save(op, o, opts); err != nil {
				return err
			}
			outcomes = append(outcomes, o)
			if op.Pooled {
				pooled.add(op.Name, o)
			}
			if op.Decodes {
				alone.add(op.Name, o)
			}
			if out.row(o); out.err != nil {
				return out.err
			}
		}
		out.footer(outcomes)
		decoding = append(decoding, alone)
	}
	out.together(pooled)
	out.decoding(decoding)
	return errors.Join(append(failures, out.err)...)
}

// runRow times the entries whose results are right. The error is that of
// the subjects.
func (s Suite) runRow(name string, entries []Entry, opts Options) (o outcome, failure error) {
	o = outcome{name: name, results: map[string]measure.Result{}}
	var names, remoteNames []string
	var tasks []measure.Task
	var remotes []measure.Remote
	for _, e := range entries {
		if opts.Only != "" && e.Contender != opts.Only {
			continue
		}
		if err := e.Verify(); err != nil {
			err = fmt.Errorf("%s: %w", e.Contender, err)
			o.wrong = append(o.wrong, err)
			if slices.Contains(s.subjects(), e.Contender) {
				failure = errors.Join(failure, err)
			}
			continue
		}
		if e.Remote != nil {
			remoteNames, remotes = append(remoteNames, e.Contender), append(remotes, e.Remote)
		} else {
			names, tasks = append(names, e.Contender), append(tasks, e.Task)
		}
	}
	if names = append(names, remoteNames...); len(names) > 0 {
		for i, result := range opts.Compare(tasks, remotes...) {
			o.results[names[i]] = result
		}
	}
	o.peer = s.fastestPeer(o.results)
	return o, failure
}

// fastestPeer returns "" if no peer was timed.
func (s Suite) fastestPeer(results map[string]measure.Result) (peer string) {
	for name, r := range results {
		if s.isPeer(name) && (peer == "" || r.Nanos < results[peer].Nanos) {
			peer = name
		}
	}
	return peer
}

// lead returns how many times faster subject is than the fastest peer. ok is
// false unless both were timed.
func (o outcome) lead(subject string) (lead float64, ok bool) {
	ours, ok := o.results[subject]
	if !ok || o.peer == "" {
		return 0, false
	}
	return o.results[o.peer].Nanos / ours.Nanos, true
}

// A summary is one contender's leads in the rows that timed it and a peer.
type summary struct {
	rows        int
	mean, worst float64 // the mean is geometric
	worstRow    string
}

func summarize(outcomes []outcome, contender string) summary {
	s, logSum := summary{worst: math.Inf(1)}, 0.0
	for _, o := range outcomes {
		if lead, ok := o.lead(contender); ok {
			logSum += math.Log(lead)
			s.rows++
			if lead < s.worst {
				s.worst, s.worstRow = lead, o.name
			}
		}
	}
	s.mean = math.Exp(logSum / float64(s.rows))
	return s
}

// A pool is the rows of several operations, which share one mean.
type pool struct {
	operations []string
	outcomes   []outcome
}

func (p *pool) add(operation string, o outcome) {
	if !slices.Contains(p.operations, operation) {
		p.operations = append(p.operations, operation)
	}
	o.name = operation + "/" + o.name
	p.outcomes = append(p.outcomes, o)
}

func (p *pool) title() string { return strings.Join(p.operations, ", ") }
