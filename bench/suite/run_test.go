package suite

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/measure"
)

func TestWrongResultsAreLeftOut(t *testing.T) {
	for _, wrong := range []string{"peer", Subject, "variant"} {
		names := []string{Subject, "variant", "peer", "reference"}
		var entries []Entry
		for _, name := range names {
			e := Entry{Contender: name, Check: func() error { return nil }, Task: func() func() { return func() {} }}
			if name == wrong {
				e.Check = func() error { return errors.New("differs") }
				e.Task = nil
			}
			entries = append(entries, e)
		}
		row := Row{Name: "case", Load: func() ([]Entry, error) { return entries, nil }}
		s := Suite{Contenders: names, Variants: []string{"variant"}, Reference: "reference", Operations: []Operation{{Rows: []Row{row}}}}

		var out strings.Builder
		err := s.Run(&out, Options{Config: measure.Config{Rounds: 1, Slice: time.Millisecond, Procs: 1}})
		if (err != nil) != (wrong != "peer") {
			t.Errorf("%s is wrong: Run returned %v", wrong, err)
		}
		if want := "- case, " + wrong + ": differs"; !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}

// timed returns the outcome of a row in which the contenders took these times.
func timed(s Suite, name string, nanos map[string]float64) outcome {
	results := map[string]measure.Result{}
	for contender, t := range nanos {
		results[contender] = measure.Result{Nanos: t}
	}
	return outcome{name: name, results: results, peer: s.fastestPeer(results)}
}

func TestLeadIsOverTheFastestPeerOfEachRow(t *testing.T) {
	var out strings.Builder
	(&report{w: &out}).footer([]outcome{
		timed(Suite{}, "a", map[string]float64{Subject: 1, "x": 8, "y": 9}),
		timed(Suite{}, "b", map[string]float64{Subject: 2, "x": 5, "y": 1}),
	})
	if want := "geometric mean **2.00x**, worst **0.50x** (b)"; !strings.Contains(out.String(), want) {
		t.Errorf("got %q, want %q in it", &out, want)
	}
}

func TestVariantsAndGuestsAreNotPeers(t *testing.T) {
	s := Suite{Variants: []string{"variant"}, Guests: []string{"guest"}}
	var p pool
	p.add("read", timed(s, "a", map[string]float64{Subject: 4, "variant": 2, "guest": 1, "peer": 32}))
	p.add("write", timed(s, "a", map[string]float64{Subject: 4, "variant": 2, "guest": 1, "peer": 8}))
	var out strings.Builder
	(&report{w: &out, suite: s}).together(p)
	for _, want := range []string{
		"read, write together",
		"of taut over the fastest peer in 2 of 2 rows: geometric mean **4.00x**, worst **2.00x** (write/a)",
		"of variant over the fastest peer in 2 of 2 rows: geometric mean **8.00x**, worst **4.00x** (write/a)",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("got %q, want %q in it", &out, want)
		}
	}
}

func TestRemoteContendersTakeTurns(t *testing.T) {
	right := func() error { return nil }
	turns := 0
	entries := []Entry{
		{Contender: "remote", Check: right, Remote: func(time.Duration) float64 { turns++; return float64(turns) * 1e9 }},
		{Contender: Subject, Check: right, Task: func() func() { return func() {} }},
	}
	o, err := Suite{}.runRow("case", entries, Options{Config: measure.Config{Rounds: 3, Slice: time.Millisecond, Procs: 1}})
	if err != nil || o.peer != "remote" || o.results["remote"].Nanos != 2e9 {
		t.Errorf("got %+v, %v; want the median of three turns for the peer", o, err)
	}
	if got := allocsColumn("remote").cell(o); got != absent {
		t.Errorf("its allocations are shown as %q", got)
	}
}

func TestDecodingHasMeansOfItsOwn(t *testing.T) {
	s := Suite{Variants: []string{"variant"}}
	var plain, arena pool
	plain.add("decode", timed(s, "a", map[string]float64{Subject: 4, "variant": 2, "peer": 8}))
	arena.add("arena", timed(s, "a", map[string]float64{Subject: 1, "peer": 8}))
	var out strings.Builder
	(&report{w: &out, suite: s}).decoding([]pool{plain, {}, arena})
	const want = "| decode | taut | 1 | 2.00x | 2.00x (decode/a) | | decode | variant | 1 | 4.00x | 4.00x (decode/a) | | arena | taut | 1 | 8.00x | 8.00x (arena/a) |"
	if got := strings.Join(strings.Fields(out.String()), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}
