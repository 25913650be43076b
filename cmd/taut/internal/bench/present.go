package bench

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/internal/measure/chart"
	"github.com/taut/taut/internal/measure/harness"
)

func (r results) title() string {
	if r.opts.Data != "" {
		return fmt.Sprintf("%s, from %s", r.typeName, filepath.Base(r.opts.Data))
	}
	return r.typeName + ", with seeded values"
}

func (r results) method() []string {
	return []string{
		fmt.Sprintf("CPU time of one call, the collector's included; median of %d rounds.", r.opts.Rounds),
		fmt.Sprintf("%s %s/%s. A ratio is a time over taut's, with its 95%% interval.", r.Go, r.OS, r.Arch),
	}
}

// ratio divides the times of a library by taut's round by round, so that what
// slowed both cancels. It is empty for taut.
func ratio(row harness.Row, e harness.Entry) string {
	if e.Library == harness.Subject {
		return ""
	}
	ratios := make([]float64, len(e.Rounds))
	for i, round := range e.Rounds {
		ratios[i] = round.Nanos / row.Entries[0].Rounds[i].Nanos
	}
	s := benchfile.Summarize(ratios)
	decimals := 2 // for three digits
	for limit := 9.995; s.Hi >= limit && decimals > 0; limit *= 10 {
		decimals--
	}
	return fmt.Sprintf("%.[1]*[2]fx (%.[1]*[3]f-%.[1]*[4]f)", decimals, s.Center, s.Lo, s.Hi)
}

// bars returns a bar for each entry of row.
func bars(row harness.Row) chart.Group {
	g := chart.Group{Title: row.Title()}
	for _, e := range row.Entries {
		nanos := measure.Median(e.Rounds).Nanos
		text := strings.TrimSuffix(measure.FormatTime(nanos)+", "+ratio(row, e), ", ")
		g.Bars = append(g.Bars, chart.Bar{Label: e.Library, Value: nanos, Text: text, Ours: e.Library == harness.Subject})
	}
	return g
}

func (r results) chart() chart.Chart {
	c := chart.Chart{Title: r.title(), Notes: append(r.method(), "Shorter is faster; each group has its own scale.")}
	for _, row := range r.Rows {
		c.Groups = append(c.Groups, bars(row))
	}
	return c
}

func (r results) table() string {
	const layout, longestBar = "  %-*s %8s %6s %7s %7s  %-17s ", 40
	nameWidth := 0
	for _, row := range r.Rows {
		for _, e := range row.Entries {
			nameWidth = max(nameWidth, len(e.Library))
		}
	}
	header := fmt.Sprintf(layout, nameWidth, "", "time", "allocs", "B/op", "size", "ratio")
	lines := append(append([]string{r.title()}, r.method()...), "", header)
	barRoom := min(longestBar, r.opts.Columns-utf8.RuneCountInString(header)-1)
	for i, row := range r.Rows {
		if i > 0 && row.Format != r.Rows[i-1].Format {
			lines = append(lines, "")
		}
		group := bars(row)
		lines = append(lines, group.Title)
		for i, e := range row.Entries {
			m := measure.Median(e.Rounds)
			line := fmt.Sprintf(layout, nameWidth, e.Library, measure.FormatTime(m.Nanos), whole(m.Allocs), whole(m.Bytes), whole(float64(e.Size)), ratio(row, e))
			lines = append(lines, line+textBar(group.Share(group.Bars[i]), barRoom))
		}
	}
	if len(r.Notes) > 0 {
		lines = append(append(lines, ""), r.Notes...)
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// whole writes a count in at most six characters.
func whole(n float64) string {
	if n >= 999_999.5 {
		return benchunit.Scale(n, benchunit.Decimal)
	}
	return strconv.FormatFloat(n, 'f', 0, 64)
}

// textBar draws a share of so many columns, in eighths of a column.
func textBar(share float64, columns int) string {
	if columns <= 0 {
		return ""
	}
	eighths := max(1, int(math.Round(share*float64(8*columns))))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// writeBenchstat writes a line for each round. taut's come last, since
// benchstat takes the first library as its base.
func (r results) writeBenchstat(w io.Writer) error {
	out := benchfile.NewWriter(w, "goos", r.OS, "goarch", r.Arch)
	for _, row := range r.Rows {
		for _, e := range slices.Concat(row.Entries[1:], row.Entries[:1]) {
			name := benchfile.Name("Type", row.Procs, "type", r.typeName, "format", row.Format, "op", row.Operation, "lib", e.Library)
			for _, round := range e.Rounds {
				if err := out.Write(name, round, benchfmt.Value{Value: float64(e.Size), Unit: "wire-B/op"}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
