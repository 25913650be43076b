package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/measure"
)

var brief = measure.Config{Rounds: 1, Slice: time.Millisecond, Procs: 1}

// runOn runs the command on a file named in.json that holds text.
func runOn(t *testing.T, text string) (string, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("in.json", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := run(&out, []string{"in.json"}, brief)
	return out.String(), err
}

func TestSample(t *testing.T) {
	var out strings.Builder
	if err := run(&out, nil, brief); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"into a struct", "the same as encoding/json's", "\nUnmarshal ", "\nMarshal ", "the same as protobuf-go's",
		"\nHessian: ", "decoded to the same value",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %q:\n%s", want, &out)
		}
	}
}

func TestGoodFiles(t *testing.T) {
	for text, want := range map[string]string{
		"{\r\n\"a\": [1.0, null]\r\n}\r\n": "in.json: 24 bytes, decoded into an any and encoded as 14 bytes",
		"7":                                "encoded as 1 bytes",
		"\"caf\xe9\"":                      "not UTF-8",
	} {
		if out, err := runOn(t, text); err != nil || !strings.Contains(out, want) || strings.Contains(out, "Protobuf") || strings.Contains(out, "Hessian") {
			t.Errorf("%q: got %q, %v; want %q in it, and only JSON", text, out, err, want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"empty", "", "1:1: the file is empty"},
		{"blank", " \r\n", "1:1: the file is empty"},
		{"byte order mark", "\uFEFF{}", "1:1: the file starts with a byte order mark"},
		{"UTF-16LE", "\xff\xfe{\x00}\x00", "1:1: the file is in UTF-16"},
		{"UTF-16BE", "\xfe\xff\x00{\x00}", "1:1: the file is in UTF-16"},
		{"UTF-16 without a mark", "{\x00}\x00", "1:1: the file is in UTF-16"},
		{"JSON Lines", "{\"a\":1}\r\n{\"a\":2}\r\n", "2:1: a second value starts here, as in JSON Lines"},
		{"text after the value", "{}\nok\n", "2:1: invalid character 'o'"},
		{"first byte", "<html>", "1:1: invalid character '<'"},
		{"after wide characters", "{\n  \"été\": ?\n}", "2:10: invalid character '?'"},
		{"cut short", "{\n  \"a\": [1,\n", "2:11: the file ends in the middle of a value"},
		{"huge number", "[1,\n 1e999]", "2:2: number 1e999 is too large"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := runOn(t, test.text)
			if want := "in.json:" + test.want; err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

func TestMissingFile(t *testing.T) {
	if err := run(io.Discard, []string{"missing.json"}, brief); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want %v", err, fs.ErrNotExist)
	}
}
