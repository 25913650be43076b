package compare_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/testkit/switchtest"
)

var (
	withHoles = strings.NewReplacer("_", encode.Hole, "?", encode.OptionalHole)
	layouts   = []compare.Layout{{}, {Indented: true}, {Indented: true, Indent: "\t"}, {Indented: true, Prefix: "\"\n", Indent: "],"}}
)

func laidOut(text string, layout compare.Layout) compare.Output {
	return func() ([]byte, error) {
		if !layout.Indented {
			return []byte(text), nil
		}
		var out bytes.Buffer
		err := json.Indent(&out, []byte(text), layout.Prefix, layout.Indent)
		return out.Bytes(), err
	}
}

func TestAllButTheHolesIsCompared(t *testing.T) {
	for _, c := range []struct {
		trial, reference string
		same             bool
	}{
		{`[_,1,_]`, `[{"a":["]",{}],"b":"\\"},1,"\":"]`, true},
		{`[_,1]`, `[0,12]`, false},
		{`[_]`, `[0,1]`, false},
		{`[_]`, `[]`, false},
		{`{"a":_,"b":2}`, `{"a":{"b":3},"b":2}`, true},
		{`{"a":_,"b":2}`, `{"a":{"b":2},"b":3}`, false},
		{`{"a":_,"b":2}`, `{"b":2}`, false},
		{`{"a":?,"b":?,"c":?}`, `{}`, true},
		{`{"a":?,"b":?,"c":?}`, `{"b":[1]}`, true},
		{`{"a":?,"b":?,"c":?}`, `{"a":1,"c":2}`, true},
		{`{"a":?,"b":?,"c":?}`, `{"c":1,"a":2}`, false},
		{`{"a":?,"b":1}`, `{"b":2}`, false},
		{`{"a":{"b":?},"b":1}`, `{"a":{},"b":1}`, true},
		{`{"a":_,"b":"<"}`, `{"a":1,"b":"\u003c"}`, false},
	} {
		for _, layout := range layouts {
			found := switchtest.Compare(t)
			counts := switchtest.Count(func() {
				_, _ = compare.Encode("encode", nil, layout, laidOut(withHoles.Replace(c.trial), layout), laidOut(c.reference, layout))
			})
			if len(*found) == 0 != c.same || counts.Compared != 1 {
				t.Errorf("%+v, %+v: found %+v, counted %+v", c, layout, *found, counts)
			}
		}
	}
}

func TestIndentationIsComparedBesideAHole(t *testing.T) {
	found, trial := switchtest.Compare(t), withHoles.Replace(`[_,1]`)
	_, _ = compare.Encode("encode", nil, layouts[2], laidOut(trial, layouts[2]), laidOut(`[0,1]`, compare.Layout{Indented: true, Indent: " "}))
	if len(*found) != 1 {
		t.Errorf("found %+v", *found)
	}
}

func TestTheOrderOfTiedKeysIsNoDifference(t *testing.T) {
	found := switchtest.Compare(t)
	for _, layout := range layouts {
		_, _ = compare.Encode("encode", nil, layout, laidOut(`{"a":{"b":1},"a":{}}`, layout), laidOut(`{"a":{},"a":{"b":1}}`, layout))
	}
	if len(*found) > 0 {
		t.Errorf("found %+v", *found)
	}
}
