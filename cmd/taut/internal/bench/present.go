package bench

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/internal/measure/chart"
	"github.com/taut/taut/internal/measure/harness"
)

func (r results) write(stdout, stderr io.Writer) (err error) {
	if r.opts.Benchstat {
		for _, note := range r.Notes {
			_, _ = fmt.Fprintln(stderr, note)
		}
		err = r.writeBenchstat(stdout)
	} else {
		_, err = io.WriteString(stdout, r.table())
	}
	if err != nil || r.opts.SVG == "" {
		return err
	}
	return maybe.WriteFile(r.opts.SVG, r.chart().SVG(), 0o666)
}

func (r results) method() []string {
	return []string{
		fmt.Sprintf("%s; median of %d rounds.", r.timing, r.opts.Rounds),
		fmt.Sprintf("%s %s/%s. A ratio is a time over taut's, with its 95%% interval.", r.Go, r.OS, r.Arch),
	}
}

// ratios divides the times of an entry by taut's round by round, so that what slowed both cancels.
func ratios(row harness.Row, entry int) []float64 {
	each := make([]float64, len(row.Entries[entry].Rounds))
	for i, round := range row.Entries[entry].Rounds {
		each[i] = round.Nanos / row.Entries[0].Rounds[i].Nanos
	}
	return each
}

func withInterval(ratios []float64) string {
	s := benchfile.Summarize(ratios)
	decimals := 2 // for three digits
	for limit := 9.995; s.Hi >= limit && decimals > 0; limit *= 10 {
		decimals--
	}
	return fmt.Sprintf("%.[1]*[2]fx (%.[1]*[3]f-%.[1]*[4]f)", decimals, s.Center, s.Lo, s.Hi)
}

// bars returns a bar for each entry of row. Its length is the speed, as in all of taut's charts.
func bars(row harness.Row) chart.Group {
	g := chart.Group{Title: row.Title()}
	for i, e := range row.Entries {
		nanos := measure.Median(e.Rounds).Nanos
		text := measure.FormatTime(nanos)
		if i > 0 {
			text += ", " + withInterval(ratios(row, i)) + " taut's time"
		}
		g.Bars = append(g.Bars, chart.Bar{Label: e.Library, Value: 1 / nanos, Text: text, Ours: i == 0})
	}
	return g
}

func (r results) chart() chart.Chart {
	c := chart.Chart{Title: r.title, Notes: append(r.method(), "Longer is faster; each group has its own scale.")}
	if slices.Contains(r.Notes, seededNote) {
		c.Notes = append(c.Notes, seededNote)
	}
	for _, row := range r.Rows {
		c.Groups = append(c.Groups, bars(row))
	}
	return c
}

func (r results) table() string {
	const longestBar, barTitle = 40, "speed"
	nameWidth := 0
	for _, row := range r.Rows {
		for _, e := range row.Entries {
			nameWidth = max(nameWidth, len(e.Library))
		}
	}
	columns := func(name, time, allocs, bytes, size, ratio string) string {
		if size = fmt.Sprintf(" %7s", size); !r.hasSizes {
			size = ""
		}
		return fmt.Sprintf("  %-*s %8s %6s %7s%s  %-17s ", nameWidth, name, time, allocs, bytes, size, ratio)
	}
	header := columns("", "time", "allocs", "B/op", "size", "ratio")
	barRoom := min(longestBar, r.opts.Columns-utf8.RuneCountInString(header)-1)
	if barRoom < len(barTitle) {
		barRoom = 0
	} else {
		header += barTitle
	}
	lines := append(append([]string{r.title}, r.method()...), "", header)
	for i, row := range r.Rows {
		if i > 0 && row.Format != r.Rows[i-1].Format {
			lines = append(lines, "")
		}
		group := bars(row)
		lines = append(lines, group.Title)
		for i, e := range row.Entries {
			m, ratio := measure.Median(e.Rounds), ""
			if i > 0 {
				ratio = withInterval(ratios(row, i))
			}
			line := columns(e.Library, measure.FormatTime(m.Nanos), whole(m.Allocs), whole(m.Bytes), whole(float64(e.Size)), ratio)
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
			var more []benchfmt.Value
			if r.hasSizes {
				more = []benchfmt.Value{{Value: float64(e.Size), Unit: "wire-B/op"}}
			}
			for _, round := range e.Rounds {
				if err := out.Write(r.name(row, e), round, more...); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
