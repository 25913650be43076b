package compare_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/switchover/switchtest"
)

type order struct {
	Items  []item          `json:"items"`
	Labels map[string]item `json:"labels"`
	ByID   map[int]*item   `json:"by_id"`
	Extra  any             `json:"extra"`
	Raw    json.RawMessage `json:"raw"`
	At     time.Time       `json:"at"`
	Host   netip.Addr      `json:"host"`
	Total  *big.Int        `json:"total"`
}

type item struct {
	Price float64 `json:"price"`
}

const document = `{"items":[{"price":10},{"price":11}],"labels":{"secret":{"price":12}},"by_id":{"7777":{"price":13}},` +
	`"extra":{"secret":[0,14]},"raw":{"secret":15},"at":"2016-01-02T03:04:05+01:00","host":"10.0.0.17","total":18}`

// Each fault is a change to the document that the trial makes, and the reference does not.
var faults = []struct{ from, to, path string }{
	{`11`, `99`, "Items[1].Price"},
	{`12`, `99`, "Labels[key].Price"},
	{`13`, `99`, "ByID[key].Price"},
	{`14`, `99`, "Extra[key][1]"},
	{`15`, `99`, "Raw"},
	{`2016`, `2099`, "At"},
	{`.17`, `.99`, "Host"},
	{`18`, `99`, "Total"},
	{`"secret":{`, `"other":{`, "Labels[key]"},
}

func TestDifferencesNameTheFieldAndNothingElse(t *testing.T) {
	for _, fault := range faults {
		found, wrong := switchtest.Compare(t), []byte(strings.Replace(document, fault.from, fault.to, 1))
		var v order
		err := compare.Decode("decode", &v,
			func(target any) error { return json.Unmarshal(wrong, target) },
			func(target any) error { return json.Unmarshal([]byte(document), target) })
		out, encodeErr := compare.Encode("encode", &v,
			func() ([]byte, error) { return wrong, nil },
			func() ([]byte, error) { return json.Marshal(&v) })
		if err := errors.Join(err, encodeErr); err != nil || string(out) != document {
			t.Fatalf("got %s, %v, not the reference's result", out, err)
		}
		want := []switchover.Difference{
			{Call: "decode", Type: "*compare_test.order", Path: fault.path, Cause: "the results differ"},
			{Call: "encode", Type: "*compare_test.order", Path: fault.path, Cause: "the results differ"},
		}
		if !reflect.DeepEqual(*found, want) {
			t.Errorf("got %+v, want %+v", *found, want)
		}
	}
}

func TestNilIsNotEmptyAndZeroHasASign(t *testing.T) {
	for _, docs := range [][2]string{{`{"items":[]}`, `{}`}, {`{"labels":{}}`, `{}`}, {`{"extra":-0}`, `{"extra":0}`}, {`{"extra":"0"}`, `{"extra":0}`}} {
		found := switchtest.Compare(t)
		err := compare.Decode("decode", new(order),
			func(target any) error { return json.Unmarshal([]byte(docs[0]), target) },
			func(target any) error { return json.Unmarshal([]byte(docs[1]), target) })
		if err != nil || len(*found) != 1 {
			t.Errorf("%s: got %v and %+v", docs, err, *found)
		}
	}
}

type own struct{}

func (own) MarshalJSON() ([]byte, error) { return []byte("1"), nil }
func (*own) UnmarshalJSON([]byte) error  { return nil }

