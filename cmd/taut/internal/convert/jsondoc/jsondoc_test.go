package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "line 1, column 1: found the end of the JSON where a value must be",
		"{\"中\": 1,\r\n}":        "line 2, column 1: found '}' where a key in double quotes must be",
		`{"中" 1}`:                `line 1, column 6: found '1' where ':' must be`,
		`{"a"}`:                  `line 1, column 5: found '}' where ':' must be`,
		`[1 2]`:                  `line 1, column 4: found '2' where ',' or ']' must be`,
		`[1,]`:                   `line 1, column 4: found ']' where a value must be`,
		`["C:\new\dir"]`:         `line 1, column 9: found '\\' where a valid escape`,
		"\"a\nb\"":               `line 1, column 3: found '\n' where a valid escape`,
		`01`:                     `line 1, column 2: found '1' where a space or the end must be`,
		`[1.]`:                   `line 1, column 2: a digit is missing`,
		`[NaN]`:                  `line 1, column 2: found 'N' where a value must be`,
		strings.Repeat("[", 1e5): "line 1, column 30004: values nest more than 10000 deep",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestHalvesOfPairs(t *testing.T) {
	values, err := Parse([]byte(`"\uDE00\\ud83d\ud83d\ud83d\ude00\ufffd\u00e9\n\ud7ff\ud800"`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := values[0].Text(), "\xed\xb8\x80\\ud83d\xed\xa0\xbd😀\ufffdé\n\ud7ff\xed\xa0\x80"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestByPath(t *testing.T) {
	values, err := Parse([]byte(`{"a": 1, "items": [[], {"b": {}, "name": 2}]}`))
	if err != nil {
		t.Fatal(err)
	}
	inJSON, _ := errors.AsType[*Error](values[0].ErrorAt(bytes.IndexByte(values[0].Raw(), '2'), errors.New("bad")))
	if got := inJSON.ByPath().Error(); !strings.HasSuffix(got, "bad, in items[1].name") {
		t.Error(got)
	}
}

// FuzzParse wants the one-value texts that encoding/json accepts, and a copy that means the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a\ud800\t":[1.5e3,true,null,{}],"":[[]]}`, `"\u0000"`, `1 2`, `{"a":1,}`} {
		f.Add([]byte(seed))
	}
	decode := func(text []byte) (v any, err error) {
		d := json.NewDecoder(bytes.NewReader(text))
		d.UseNumber()
		err = d.Decode(&v)
		return v, err
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if !utf8.Valid(text) || len(text) > 10000 {
			return
		}
		values, err := Parse(text)
		if valid := err == nil && len(values) == 1; valid != json.Valid(text) {
			t.Fatalf("%q: %d values, %v", text, len(values), err)
		} else if !valid {
			return
		}
		var w Writer
		w.Copy(values[0], nil)
		want, _ := decode(text)
		if got, err := decode(w.Bytes()); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q became %q: %v", text, w.Bytes(), err)
		}
	})
}
