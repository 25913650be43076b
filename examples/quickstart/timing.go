package main

import (
	"fmt"

	"github.com/taut/taut/internal/measure"
)

// calls are those of one library. The round trip has checked their errors.
type calls struct{ unmarshal, marshal func() }

// race times taut beside the reference, as taut bench does, and returns the table.
func race(timing measure.Config, reference string, ours, theirs calls) string {
	row := func(name string, ours, theirs func()) string {
		results := timing.Compare([]measure.Task{func() func() { return ours }, func() func() { return theirs }})
		taut, other := results[0], results[1]
		return fmt.Sprintf("%-9s %12s %8.0f %15s %8.0f %8.1fx\n", name,
			measure.FormatTime(taut.Nanos), taut.Allocs, measure.FormatTime(other.Nanos), other.Allocs, other.Nanos/taut.Nanos)
	}
	return fmt.Sprintf("%-9s %12s %8s %15s %8s %9s\n", "", "taut", "allocs", reference, "allocs", "speed-up") +
		row("Unmarshal", ours.unmarshal, theirs.unmarshal) + row("Marshal", ours.marshal, theirs.marshal)
}
