package suite

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/measure"
)

// report writes Markdown, with columns padded so that a terminal shows them too.
type report struct {
	w       io.Writer
	err     error // the first error of w
	suite   Suite
	opts    Options
	columns []column // of the current table
}

// A column's width is as in fmt: negative to align it left.
type column struct {
	title string
	width int
	cell  func(outcome) string
}

const absent = "-"

func (r *report) printf(format string, args ...any) {
	if r.err == nil {
		_, r.err = fmt.Fprintf(r.w, format, args...)
	}
}

func (r *report) title() {
	r.printf("\n## %s\n\n%s\n", r.suite.Title, strings.Join(r.suite.Notes, "\n"))
}

func (r *report) header(op Operation) {
	r.columns = r.layout(op)
	r.printf("\n### %s: `%s`\n\n", op.Name, op.Summary)
	r.line(func(c column) string { return c.title })
	r.line(func(c column) string {
		if c.width < 0 {
			return strings.Repeat("-", -c.width)
		}
		return strings.Repeat("-", c.width-1) + ":"
	})
}

func (r *report) row(o outcome) {
	r.line(func(c column) string { return c.cell(o) })
}

func (r *report) line(cell func(column) string) {
	for _, c := range r.columns {
		r.printf("| %*s ", c.width, cell(c))
	}
	r.printf("|\n")
}

func (r *report) footer(outcomes []outcome) {
	r.leads(outcomes)
	var wrong strings.Builder
	for _, o := range outcomes {
		for _, err := range o.wrong {
			fmt.Fprintf(&wrong, "- %s, %v\n", o.name, err)
		}
	}
	if wrong.Len() > 0 {
		r.printf("\nLeft out for a result that is not that of %s:\n\n%s", r.suite.Reference, wrong.String())
	}
}

// together reports the leads in a pool, if that says more than one table did.
func (r *report) together(p pool) {
	if len(p.operations) > 1 && r.opts.Only == "" {
		r.printf("\n### %s together\n", p.title())
		r.leads(p.outcomes)
	}
}

// decoding sets the leads in each way to decode side by side. A pool has one operation, or is empty.
func (r *report) decoding(pools []pool) {
	var rows strings.Builder
	for _, p := range pools {
		for _, subject := range r.suite.subjects() {
			if l := summarize(p.outcomes, subject); l.rows > 0 {
				fmt.Fprintf(&rows, "| %-9s | %-11s | %4d | %5.2fx | %.2fx (%s) |\n", p.title(), subject, l.rows, l.mean, l.worst, l.worstRow)
			}
		}
	}
	if rows.Len() > 0 {
		r.printf("\n### Decoding alone: leads over the fastest peer\n\n")
		r.printf("| operation | contender   | rows |   mean | worst |\n| --------- | ----------- | ---: | -----: | ----- |\n%s", rows.String())
	}
}

// leads writes the mean and the worst lead of each subject that was timed.
func (r *report) leads(outcomes []outcome) {
	for _, subject := range r.suite.subjects() {
		l := summarize(outcomes, subject)
		if l.rows == 0 {
			continue
		}
		whose := ""
		if len(r.suite.Variants) > 0 {
			whose = " of " + subject
		}
		r.printf("\nLead%s over the fastest peer in %d of %d rows: geometric mean **%.2fx**, worst **%.2fx** (%s).\n",
			whose, l.rows, len(outcomes), l.mean, l.worst, l.worstRow)
		for _, g := range groups {
			part := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !g.names.MatchString(o.name) })
			if l := summarize(part, subject); l.rows > 0 {
				r.printf("- %s, %d rows: %.2fx, worst %.2fx (%s)\n", g.title, l.rows, l.mean, l.worst, l.worstRow)
			}
		}
		if lost := losses(outcomes, subject); len(lost) > 0 {
			r.printf("- Under %.2fx: %s\n", level, strings.Join(lost, ", "))
		}
	}
}

// groups are the kinds of case that get a mean of their own, by how their names start.
var groups = []struct {
	title string
	names *regexp.Regexp
}{
	{"Small messages that all differ", regexp.MustCompile(`(^|/)each_`)},
	{"Messages under 64 bytes", regexp.MustCompile(`(^|/)tiny`)},
}

// level is the lead from which a row is within the noise of a draw.
const level = 0.95

// losses names the rows that subject loses, the worst first.
func losses(outcomes []outcome, subject string) []string {
	lead := func(o outcome) float64 {
		if lead, ok := o.lead(subject); ok {
			return lead
		}
		return level
	}
	lost := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return lead(o) >= level })
	slices.SortFunc(lost, func(a, b outcome) int { return cmp.Compare(lead(a), lead(b)) })
	names := make([]string, 0, len(lost))
	for _, o := range lost {
		names = append(names, fmt.Sprintf("%s %.2fx", o.name, lead(o)))
	}
	return names
}

func (r *report) layout(op Operation) []column {
	width := len("case")
	for _, row := range op.Rows {
		width = max(width, len(row.Name))
	}
	columns := []column{{"case", -width, func(o outcome) string { return o.name }}}
	if only := r.opts.Only; only != "" {
		return append(columns, timeColumn(only), allocsColumn(only), bytesColumn(only))
	}
	takesNoPart := func(name string) bool { return slices.Contains(op.Absent, name) }
	subjects := slices.DeleteFunc(r.suite.subjects(), takesNoPart)
	for _, name := range subjects {
		columns = append(columns, timeColumn(name), allocsColumn(name))
	}
	columns = append(columns, peerColumns()...)
	for _, name := range subjects {
		title := "lead"
		if len(subjects) > 1 {
			title = name + " lead"
		}
		columns = append(columns, leadColumn(title, name))
	}
	for _, name := range r.suite.Contenders {
		shown := slices.Contains(r.suite.Guests, name) || r.opts.All && r.suite.isPeer(name)
		if shown && name != r.suite.Reference && !takesNoPart(name) {
			columns = append(columns, timeColumn(name))
		}
	}
	return append(columns, timeColumn(r.suite.Reference), allocsColumn(r.suite.Reference))
}

func peerColumns() []column {
	return []column{
		{"fastest peer", -13, func(o outcome) string { return cmp.Or(o.peer, absent) }},
		{"its time", 8, func(o outcome) string { return timeColumn(o.peer).cell(o) }},
	}
}

func leadColumn(title, subject string) column {
	return column{title, max(6, len(title)), func(o outcome) string {
		if lead, ok := o.lead(subject); ok {
			return fmt.Sprintf("%.2fx", lead)
		}
		return absent
	}}
}

func timeColumn(contender string) column {
	return column{contender, max(8, len(contender)), func(o outcome) string {
		if r, ok := o.results[contender]; ok {
			return measure.FormatTime(r.Nanos)
		}
		return absent
	}}
}

func allocsColumn(contender string) column {
	return column{"allocs", 6, func(o outcome) string {
		if r, ok := o.results[contender]; ok && !math.IsNaN(r.Allocs) {
			return strconv.FormatFloat(r.Allocs, 'f', 0, 64)
		}
		return absent
	}}
}

func bytesColumn(contender string) column {
	return column{"bytes", 8, func(o outcome) string {
		if r, ok := o.results[contender]; ok && !math.IsNaN(r.Bytes) {
			return strconv.FormatFloat(r.Bytes, 'f', 0, 64)
		}
		return absent
	}}
}
