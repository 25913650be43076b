package convert

import (
	"os"
	"path/filepath"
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
			{Conversion{JSON, Proto, Hex, s}, text, digits},
			{Conversion{Proto, JSON, Hex, s}, digits, text},
			{Conversion{Proto, JSON, Base64, s}, "CgLDqQ==", text},
			{Conversion{JSON, Hessian, Hex, nil}, text, "48017301c3a95a\n"},
			{Conversion{JSON, JSON, Binary, nil}, text, text},
		} {
			if got, err := c.Run(save(c.input)); err != nil || string(got) != c.want {
				t.Errorf("%v, %s to %s: got %q, %v", e, c.From, c.To, got, err)
			}
		}
	}
}
