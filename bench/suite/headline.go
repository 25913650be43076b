package suite

import (
	"errors"
	"fmt"
	"slices"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/internal/measure/chart"
)

// savedName is the name of one contender's result in a file for benchstat.
func (s Suite) savedName(op Operation, row, contender string, procs int) string {
	return benchfile.Name("Suite", procs, "format", s.Name, "op", op.Name, "case", row, "lib", contender)
}

func (s Suite) save(op Operation, o outcome, opts Options) error {
	for _, contender := range s.Contenders {
		if result, ok := o.results[contender]; ok && opts.Save != nil {
			if err := opts.Save.Write(s.savedName(op, o.name, contender, opts.Procs), result); err != nil {
				return err
			}
		}
	}
	return nil
}

// Headline charts the mean leads, given the times that [Options.Save] got, by
// name. A suite has one group for its pooled operations, or else one for each
// default operation.
func Headline(suites []Suite, procs int, nanos map[string]float64) (chart.Chart, error) {
	c := chart.Chart{
		Title: "Speed beside the fastest other Go library",
		Notes: []string{
			"Geometric mean over the cases, each against its own fastest peer.",
			"By CPU time, the collector's included. Longer is faster; each group has its own scale.",
		},
	}
	for _, s := range suites {
		var pooled pool
		var groups []chart.Group
		for _, op := range s.Operations {
			outcomes := s.savedOutcomes(op, procs, nanos)
			for _, o := range outcomes {
				if op.Pooled {
					pooled.add(op.Name, o)
				}
			}
			if op.Default && len(outcomes) > 0 {
				groups = append(groups, s.group(pool{[]string{op.Name}, outcomes}))
			}
		}
		if len(pooled.outcomes) > 0 {
			groups = []chart.Group{s.group(pooled)}
		}
		c.Groups = append(c.Groups, groups...)
	}
	if len(c.Groups) == 0 {
		return c, errors.New("no row has the time of a peer, so there is nothing to draw")
	}
	return c, nil
}

// savedOutcomes returns the rows of op in which a peer was timed.
func (s Suite) savedOutcomes(op Operation, procs int, nanos map[string]float64) (outcomes []outcome) {
	for _, row := range op.Rows {
		o := outcome{name: row.Name, results: map[string]measure.Result{}}
		for _, contender := range s.Contenders {
			if t, ok := nanos[s.savedName(op, row.Name, contender, procs)]; ok {
				o.results[contender] = measure.Result{Nanos: t}
			}
		}
		if o.peer = s.fastestPeer(o.results); o.peer != "" {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}

func (s Suite) group(p pool) chart.Group {
	g := chart.Group{Title: fmt.Sprintf("%s: %s (%d cases)", s.Title, p.title(), len(p.outcomes))}
	for _, subject := range s.subjects() {
		// A mean over fewer rows could not be compared with the others.
		if l := summarize(p.outcomes, subject); l.rows == len(p.outcomes) {
			text := fmt.Sprintf("%.2fx, worst case %.2fx", l.mean, l.worst)
			g.Bars = append(g.Bars, chart.Bar{Label: subject, Value: l.mean, Text: text, Ours: true})
		}
	}
	if slices.ContainsFunc(p.outcomes, func(o outcome) bool { return o.peer != s.Reference }) {
		g.Bars = append(g.Bars, chart.Bar{Label: "fastest peer", Value: 1, Text: "1.00x"})
	}
	if l := summarize(p.outcomes, s.Reference); l.rows > 0 {
		g.Bars = append(g.Bars, chart.Bar{Label: s.Reference, Value: l.mean, Text: fmt.Sprintf("%.2fx", l.mean)})
	}
	return g
}
