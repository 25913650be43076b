package protosuite

import (
	"bytes"
	"slices"
	"testing"

	"github.com/taut/taut/bench/protosuite/corpus"
	"github.com/taut/taut/internal/proto/layout"
)

func TestEveryContenderGivesTheReferenceResults(t *testing.T) {
	for _, op := range New().Operations {
		for _, row := range op.Rows {
			t.Run(op.Name+"/"+row.Name, func(t *testing.T) {
				entries, err := row.Load()
				if err != nil {
					t.Fatal(err)
				}
				ran := slices.Clone(op.Absent)
				for _, e := range entries {
					ran = append(ran, e.Contender)
					before := layout.HandOvers()
					if err := e.Verify(); err != nil {
						t.Errorf("%s: %v", e.Contender, err)
					}
					if n := layout.HandOvers() - before; n != 0 {
						t.Errorf("%s: %d hand-overs to protobuf-go", e.Contender, n)
					}
				}
				for _, name := range []string{tautName, pluginName, "vtprotobuf", referenceName} {
					if !slices.Contains(ran, name) {
						t.Errorf("%s has no entry", name)
					}
				}
			})
		}
	}
}

func TestChecksFindDifferences(t *testing.T) {
	c := corpus.Cases()[0]
	data, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	in := input{c.Types, data}
	for name, err := range map[string]error{
		"a changed string": in.checkEncoding(bytes.Replace(data, []byte("en-GB"), []byte("en-US"), 1)),
		"a doubled output": in.checkEncoding(bytes.Repeat(data, 2)),
		"a wrong size":     in.checkSize(len(data) + 1),
		"an empty message": in.checkMessage(c.Plugin(), c.Plugin()),
	} {
		if err == nil {
			t.Errorf("%s passes", name)
		}
	}
}
