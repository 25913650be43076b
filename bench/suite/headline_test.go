package suite

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/internal/measure"
)

func TestHeadlineIsDrawnFromTheMediansOfSavedRuns(t *testing.T) {
	op := Operation{Name: "read", Default: true, Rows: []Row{{Name: "a/typed"}, {Name: "b"}, {Name: "untimed"}}}
	s := Suite{Title: "Format", Contenders: []string{Subject, "peer", "std/lib"}, Reference: "std/lib", Operations: []Operation{op}}
	var saved bytes.Buffer
	for _, noise := range []float64{1, 50, 0.5} {
		opts := Options{Config: measure.Config{Procs: 1}, Save: benchfile.NewWriter(&saved, "cpu", "some")}
		for row, nanos := range map[string]float64{"a/typed": 40, "b": 10} {
			if err := s.save(op, timed(s, row, map[string]float64{Subject: nanos * noise, "peer": 80, "std/lib": 160}), opts); err != nil {
				t.Fatal(err)
			}
		}
	}
	nanos, err := benchfile.MedianNanos(saved.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	c, err := Headline([]Suite{s}, 1, nanos)
	if err != nil {
		t.Fatal(err)
	}
	got := c.Groups[0].Title
	for _, bar := range c.Groups[0].Bars {
		got += fmt.Sprintf("; %s %s", bar.Label, bar.Text)
	}
	if want := "Format: read (2 cases); taut 4.00x, worst case 2.00x; fastest peer 1.00x; std/lib 0.50x"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := Headline([]Suite{s}, 2, nanos); err == nil {
		t.Error("results of one core were drawn as those of two")
	}
}
