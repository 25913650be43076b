package convert

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/taut/taut/cmd/taut/internal/convert/protoform"
)

func TestFilesAsWindowsSavesThem(t *testing.T) {
	const schema, text, digits = "syntax = \"proto3\";\nmessage M { string s = 1; }\n", "{\n  \"s\": \"é\"\n}\n", "0a02c3a9\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		save := func(text string) []byte {
			data, err := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(text+"\n", "\n", "\r\n")))
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		path := filepath.Join(t.TempDir(), "my schema.proto")
		if err := os.WriteFile(path, save(schema), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := protoform.Load(t.Context(), protoform.Sources{Protos: []string{path}, Message: "M"})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			Conversion
			input, want string
		}{
			{Conversion{From: JSON, To: Proto, Spelling: Hex, Schema: s}, text, digits},
			{Conversion{From: Proto, To: JSON, Spelling: Hex, Schema: s}, digits, text},
			{Conversion{From: Proto, To: JSON, Spelling: Base64, Schema: s}, "CgLDqQ==", text},
			{Conversion{From: Proto, To: JSON, Spelling: Hex, Schema: s}, "0000   0a 02\n0002   c3 a9", text},
			{Conversion{From: Proto, To: JSON, Spelling: Hex, Schema: s}, "[10, 2, -61, -87]", text},
			{Conversion{From: JSON, To: Hessian, Spelling: Hex}, text, "48017301c3a95a\n"},
			{Conversion{From: JSON, To: JSON, Spelling: Binary}, text, text},
		} {
			if got, _, err := c.Run(save(c.input)); err != nil || string(got) != c.want {
				t.Errorf("%v, %s to %s: got %q, %v", e, c.From, c.To, got, err)
			}
		}
	}
}

func TestReferencesThatDoubleAreRefusedCheaply(t *testing.T) {
	s, err := protoform.Load(t.Context(), protoform.Sources{Message: "google.protobuf.ListValue"})
	if err != nil {
		t.Fatal(err)
	}
	input := []byte{'W', 0x78} // an open list, and in it an empty one
	for before := uint32(1); len(input) < 300_000; before++ {
		reference := binary.BigEndian.AppendUint32([]byte("QI"), before)
		input = append(append(append(input, 0x7a), reference...), reference...)
	}
	input = append(input, 'Z')
	var start, end runtime.MemStats
	runtime.ReadMemStats(&start)
	_, _, err = Conversion{From: Hessian, To: Proto, Spelling: Binary, Schema: s}.Run(input)
	runtime.ReadMemStats(&end)
	if spent := end.TotalAlloc - start.TotalAlloc; err == nil || !strings.Contains(err.Error(), "64 times larger") || spent > 8<<20 {
		t.Errorf("got %v, after %d bytes", err, spent)
	}
}
