//go:build goexperiment.jsonv2 && go1.27

package jsonsuite

import (
	jsonv2 "encoding/json/v2"
	"io"
	"slices"

	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/bench/jsonsuite/foreign"
	"github.com/taut/taut/bench/jsonsuite/methods"
	"github.com/taut/taut/bench/suite"
	taut "github.com/taut/taut/json/v2"
)

const experimentNote = "encoding/json/v2 has no column: from Go 1.27, encoding/json is that package with `DefaultOptionsV1`."

var experimentPeers []contender

// V2 returns the suite of package json/v2, with the default options. Only Go 1.27 has one.
func V2() []suite.Suite {
	ours := contender{
		name: suite.Subject, unordered: true,
		unmarshal: func(data []byte, v any) error { return taut.Unmarshal(data, v) },
		marshal:   func(v any) ([]byte, error) { return taut.Marshal(v) },
		decode:    func(r io.Reader, v any) error { return taut.UnmarshalRead(r, v) },
		encode:    func(w io.Writer, v any) error { return taut.MarshalWrite(w, v) },
		newArena: func() func([]byte, any) error {
			var arena taut.Arena
			return func(data []byte, v any) error {
				arena.Reset()
				return arena.Unmarshal(data, v)
			}
		},
	}
	theirs := contender{
		name: "encoding/json/v2", unordered: true,
		unmarshal: func(data []byte, v any) error { return jsonv2.Unmarshal(data, v) },
		marshal:   func(v any) ([]byte, error) { return jsonv2.Marshal(v) },
		decode:    func(r io.Reader, v any) error { return jsonv2.UnmarshalRead(r, v) },
		encode:    func(w io.Writer, v any) error { return jsonv2.MarshalWrite(w, v) },
	}
	shared := slices.DeleteFunc(slices.Clone(operations), func(op operation) bool {
		return !slices.Contains([]string{"decode", "encode", "arena", "decoder", "decoder4k", "reuse", "encoder"}, op.name)
	})
	// json/v2 refuses the string option on a bool.
	cases := slices.DeleteFunc(slices.Concat(corpus.Cases(), foreign.Cases(), methods.Cases()), func(c corpus.Case) bool { return c.Name == "omitempty" || c.Name == "each_profile" })
	s := suite.Suite{Name: "jsonv2", Title: "json/v2", Notes: []string{suite.ArenaNote}}
	return []suite.Suite{withRows(s, []contender{ours, theirs}, cases, shared)}
}
