package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"io"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/switchtest"
	"github.com/taut/taut/json"
)

var (
	shadowedDecoders = map[string]func([]byte, any) error{
		"Unmarshal": json.Unmarshal,
		"Arena":     func(data []byte, v any) error { return new(json.Arena).Unmarshal(data, v) },
		"Decoder":   func(data []byte, v any) error { return json.NewDecoder(bytes.NewReader(data)).Decode(v) },
	}
	shadowedEncoders = map[string]func(any) error{
		"Marshal":       func(v any) error { _, err := json.Marshal(v); return err },
		"MarshalIndent": func(v any) error { _, err := json.MarshalIndent(v, "", " "); return err },
		"Encoder":       func(v any) error { return json.NewEncoder(io.Discard).Encode(v) },
	}
)

func wantCounts(t *testing.T, name string, want switchover.Counts, run func()) {
	t.Helper()
	found := switchtest.Compare(t)
	if got := switchtest.Count(run); got != want {
		t.Errorf("%s: counted %+v, want %+v; found %+v", name, got, want, *found)
	}
}

// ticket has the kinds of methods that the types of API clients have.
type ticket struct {
	ID     ticketID
	Opened *stamp
	Closed stamp `json:",omitzero"`
	Seen   map[netip.Addr]int
	Title  *string
}

type (
	ticketID [4]byte
	stamp    struct{ time.Time }
)

var ticketIDCalls int

func (id ticketID) MarshalText() ([]byte, error) { ticketIDCalls++; return id[:], nil }

func (id *ticketID) UnmarshalText(text []byte) error {
	if ticketIDCalls++; copy(id[:], text) != len(id) {
		return errors.New("short")
	}
	clear(text) // which is a part of the caller's input
	return nil
}

const ticketText = `{"ID":"abcd","Opened":"2020-01-02T03:04:05Z","Seen":{"10.0.0.1":1},"Title":"t"}`

func TestShadowComparesAroundMethods(t *testing.T) {
	var v ticket
	ticketIDCalls = 0
	for name, unmarshal := range shadowedDecoders {
		v = ticket{ID: ticketID{1}}
		wantCounts(t, name, switchover.Counts{Compared: 1}, func() { must(t, unmarshal([]byte(ticketText), &v)) })
		wantCounts(t, name, switchover.Counts{SkippedMarshalers: 1}, func() { _ = unmarshal([]byte(`{"ID":"","Title":"t"}`), new(ticket)) })
	}
	for name, marshal := range shadowedEncoders {
		wantCounts(t, name, switchover.Counts{Compared: 1}, func() { must(t, marshal(&v)) })
		wantCounts(t, name, switchover.Counts{SkippedMarshalers: 1}, func() { must(t, marshal(&v.ID)) })
	}
	if want := 2*len(shadowedDecoders) + 2*len(shadowedEncoders); ticketIDCalls != want {
		t.Errorf("%d calls of methods, want %d", ticketIDCalls, want)
	}
}

func TestShadowFindsAFaultBesideMethods(t *testing.T) {
	found := switchtest.Compare(t)
	must(t, compare.Unmarshal("call", []byte(ticketText), new(ticket), func(data []byte, target any) error {
		return decode.UnmarshalWith(bytes.Replace(data, []byte(`"t"`), []byte(`"u"`), 1), target, decode.Options{SkipMethods: true})
	}, std.Unmarshal))
	if len(*found) != 1 || (*found)[0].Path != "Title" {
		t.Errorf("found %+v", *found)
	}
}

func TestShadowComparesMapsWithTimeKeys(t *testing.T) {
	const doc = `{"2020-01-02T03:04:05Z":1,"2020-01-02T03:04:05+01:30":2}`
	for name, unmarshal := range shadowedDecoders {
		wantCounts(t, name, switchover.Counts{Compared: 1}, func() { must(t, unmarshal([]byte(doc), new(map[time.Time]int))) })
	}
	found := switchtest.Compare(t)
	must(t, compare.Unmarshal("call", []byte(doc), new(map[time.Time]int), func(data []byte, target any) error {
		return decode.UnmarshalWith(bytes.Replace(data, []byte(":1,"), []byte(":3,"), 1), target, decode.Options{SkipMethods: true})
	}, std.Unmarshal))
	if len(*found) != 1 {
		t.Errorf("found %+v", *found)
	}
}

