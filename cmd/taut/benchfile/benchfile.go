// Package benchfile writes and reads results in the format of Go's benchmarks,
// which is what benchstat reads.
package benchfile

import (
	"bytes"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"

	"github.com/taut/taut/internal/measure"
)

// Name returns the name of a benchmark, such as Decode/lib=taut-2, given keys
// and their values in turn.
func Name(base string, procs int, pairs ...string) string {
	var baseBuilder strings.Builder
	for pair := range slices.Chunk(pairs, 2) {
		// A slash would end the value, and white space the name.
		value := strings.ReplaceAll(strings.Join(strings.Fields(pair[1]), ""), "/", "_")
		baseBuilder.WriteString("/" + pair[0] + "=" + value)
	}
	base += baseBuilder.String()
	if procs > 1 {
		return base + "-" + strconv.Itoa(procs)
	}
	return base
}

// A Writer writes results, a line each.
type Writer struct {
	out    *benchfmt.Writer
	header []benchfmt.Config
}

// NewWriter returns a Writer whose header has the given keys and values, in turn.
func NewWriter(w io.Writer, pairs ...string) *Writer {
	writer := &Writer{out: benchfmt.NewWriter(w)}
	for pair := range slices.Chunk(pairs, 2) {
		writer.header = append(writer.header, benchfmt.Config{Key: pair[0], Value: []byte(pair[1]), File: true})
	}
	return writer
}

// Write writes one result, with any further figures.
func (w *Writer) Write(name string, r measure.Result, more ...benchfmt.Value) error {
	values := []benchfmt.Value{
		{Value: math.Round(r.Nanos*10) / 10, Unit: "ns/op"},
		{Value: math.Round(r.Bytes), Unit: "B/op"},
		{Value: math.Round(r.Allocs), Unit: "allocs/op"},
	}
	return w.out.Write(&benchfmt.Result{Config: w.header, Name: []byte(name), Iters: r.Calls, Values: append(values, more...)})
}

// MedianNanos returns the median time of each benchmark in text, by name.
func MedianNanos(text []byte) (map[string]float64, error) {
	samples := map[string][]float64{}
	reader := benchfmt.NewReader(bytes.NewReader(text), "results")
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, record
		case *benchfmt.Result:
			if seconds, ok := record.Value("sec/op"); ok {
				name := record.Name.String()
				samples[name] = append(samples[name], seconds*1e9)
			}
		}
	}
	medians := make(map[string]float64, len(samples))
	for name, values := range samples {
		medians[name] = Summarize(values).Center
	}
	return medians, reader.Err()
}

// MinSamples is how many values [Summarize] needs to give a finite interval.
const MinSamples = 6

// Summarize returns the median of values and its 95% confidence interval, as
// benchstat works them out. It sorts values.
func Summarize(values []float64) benchmath.Summary {
	return benchmath.AssumeNothing.Summary(benchmath.NewSample(values, &benchmath.DefaultThresholds), 0.95)
}
