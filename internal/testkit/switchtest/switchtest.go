// Package switchtest sets the mode for the length of a test.
package switchtest

import (
	"testing"

	"github.com/taut/taut/internal/switchover"
)

// Compare has every call compared until t ends, and returns the list that gets the differences.
func Compare(t *testing.T) *[]switchover.Difference {
	var found []switchover.Difference
	Use(t, switchover.Settings{Mode: switchover.Shadow, Rate: 1, Report: func(d switchover.Difference) { found = append(found, d) }})
	return &found
}

// Use applies s until t ends.
func Use(t *testing.T, s switchover.Settings) {
	t.Cleanup(func() { switchover.Set(switchover.Settings{}) })
	t.Setenv("TAUT_MODE", "")
	t.Setenv("TAUT_SHADOW_RATE", "")
	switchover.Set(s)
}

// Count returns what run adds to the counts.
func Count(run func()) switchover.Counts {
	before := switchover.Counted()
	run()
	c := switchover.Counted()
	c.Compared -= before.Compared
	c.Differed -= before.Differed
	c.SkippedTargets -= before.SkippedTargets
	c.SkippedMarshalers -= before.SkippedMarshalers
	c.NestedCompared -= before.NestedCompared
	c.NestedSkipped -= before.NestedSkipped
	return c
}

// InBothModes runs a codec's own test with every call compared, which must raise
// no false alarm, and then with every call given to the reference.
func InBothModes(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name+"/shadow", func(t *testing.T) {
		found, before := Compare(t), switchover.Counted()
		test(t)
		if len(*found) > 0 {
			t.Errorf("%d differences, the first: %+v", len(*found), (*found)[0])
		}
		if switchover.Counted().Compared == before.Compared {
			t.Error("no call was compared")
		}
	})
	t.Run(name+"/reference", func(t *testing.T) {
		Use(t, switchover.Settings{Mode: switchover.Reference})
		before := switchover.Counted()
		test(t)
		if switchover.Counted() != before {
			t.Error("calls were compared")
		}
	})
}
