package cases

import (
	"testing"

	"github.com/taut/taut/bench/libraries/pipe"
)

// A result that varied from call to call could not be compared between builds.
func TestResultsAreRight(t *testing.T) {
	for _, row := range Rows() {
		t.Run(row.Name, func(t *testing.T) {
			entries, err := row.Load()
			if err != nil {
				t.Fatal(err)
			}
			want := entries[0].Check()
			for _, e := range entries {
				if e.Contender != pipe.Standard && e.Contender != pipe.Taut {
					continue
				}
				if got := e.Check(); got.Err != "" || got.Exact != want.Exact {
					t.Errorf("got %+v, want %+v", got, want)
				}
			}
		})
	}
}
