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
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/switchtest"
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
	Last   int             `json:"last"`
}

type item struct {
	Price float64 `json:"price"`
}

const document = `{"items":[{"price":10},{"price":11}],"labels":{"secret":{"price":12}},"by_id":{"7777":{"price":13}},` +
	`"extra":{"secret":[0,14]},"raw":{"secret":15},"at":"2016-01-02T03:04:05+01:00","host":"10.0.0.17","total":18,"last":19}`

// Each fault is a change to the document that the trial makes, and the reference does not.
var faults = []struct{ from, to, path string }{
	{`11`, `99`, "Items[1].Price"},
	{`12`, `99`, "Labels[key].Price"},
	{`13`, `99`, "ByID[key].Price"},
	{`14`, `99`, "Extra[key][1]"},
	{`15`, `99`, "Raw"},
	{`2016`, `2099`, "At"},
	{`19`, `99`, "Last"},
	{`"total":18`, `"total":null`, "Total"},
	{`"secret":{`, `"other":{`, "Labels[key]"},
}

// decodeBoth runs a call on doc, whose trial has the fault of seeing wrong instead.
func decodeBoth(wrong, doc string, v any) error {
	return compare.Unmarshal("decode", []byte(doc), v, func(_ []byte, target any) error {
		return decode.UnmarshalWith([]byte(wrong), target, decode.Options{SkipMethods: true})
	}, json.Unmarshal)
}

func TestDifferencesNameTheFieldAndNothingElse(t *testing.T) {
	for _, fault := range faults {
		found, wrong := switchtest.Compare(t), []byte(strings.Replace(document, fault.from, fault.to, 1))
		var v order
		err := decodeBoth(string(wrong), document, &v)
		out, encodeErr := compare.Encode("encode", &v, compare.Layout{},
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
		err := decodeBoth(docs[0], docs[1], new(order))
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
	type node struct{ Left, Right *node }
	ring := new(node)
	ring.Left, ring.Right = ring, ring
	var loop any
	loop = &loop
	twice := new(item)
	for _, c := range []struct {
		encode, decode any
		want           switchover.Counts
	}{
		{encode: []any{1, map[string]any{"a": own{}}}, want: switchover.Counts{Compared: 1}},
		{encode: cyclic, want: switchover.Counts{SkippedMarshalers: 1}},
		{encode: ring, want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: new(map[string][]*own), want: switchover.Counts{Compared: 1}},
		{decode: new(*own), want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: new(any(new(own))), want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: new(map[netip.Addr]int), want: switchover.Counts{SkippedMarshalers: 1}},
		{decode: &loop, want: switchover.Counts{SkippedTargets: 1}},
		{decode: &[2]*item{twice, twice}, want: switchover.Counts{SkippedTargets: 1}},
		{decode: new(&map[int]int{1: 1}), want: switchover.Counts{SkippedTargets: 1}},
		{decode: new([]int{1}[:0]), want: switchover.Counts{SkippedTargets: 1}},
		{decode: &item{Price: 1}, want: switchover.Counts{SkippedTargets: 1}},
	} {
		runs := uint64(0)
		got := switchtest.Count(func() {
			if c.encode != nil {
				run := func() ([]byte, error) { runs++; return nil, nil }
				_, _ = compare.Encode("encode", c.encode, compare.Layout{}, run, run)
			} else {
				run := func([]byte, any) error { runs++; return nil }
				_ = compare.Unmarshal("decode", nil, c.decode, run, run)
			}
		})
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
		{`{"price":1}`, func() any { return &struct{ *item }{new(item)} }},
		{`{"extra":{"price":1},"by_id":{"1":{}}}`, func() any { return &struct{ Extra, ByID any }{Extra: new(item)} }},
		{`{"N":1}`, func() any { return &struct{ N, unseen int }{unseen: 1} }},
	} {
		for _, doc := range []string{c.doc, `null`, `"unfit"`, `{`} {
			found, before := switchtest.Compare(t), switchover.Counted()
			got, want := c.target(), c.target()
			_, _ = decodeBoth(doc, doc, got), json.Unmarshal([]byte(doc), want)
			if switchover.Counted().Compared != before.Compared+1 || len(*found) > 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s into %T: got %v and %+v, or no comparison", doc, got, got, *found)
			}
		}
	}
}

// The rest is still decoded after a value that does not fit, and programs use it.
func TestValuesAreComparedAfterTheSameError(t *testing.T) {
	found := switchtest.Compare(t)
	err := decodeBoth(`{"items":1,"extra":2}`, `{"items":1,"extra":3}`, new(struct {
		Items []item
		Extra any
	}))
	if err == nil || len(*found) != 1 || (*found)[0].Path != "Extra" {
		t.Errorf("got %v and %+v", err, *found)
	}
}

// No method runs on bad syntax, so none can be blamed for the error.
func TestAcceptingBadSyntaxIsReportedBesideAMethod(t *testing.T) {
	found := switchtest.Compare(t)
	if err := decodeBoth(`{"last":1}`, `{"last":01}`, new(order)); err == nil || len(*found) != 1 {
		t.Errorf("got %v and %+v", err, *found)
	}
}

type mute struct{}

func (*mute) UnmarshalJSON([]byte) error { return new(json.UnmarshalTypeError) }

func TestAMethodsErrorThatPanicsIsNotBlamedOnTaut(t *testing.T) {
	const doc = `{"M":0,"N":""}`
	found := switchtest.Compare(t)
	err := decodeBoth(doc, doc, new(struct {
		M mute
		N int
	}))
	if err == nil || len(*found) > 0 {
		t.Errorf("got a %T, and found %+v", err, *found)
	}
}
