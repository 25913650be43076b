package suite

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/bench/measure"
)

func TestWrongResultsAreLeftOut(t *testing.T) {
	for _, wrong := range []string{"peer", Subject} {
		names := []string{Subject, "peer", "reference"}
		var entries []Entry
		for _, name := range names {
			e := Entry{name, func() error { return nil }, func() func() { return func() {} }}
			if name == wrong {
				e.Check = func() error { return errors.New("differs") }
				e.Task = nil
			}
			entries = append(entries, e)
		}
		row := Row{Name: "case", Load: func() ([]Entry, error) { return entries, nil }}
		s := Suite{Contenders: names, Reference: "reference", Operations: []Operation{{Rows: []Row{row}}}}

		var out strings.Builder
		err := s.Run(&out, Options{Config: measure.Config{Rounds: 1, Slice: time.Millisecond, Procs: 1}})
		if (err != nil) != (wrong == Subject) {
			t.Errorf("%s is wrong: Run returned %v", wrong, err)
		}
		if want := "- case, " + wrong + ": differs"; !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}

func TestLeadIsOverTheFastestPeerOfEachRow(t *testing.T) {
	var out strings.Builder
	(&report{w: &out}).footer([]outcome{
		{name: "a", results: map[string]measure.Result{Subject: {Nanos: 1}, "x": {Nanos: 8}, "y": {Nanos: 9}}},
		{name: "b", results: map[string]measure.Result{Subject: {Nanos: 2}, "x": {Nanos: 5}, "y": {Nanos: 1}}},
	})
	if want := "geometric mean **2.00x**, worst **0.50x** (b)"; !strings.Contains(out.String(), want) {
		t.Errorf("got %q, want %q in it", &out, want)
	}
}
