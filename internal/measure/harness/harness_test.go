package harness

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/apipb"
	"google.golang.org/protobuf/types/known/structpb"
)

type order struct {
	ID     int
	Items  []item
	Extra  map[string]any
	At     time.Time
	Local  string `hessian:"-"`
	Secret string `json:"-"`
}

type item struct{ Price float64 }

type status int

func (status) String() string { return "unknown" }

// set writes its members in a random order, and keeps them out of sight.
type set struct {
	sync.Mutex
	members map[string]bool
}

func (s *set) MarshalJSON() ([]byte, error) {
	return stdjson.Marshal(slices.Collect(maps.Keys(s.members)))
}

func (s *set) UnmarshalJSON(data []byte) error {
	var members []string
	err := stdjson.Unmarshal(data, &members)
	s.members = map[string]bool{}
	for _, m := range members {
		s.members[m] = true
	}
	return err
}

// word cannot be printed while it is zero.
type word struct{ text *string }

func (w word) String() string                   { return *w.text }
func (w word) MarshalJSON() ([]byte, error)     { return stdjson.Marshal(w.text) }
func (w *word) UnmarshalJSON(data []byte) error { return stdjson.Unmarshal(data, &w.text) }

func newOf[T any]() any { return new(T) }

// samples returns the texts as the lines of a file.
func samples(texts ...string) []Sample {
	all := make([]Sample, len(texts))
	for i, text := range texts {
		all[i] = Sample{[]byte(text), fmt.Sprint("line ", i+1)}
	}
	return all
}

// lineup returns the libraries of each contest, as text.
func lineup(contests []contest) string {
	var words []string
	for _, c := range contests {
		words = append(words, c.format+":")
		for _, e := range c.entrants {
			words = append(words, e.Name)
		}
	}
	return strings.Join(words, " ")
}

func TestFormatsThatATypeSupports(t *testing.T) {
	const (
		inJSON    = "json: taut encoding/json"
		inHessian = "hessian: taut encoding/json"
		inProto   = "proto: taut protobuf-go"
	)
	type shadowed struct{ Name string }
	type shadowing struct {
		shadowed
		Name string
	}
	for name, c := range map[string]struct {
		newValue   func() any
		job        Job
		want, note string
	}{
		"struct":       {newOf[order], Job{}, inJSON + " " + inHessian, "not a Go library"},
		"list":         {newOf[[]*order], Job{Formats: []string{"json"}}, inJSON, ""},
		"sample":       {newOf[order], Job{Samples: samples(`{"Extra":{"a":[{"b":null}]},"At":"2024-05-06T07:08:09.123456+02:00","Local":"x"}`)}, inJSON + " " + inHessian, ""},
		"array keys":   {newOf[map[[1]bool]string], Job{Formats: []string{"json"}}, "", "Left out json: "},
		"enum keys":    {newOf[map[status]int], Job{Samples: samples(`{"7":1,"8":2,"9":3}`)}, inJSON + " " + inHessian, ""},
		"time keys":    {newOf[map[time.Time]int], Job{Samples: samples(`{"2024-05-06T07:08:09.123456+02:17":1}`)}, inJSON + " " + inHessian, ""},
		"set":          {newOf[set], Job{Samples: samples(`["a","b","c","d","e","f","g","h"]`)}, inJSON, "Left out hessian"},
		"no zero text": {newOf[word], Job{Samples: samples(`"a"`)}, inJSON, "Left out hessian"},
		"opaque":       {newOf[struct{ N *big.Float }], Job{}, inJSON, "Left out hessian"},
		"lossy":        {newOf[shadowing], Job{}, inJSON, "a round trip changes shadowing.shadowed.Name"},
		"empty":        {newOf[struct{}], Job{}, "", "carries nothing"},
		"no message":   {newOf[order], Job{Formats: []string{"proto"}}, "", "not a Protobuf message"},
		"message":      {newOf[apipb.Api], Job{}, inProto + " protojson: taut protobuf-go " + inJSON + " " + inHessian, ""},
		"with oneofs":  {newOf[structpb.Struct], Job{Formats: []string{"proto", "hessian"}}, inProto, "Left out hessian"},
	} {
		contests, report := c.job.check(c.newValue, nil)
		if got := lineup(contests); got != c.want || !strings.Contains(strings.Join(report.Notes, "\n"), c.note) || report.Wrong != "" {
			t.Errorf("%s: got %q and %+v, want %q and the note %q", name, got, report, c.want, c.note)
		}
	}
}

func TestSamplesThatDoNotSuit(t *testing.T) {
	for sample, want := range map[string]string{
		`null`:                     "leaves the value empty",
		`{"order": 1}`:             "leaves the value empty",
		`[]`:                       "the list is empty",
		`[{}, {}]`:                 "leaves the value empty",
		`[{"ID": 1}, {"ID": "2"}]`: "of type int (line 1, item 2)",
	} {
		if _, report := (Job{Samples: samples(sample)}).check(newOf[order], nil); !strings.Contains(report.BadSample, want) {
			t.Errorf("%s: got %q, want %q", sample, report.BadSample, want)
		}
	}
}

