package json_test

import (
	std "encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

type encoder interface {
	Encode(v any) error
	SetIndent(prefix, indent string)
	SetEscapeHTML(on bool)
}

// logWriter logs each write, and fails the one numbered failAt, counting from 1.
type logWriter struct {
	log    strings.Builder
	failAt int
}

func (w *logWriter) Write(p []byte) (int, error) {
	fmt.Fprintf(&w.log, "Write(%s) ", p)
	if w.failAt--; w.failAt == 0 {
		return len(p) / 2, jsontest.ErrIO
	}
	return len(p), nil
}

func TestRandomEncoder(t *testing.T) {
	forSeeds(t, 800, func(g *jsontest.Gen) error {
		typ, seed := g.Type(), g.Uint64()
		values := []any{g.Value(typ), g.Text(), g.Value(typ), std.RawMessage(" [ \"<\u2028&\" ] "), g.Value(typ)}
		run := func(newEncoder func(io.Writer) encoder) string {
			g := jsontest.New(seed)
			w := &logWriter{failAt: g.IntN(12)}
			enc := newEncoder(w)
			for _, v := range values {
				if g.OneIn(3) {
					enc.SetIndent(jsontest.Pick(g, indents...), jsontest.Pick(g, indents...))
				}
				if g.OneIn(2) {
					enc.SetEscapeHTML(g.OneIn(3))
				}
				err := enc.Encode(v)
				w.log.WriteString("error: " + jsontest.DumpError(err) + "; ")
			}
			return w.log.String()
		}
		err := jsontest.Compare(
			func() string { return run(func(w io.Writer) encoder { return json.NewEncoder(w) }) },
			func() string { return run(func(w io.Writer) encoder { return std.NewEncoder(w) }) },
		)
		if err != nil {
			return fmt.Errorf("type %s: %w", jsontest.Brief(typ.String()), err)
		}
		return nil
	})
}