func TestWhatIsSkippedIsCounted(t *testing.T) {
	switchtest.Compare(t)
	cyclic := map[string]any{}
	cyclic["a"], cyclic["b"] = cyclic, cyclic
	var loop any
	loop = &loop
	type unseen struct {
		Left own `json:"-"`
		Any  any
		_    own
	}
	for _, c := range []struct {
		encode, decode any
		want           switchover.Counts
	}{
		{encode: unseen{Any: []any{1, time.Now()}}, want: switchover.Counts{Compared: 1}},
		{encode: unseen{Any: []any{1, map[string]any{"a": own{}}}}, want: switchover.Counts{SkippedMarshalers: 1}},
		{encode: cyclic, want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: new(unseen), want: switchover.Counts{Compared: 1}},
		{decode: new(map[string][]*own), want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: new(any(new(own))), want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: &loop, want: switchover.Counts{SkippedTargets: 1}},
		{decode: new(&map[int]int{1: 1}), want: switchover.Counts{SkippedTargets: 1}},
		{decode: new([]int{1}[:0]), want: switchover.Counts{SkippedTargets: 1}},
		{decode: &item{Price: 1}, want: switchover.Counts{SkippedTargets: 1}},
	} {
		before, runs := switchover.Counted(), uint64(0)
		if c.encode != nil {
			run := func() ([]byte, error) { runs++; return nil, nil }
			_, _ = compare.Encode("encode", c.encode, run, run)
		} else {
			run := func(any) error { runs++; return nil }
			_ = compare.Decode("decode", c.decode, run, run)
		}
		got := switchover.Counted()
		got.Compared -= before.Compared
		got.Differed -= before.Differed
		got.SkippedTargets -= before.SkippedTargets
		got.SkippedMarshalers -= before.SkippedMarshalers
		if got != c.want || runs != 1+c.want.Compared {
			t.Errorf("%T %T: got %+v in %d runs, want %+v", c.encode, c.decode, got, runs, c.want)
		}
	}
}

func TestDecoderComparesEachValueAfterTokens(t *testing.T) {
	found, before := switchtest.Compare(t), switchover.Counted()
	d := compare.NewDecoder(bytes.NewBufferString(`[ {"price":1} , {"price":2} ]`))
	if _, err := d.Token(); err != nil {
		t.Fatal(err)
	}
	var got []item
	for d.More() {
		var v item
		if err := d.Decode(&v); err != nil {
			t.Fatal(err)
		}
		got = append(got, v)
	}
	if compared := switchover.Counted().Compared - before.Compared; fmt.Sprint(got) != "[{1} {2}]" || compared != 2 || len(*found) > 0 {
		t.Errorf("got %v, compared %d, and found %+v", got, compared, *found)
	}
}

func TestTargetsThatHoldNoDataAreCompared(t *testing.T) {
	for _, c := range []struct {
		doc    string
		target func() any
	}{
		{`{"a":1}`, func() any { return &map[string]any{} }},
		{`[1]`, func() any { return &[]int{} }},
		{`{"price":1}`, func() any { return new(new(item)) }},
		{`{"price":1}`, func() any { return new(any(new(item))) }},
		{`{"a":1}`, func() any { return new(any(&map[string]int{})) }},
	} {
		for _, doc := range []string{c.doc, `null`, `"unfit"`, `{`} {
			found, before := switchtest.Compare(t), switchover.Counted()
			run := func(target any) error { return json.Unmarshal([]byte(doc), target) }
			got, want := c.target(), c.target()
			_, _ = compare.Decode("decode", got, run, run), run(want)
			if switchover.Counted().Compared != before.Compared+1 || len(*found) > 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s into %T: got %v and %+v, or no comparison", doc, got, got, *found)
			}
		}
	}
}

// The rest is still decoded after a value that does not fit, and programs use it.
func TestValuesAreComparedAfterTheSameError(t *testing.T) {
	found := switchtest.Compare(t)
	err := compare.Decode("decode", new(order),
		func(target any) error { return json.Unmarshal([]byte(`{"items":1,"extra":2}`), target) },
		func(target any) error { return json.Unmarshal([]byte(`{"items":1,"extra":3}`), target) })
	if err == nil || len(*found) != 1 || (*found)[0].Path != "Extra" {
		t.Errorf("got %v and %+v", err, *found)
	}
}
