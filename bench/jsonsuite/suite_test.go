package jsonsuite

import (
	"testing"

	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/internal/json/encode"
)

func TestTautGivesTheReferenceResults(t *testing.T) {
	for _, op := range New().Operations {
		for _, row := range op.Rows {
			t.Run(op.Name+"/"+row.Name, func(t *testing.T) {
				if testing.Short() && !op.Default {
					t.Skip("not a headline operation")
				}
				entries, err := row.Load()
				if err != nil {
					t.Fatal(err)
				}
				if entries[0].Contender != suite.Subject {
					t.Fatalf("the first entry is that of %s", entries[0].Contender)
				}
				for _, entry := range entries {
					if entry.Contender != suite.Subject && entry.Contender != generatedName {
						continue
					}
					if err := entry.Verify(); err != nil {
						t.Errorf("%s: %v", entry.Contender, err)
					}
				}
			})
		}
	}
}

func TestGeneratedCodeIsInUse(t *testing.T) {
	if current, stale := encode.Generated.Census(); current == 0 || stale != nil {
		t.Errorf("%d types use their generated code, and these do not: %v", current, stale)
	}
}

func TestCompareFindsDifferences(t *testing.T) {
	for _, pair := range [][2]any{
		{[]byte(`[1]`), []byte(`[1] `)},
		{[]byte(`1.0`), []byte(`1`)},
		{&[]int{}, new([]int)},
		{false, true},
	} {
		if compare(pair[0], pair[1]) == nil || compare(pair[1], pair[1]) != nil {
			t.Errorf("compare does not tell %v from %v", pair[0], pair[1])
		}
	}
}
