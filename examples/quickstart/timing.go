package main

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"
)

// cost is what one call takes.
type cost struct {
	nanos, allocs float64
}

// costs holds taut's cost, then the reference's.
type costs [2]cost

// race runs the two functions in turn, in short slices, until budget is spent,
// and returns the median slice of each. Taking turns evens out a busy machine.
func race(budget time.Duration, ours, theirs func() error) (costs, error) {
	var samples [2][]cost
	for start := time.Now(); len(samples[0]) == 0 || time.Since(start) < budget; {
		for i, f := range []func() error{ours, theirs} {
			c, err := timeSlice(budget/40, f)
			if err != nil {
				return costs{}, err
			}
			samples[i] = append(samples[i], c)
		}
	}
	return costs{median(samples[0]), median(samples[1])}, nil
}

// timeSlice calls f for about length, in growing batches so that reading the
// clock costs next to nothing.
func timeSlice(length time.Duration, f func() error) (cost, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	calls, start := 0, time.Now()
	for calls == 0 || time.Since(start) < length {
		for range 1 + calls/8 {
			if err := f(); err != nil {
				return cost{}, err
			}
			calls++
		}
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return cost{float64(elapsed) / float64(calls), float64(after.Mallocs-before.Mallocs) / float64(calls)}, nil
}

func median(samples []cost) cost {
	slices.SortFunc(samples, func(a, b cost) int { return cmp.Compare(a.nanos, b.nanos) })
	return samples[len(samples)/2]
}

func table(reference string, decode, encode costs) string {
	const layout = "%-9s %12s %8s %15s %8s %9s\n"
	row := func(name string, c costs) string {
		return fmt.Sprintf(layout, name,
			formatTime(c[0].nanos), strconv.FormatFloat(c[0].allocs, 'f', 0, 64),
			formatTime(c[1].nanos), strconv.FormatFloat(c[1].allocs, 'f', 0, 64),
			fmt.Sprintf("%.1fx", c[1].nanos/c[0].nanos))
	}
	return fmt.Sprintf(layout, "", "taut", "allocs", reference, "allocs", "speed-up") +
		row("Unmarshal", decode) + row("Marshal", encode)
}

func formatTime(nanos float64) string {
	switch {
	case nanos < 1e3:
		return fmt.Sprintf("%.0f ns", nanos)
	case nanos < 1e6:
		return fmt.Sprintf("%.2f µs", nanos/1e3)
	default:
		return fmt.Sprintf("%.2f ms", nanos/1e6)
	}
}
