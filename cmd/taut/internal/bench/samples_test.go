package bench

import (
	"fmt"
	"strings"
	"testing"
)

func TestSplitValues(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF [1,\r\n2]\r\n":            "=[1,\r\n2]",
		"{}\r\n\r\n{\n\"a\":1\n} 7\nnull": "line 1={} line 3={\n\"a\":1\n} line 5=7 line 6=null",
		"{}\n{\"a\":}\n{}":                "line 2, column 6: invalid character '}'",
		"{},\n{}":                         "line 1, column 3: invalid character ','",
		"{}\n]":                           "line 2, column 1: invalid character ']'",
		"{}\n{\"a\":1":                    "line 2, column 6: unexpected end",
		"":                                "line 1, column 1: unexpected end",
	} {
		samples, err := splitValues([]byte(text))
		got := make([]string, len(samples))
		for i, s := range samples {
			got[i] = fmt.Sprintf("%s=%s", s.Place, s.Text)
		}
		if err == nil && strings.Join(got, " ") != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestNamesType(t *testing.T) {
	for want, args := range map[bool]string{
		true:  "./model.Order .Order ../model.order example.com/shop.Page[a.B] gopkg.in/yaml.v3.Node",
		false: ". .. ./... ./model example.com/shop gopkg.in/yaml.v3 github.com/nats-io/nats.go all",
	} {
		for arg := range strings.FieldsSeq(args) {
			if NamesType(arg) != want {
				t.Errorf("NamesType(%q) = %t", arg, !want)
			}
		}
	}
}
