package bench

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure/harness"
)

// results is a report, with the words that go around it.
type results struct {
	harness.Report
	opts     Options
	title    string
	timing   string // what a time is
	hasSizes bool
	// name returns what benchstat calls an entry.
	name func(harness.Row, harness.Entry) string
}

const seededNote = "Seeded values can mislead: real payloads may gain far less. Give some of yours with --data."

func typeResults(report harness.Report, typeName string, opts Options) results {
	r := results{Report: report, opts: opts, timing: "CPU time of one call, the collector's included", hasSizes: true}
	r.name = func(row harness.Row, e harness.Entry) string {
		return benchfile.Name("Type", row.Procs, "type", typeName, "format", row.Format, "op", row.Operation, "lib", e.Library)
	}
	files := make([]string, len(opts.Data))
	for i, path := range opts.Data {
		files[i] = filepath.Base(path)
	}
	switch {
	case len(files) == 0:
		r.title, r.Notes = typeName+", with seeded values", append(r.Notes, seededNote)
	case report.Samples == 1:
		r.title = fmt.Sprintf("%s, from %s", typeName, strings.Join(files, ", "))
	default:
		r.title = fmt.Sprintf("%s, the mean of %d samples from %s", typeName, report.Samples, strings.Join(files, ", "))
	}
	return r
}

func packageResults(report harness.Report, pkgs []*packages.Package, opts Options) results {
	r := results{Report: report, opts: opts, title: "The benchmarks of " + pkgs[0].PkgPath}
	r.timing = fmt.Sprintf("Time of one iteration, as go test -cpu %d reports it", opts.Procs)
	r.name = func(row harness.Row, e harness.Entry) string {
		pairs := []string{"pkg", row.Format, "build", strings.TrimSuffix(e.Library, " build")}
		if row.Format == "" {
			pairs = pairs[2:]
		}
		return benchfile.Name(row.Operation, opts.Procs, pairs...)
	}
	if len(pkgs) > 1 {
		r.title = fmt.Sprintf("The benchmarks of %d packages", len(pkgs))
	}
	if len(r.Rows) > 1 {
		r.Notes = append([]string{fmt.Sprintf("The geometric mean of the %d ratios is %s.", len(r.Rows), withInterval(meanRatios(r.Rows)))}, r.Notes...)
	}
	return r
}

// meanRatios returns, for each round, the geometric mean over the rows of the second entry's ratio.
func meanRatios(rows []harness.Row) []float64 {
	means := make([]float64, len(rows[0].Entries[0].Rounds))
	for _, row := range rows {
		for round, ratio := range ratios(row, 1) {
			means[round] += math.Log(ratio) / float64(len(rows))
		}
	}
	for round, mean := range means {
		means[round] = math.Exp(mean)
	}
	return means
}
