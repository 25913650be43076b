package bench

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/internal/measure/harness"
)

func entry(library string, nanos ...float64) harness.Entry {
	e := harness.Entry{Library: library, Size: 12_345_678}
	for _, t := range nanos {
		e.Rounds = append(e.Rounds, measure.Result{Calls: 50, Nanos: t, Allocs: 3, Bytes: 480})
	}
	return e
}

// noisy has a round that was slow for both libraries.
func noisy(columns int) results {
	row := harness.Row{Format: "json", Operation: "decode", Procs: 4, Entries: []harness.Entry{
		entry(harness.Subject, 100, 100, 900, 100, 100, 100),
		entry("encoding/json", 390, 400, 3600, 400, 410, 400),
	}}
	return typeResults(harness.Report{Rows: []harness.Row{row}}, "Pair[a, b]", Options{Columns: columns})
}

func TestTable(t *testing.T) {
	const want = `
                    time allocs    B/op    size  ratio             speed
json decode, 4 cores
  taut            100 ns      3     480  12.35M                    ████████████
  encoding/json   400 ns      3     480  12.35M  4.00x (3.90-4.10) ███

` + seededNote + "\n"
	if got := noisy(80).table(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in%s", got, want)
	}
}

func TestALongerBarIsFaster(t *testing.T) {
	c := noisy(0).chart()
	if g := c.Groups[0]; g.Share(g.Bars[0]) != 1 || g.Share(g.Bars[1]) != 0.25 || !slices.Contains(c.Notes, seededNote) {
		t.Errorf("got %+v", c)
	}
}

func TestMeanOfBenchmarks(t *testing.T) {
	row := func(name string, plain float64) harness.Row {
		return harness.Row{Operation: name, Entries: []harness.Entry{
			entry(withTaut, slices.Repeat([]float64{100}, 6)...), entry(plainly, slices.Repeat([]float64{plain}, 6)...),
		}}
	}
	const want = `
                 time allocs    B/op  ratio
Decode/small
  taut build   100 ns      3     480
  go build     800 ns      3     480  8.00x (8.00-8.00)
Encode
  taut build   100 ns      3     480
  go build     200 ns      3     480  2.00x (2.00-2.00)

The geometric mean of the 2 ratios is 4.00x (4.00-4.00).
`
	report := harness.Report{Rows: []harness.Row{row("Decode/small", 800), row("Encode", 200)}}
	if got := packageResults(report, []*packages.Package{{PkgPath: "shop"}}, Options{}).table(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in%s", got, want)
	}
}

func TestBarsFitTheTerminal(t *testing.T) {
	for _, columns := range []int{0, 40, 70, 73, 100, 300} {
		table := noisy(columns).table()
		if got := strings.Contains(table, "█"); got != (columns > 70) {
			t.Errorf("%d columns: bars are %t", columns, got)
		}
		for line := range strings.Lines(table) {
			if strings.Contains(line, "█") && utf8.RuneCountInString(line) > columns {
				t.Errorf("%d columns: %q is too long", columns, line)
			}
		}
	}
}

func TestBenchstatReadsTheOutput(t *testing.T) {
	var out strings.Builder
	if err := noisy(0).writeBenchstat(&out); err != nil {
		t.Fatal(err)
	}
	nanos, err := benchfile.MedianNanos([]byte(out.String()))
	if got := nanos["Type/type=Pair[a,b]/format=json/op=decode/lib=encoding_json-4"]; err != nil || len(nanos) != 2 || got < 399.9 || got > 400.1 {
		t.Errorf("got %v, %v from\n%s", nanos, err, &out)
	}
}