func TestListsOfSamples(t *testing.T) {
	large := `{"Local":"` + strings.Repeat("x", maxSampleBytes/4) + `"}`
	for name, c := range map[string]struct {
		newValue func() any
		given    []Sample
		want     int
		says     string
	}{
		"lines":           {newOf[order], samples(`{"ID":1}`, `{}`, `null`), 3, ""},
		"list":            {newOf[order], samples(`[{"ID":1}, {"ID":2}]`), 2, ""},
		"lines of lists":  {newOf[order], samples(`[{"ID":1}, {"ID":2}]`, `[{"ID":3,"More":1}]`), 3, `"More" (line 2, item 1)`},
		"messages":        {newOf[apipb.Api], samples(`[{"name":"a"}, {"name":"b"}]`), 2, ""},
		"a list's value":  {newOf[[]item], samples(`[{"Price":1}, {"Price":2}]`), 1, ""},
		"a list's values": {newOf[[]item], samples(`[[{"Price":1}], []]`), 2, ""},
		"a faulty list":   {newOf[[]item], samples(`[{"Price":1}, {"Price":"2"}]`), 0, "Price of type float64"},
		"too many":        {newOf[order], samples(slices.Repeat([]string{large}, 9)...), 4, "Of 9 samples, 4 were drawn"},
	} {
		contests, report := Job{Samples: c.given, Formats: []string{"json"}}.check(c.newValue, nil)
		said := report.BadSample + report.Wrong + strings.Join(report.Notes, "\n")
		if report.Samples != c.want || len(contests) != min(c.want, 1) || !strings.Contains(said, c.says) || c.says == "" && said != "" {
			t.Errorf("%s: got %+v, want %d samples and %q", name, report, c.want, c.says)
		}
	}
}

func TestEverySampleIsChecked(t *testing.T) {
	peer := Library{Name: "peer", Marshal: stdjson.Marshal, Unmarshal: func(data []byte, v any) error {
		return stdjson.Unmarshal(bytes.ReplaceAll(data, []byte("2"), []byte("3")), v)
	}}
	_, report := Job{Samples: samples(`{"Price":1}`, `{"Price":2}`), Formats: []string{"json"}}.check(newOf[item], Peers{"json": {peer}})
	if want := []string{"Left out peer: a round trip changes item.Price (line 2)."}; !slices.Equal(report.Notes, want) {
		t.Errorf("got %q, want %q", report.Notes, want)
	}
}

// faulty returns libraries that are each wrong in one way, by a part of the message about them.
func faulty() map[string]Library {
	calls := 0
	return map[string]Library{
		"changes order.Items[1].Price": {Marshal: stdjson.Marshal, Unmarshal: func(data []byte, v any) error {
			defer func() { v.(*order).Items[1].Price++ }()
			return stdjson.Unmarshal(data, v)
		}},
		"panic: broken": {Marshal: func(any) ([]byte, error) { panic("broken") }},
		"second time": {Marshal: stdjson.Marshal, Unmarshal: func(data []byte, v any) error {
			if calls++; calls%2 == 0 {
				return errors.New("second time")
			}
			return stdjson.Unmarshal(data, v)
		}},
	}
}

func TestAWrongPeerIsLeftOut(t *testing.T) {
	peers := faulty()
	peers["changes order.ID"] = Library{Unmarshal: stdjson.Unmarshal, Marshal: func(v any) ([]byte, error) {
		v.(*order).ID++
		return stdjson.Marshal(v)
	}}
	right := Library{Name: "right", Unmarshal: stdjson.Unmarshal, Marshal: indented}
	for want, peer := range peers {
		contests, report := Job{Formats: []string{"json"}}.check(newOf[order], Peers{"json": {peer, right}})
		if got := lineup(contests); got != "json: taut encoding/json right" || len(report.Notes) != 1 || !strings.Contains(report.Notes[0], want) {
			t.Errorf("got %q and %q, want a note with %q", got, report.Notes, want)
		}
	}
}

func indented(v any) ([]byte, error) { return stdjson.MarshalIndent(v, "", " ") }

func TestNothingIsTimedIfTautIsWrong(t *testing.T) {
	defer func(taut Library) { jsonFormat.taut = taut }(jsonFormat.taut)
	tauts := faulty()
	tauts["other bytes"] = Library{Marshal: indented, Unmarshal: stdjson.Unmarshal}
	for want, taut := range tauts {
		jsonFormat.taut = taut
		if report, err := (Job{}).run(newOf[order], nil, io.Discard); err != nil || len(report.Rows) > 0 || !strings.Contains(report.Wrong, want) {
			t.Errorf("got %+v, %v; want a failure with %q", report, err, want)
		}
	}
}

func TestRowsAndProfile(t *testing.T) {
	if testing.Short() {
		t.Skip("fills the heap for each row")
	}
	job := Job{
		Samples: samples(`{ "ID": 1 }`, `{"ID":123}`), Formats: []string{"json"},
		Rounds: 2, Slice: time.Millisecond, Procs: 2, Profile: filepath.Join(t.TempDir(), "cpu.pprof"),
	}
	report, err := job.run(newOf[struct{ ID, N int }], nil, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var titles []string
	for _, row := range report.Rows {
		titles = append(titles, row.Title())
		size := map[string]int{"encode": len(`{"ID":12,"N":0}`), "decode": len(`{"ID":12}`)}[row.Operation]
		for _, e := range row.Entries {
			if e.Size != size || len(e.Rounds) != 2 || e.Rounds[1].Allocs < 0.9 || e.Library == Subject && e.Rounds[1].Allocs > 1.5 {
				t.Errorf("%s: got %+v, want two rounds that allocate, and the size %d", row.Title(), e, size)
			}
		}
	}
	if want := []string{"json encode", "json decode", "json encode, 2 cores", "json decode, 2 cores"}; !slices.Equal(titles, want) {
		t.Errorf("got the rows %q", titles)
	}
	if info, err := os.Stat(job.Profile); err != nil || info.Size() == 0 {
		t.Errorf("no profile: %v", err)
	}
}
