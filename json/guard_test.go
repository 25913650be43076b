//go:build unix

package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/taut/taut/internal/json/jsontest"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/memtest"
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