// meddler changes a field of the struct that holds it.
type meddler struct{ owner *meddled }

type meddled struct {
	M meddler
	N int
}

func (m meddler) MarshalJSON() ([]byte, error) { m.owner.N++; return []byte("0"), nil }
func (m *meddler) UnmarshalJSON([]byte) error  { m.owner.N++; return nil }

func TestShadowDoesNotBlameTautForAMethodsChanges(t *testing.T) {
	v := new(meddled)
	v.M.owner = v
	for name, unmarshal := range shadowedDecoders {
		v.N = 0
		wantCounts(t, name, switchover.Counts{SkippedMarshalers: 1}, func() { must(t, unmarshal([]byte(`{"N":1,"M":0}`), v)) })
	}
	for name, marshal := range shadowedEncoders {
		wantCounts(t, name, switchover.Counts{SkippedMarshalers: 1}, func() { must(t, marshal(v)) })
	}
}

// aliased decodes and encodes itself by a nested call.
type aliased struct{ Next *aliased }

func (a *aliased) UnmarshalJSON(data []byte) error {
	type alias aliased
	return json.Unmarshal(data, &struct{ *alias }{(*alias)(a)})
}

func (a *aliased) MarshalJSON() ([]byte, error) {
	type alias aliased
	return json.Marshal((*alias)(a))
}

func TestShadowCountsEachNestedCallOnceAndApart(t *testing.T) {
	const depth = 100
	var v aliased
	want := switchover.Counts{SkippedMarshalers: 1, NestedCompared: depth}
	wantCounts(t, "Unmarshal", want, func() { must(t, json.Unmarshal([]byte(nest(`{"Next":`, "null", "}", depth)), &v)) })
	wantCounts(t, "Marshal", want, func() { must(t, shadowedEncoders["Marshal"](&v)) })
}

// busy is a part that another goroutine keeps writing.
type busy struct {
	mu    sync.Mutex
	count int
}

func (b *busy) touch() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count++
}

// selfGuarded has an exported field, which JSON reaches only through its methods.
type selfGuarded struct {
	busy
	Held any
}

func (g *selfGuarded) UnmarshalJSON([]byte) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.Held = g.count
	return nil
}

func (g *selfGuarded) MarshalJSON() ([]byte, error) { return []byte("0"), g.UnmarshalJSON(nil) }

// The race detector is the judge.
func TestShadowLeavesUnseenFieldsAlone(t *testing.T) {
	type part struct {
		unseen busy
		N      int
	}
	var v struct {
		unseen  busy
		Dashed  busy `json:"-"`
		Guarded selfGuarded
		Inner   part
		Behind  *part
		Any     any
	}
	behind, held := new(part), new(part)
	v.Behind, v.Any = behind, held
	var wg sync.WaitGroup
	wg.Go(func() {
		for _, b := range []*busy{&v.unseen, &v.Dashed, &v.Inner.unseen, &behind.unseen, &held.unseen} {
			b.touch()
		}
	})
	wg.Go(func() { _ = v.Guarded.UnmarshalJSON(nil) })
	defer wg.Wait()
	doc := []byte(strings.ReplaceAll(`{"Inner":_,"Behind":_,"Any":_}`, "_", `{"N":0}`))
	for name, unmarshal := range shadowedDecoders {
		wantCounts(t, name, switchover.Counts{Compared: 1}, func() { must(t, unmarshal(doc, &v)) })
	}
	for name, marshal := range shadowedEncoders {
		wantCounts(t, name, switchover.Counts{Compared: 1}, func() { must(t, marshal(&v)) })
	}
}
