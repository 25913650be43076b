//go:build unix

package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

func TestInputBesideUnreadablePages(t *testing.T) {
	place := memtest.GuardedPage(t)

	docs := append([]string(nil), cornerDocuments...)
	whole := string(encoded(records(1)[0]))
	for n := 1; n <= len(whole); n += stride() {
		docs = append(docs, whole[:n], strings.Repeat("1", n), `"`+strings.Repeat("x", n)+`"`, strings.Repeat("é", n)[:n])
	}
	for _, doc := range append(docs, whole) {
		for _, atEnd := range []bool{false, true} {
			input := place([]byte(doc), atEnd)
			if len(input) != len(doc) {
				t.Fatalf("a document of %d bytes does not fit the page", len(doc))
			}
			unmarshal := func(_ []byte, v any) error { return json.Unmarshal(input, v) }
			for _, target := range []target{zero[any], zero[record], zero[float64], zero[Echo]} {
				must(t, jsontest.CheckUnmarshal(unmarshal, bytes.Clone(input), target))
			}
			must(t, checkFormat(input, "", " "))
			if len(input) > 0 {
				s := mem.StringOf(input)
				must(t, errors.Join(
					checkMarshal(s), checkMarshal(input), checkMarshal(std.RawMessage(input)),
					checkMarshal(std.Number(s)), checkMarshal(map[string]string{s: s, "other": ""}),
				))
			}
		}
	}
}

// Arrays and objects are checked and reformatted by vector, in the caller's memory.
func TestLongTextBesideUnreadablePages(t *testing.T) {
	place := memtest.GuardedPage(t)
	endings := []string{
		`true]`, `false]`, `null ]`, `1e5]`, `"\u00e9"]`, `{"a":[]}]`, `[]] `, "1]\n\n",
		`t`, `fals`, `null`, `1`, `-`, `1e`, `1e+5`, `"`, `"\`, `"\u00`, `[`, `{`, `{"a":`, ` `, `]]`,
	}
	for _, span := range [][2]int{{92, 135}, {1015, 1030}} {
		for n := span[0]; n < span[1]; n += stride() {
			for _, start := range []string{`["` + strings.Repeat("x", n-4) + `",`, "[" + strings.Repeat("1,", n/2-1) + " "[:n%2]} {
				for _, ending := range endings {
					for _, atEnd := range []bool{false, true} {
						input := place([]byte(start+ending), atEnd)
						must(t, errors.Join(checkFormat(input, "", " "), checkMarshal(std.RawMessage(input))))
					}
				}
			}
		}
	}
}
