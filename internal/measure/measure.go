// Package measure compares the CPU cost of functions on a noisy machine.
//
// The functions run in turn, in short slices, beside a live heap of a fixed
// size. A slice is timed by the CPU time of the whole process, so the collector
// counts, and a function's result is the median of its slices.
//
// Each function pays for its own garbage. A slice starts on a collected heap,
// is stretched to span a whole number of collections, and waits for the last
// of them. A function that allocates too slowly for that is charged in
// proportion: garbage that fills 0.4 of the room between two collections pays
// for 0.4 of a forced one. A forced collection runs no write barriers, so
// slices of a few milliseconds, which rely on this charge, understate the cost
// of pointer-rich garbage: by up to a fifth of the total time.
package measure

import (
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// Config says how long and on how many cores to measure.
type Config struct {
	Rounds int           // slices for each task
	Slice  time.Duration // CPU time of a slice on each core, before it is stretched
	Procs  int           // GOMAXPROCS, and the number of goroutines that run a task at once
}

// A Task returns the function to time. It is called once for each goroutine,
// so that goroutines need not share buffers.
type Task func() func()

// A Remote times a slice of work in another process, given the length of a
// slice here. It returns the CPU time of one call, in nanoseconds.
type Remote func(slice time.Duration) float64

// Result is the cost of one call.
type Result struct {
	Calls  int     // how many a slice had; 0 for a Remote
	Nanos  float64 // CPU time, the collector's included
	Allocs float64 // NaN for a Remote, as is Bytes
	Bytes  float64
}

// sample is one slice, divided by its number of calls.
type sample struct {
	Result
	owed float64 // collections earned less collections run
}

// Compare measures the tasks and then the remotes against each other, and
// returns their medians in the same order. It sets GOMAXPROCS while it runs,
// and must have the process to itself.
func (c Config) Compare(tasks []Task, remotes ...Remote) []Result {
	samples := c.Sample(tasks, remotes...)
	medians := make([]Result, len(samples))
	for i, rounds := range samples {
		medians[i] = Median(rounds)
	}
	return medians
}

// Sample is [Config.Compare] with a result for each round. Those of one round
// were taken close together, so their ratio cancels most of the noise.
func (c Config) Sample(tasks []Task, remotes ...Remote) [][]Result {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(c.Procs))

	runners := make([]runner, len(tasks))
	for i, task := range tasks {
		for range c.Procs {
			runners[i].workers = append(runners[i].workers, task())
		}
	}
	FillHeap()

	samples := make([][]sample, len(tasks))
	results := make([][]Result, len(tasks)+len(remotes))
	var collections []float64
	for round := range c.Rounds {
		for turn := range runners {
			i := (round + turn) % len(runners)
			runners[i].warm(c.Slice)
			touchHeap()
			collections = append(collections, float64(cpuTimeOf(runtime.GC)))
			samples[i] = append(samples[i], runners[i].slice())
		}
		for i, remote := range remotes {
			result := Result{Nanos: remote(c.Slice), Allocs: math.NaN(), Bytes: math.NaN()}
			results[len(tasks)+i] = append(results[len(tasks)+i], result)
		}
	}

	for i, rounds := range samples {
		collection := median(collections, func(t float64) float64 { return t })
		for _, s := range rounds {
			s.Nanos += s.owed * collection
			results[i] = append(results[i], s.Result)
		}
	}
	return results
}

// Median returns the median of each figure over the rounds of one task.
func Median(rounds []Result) Result {
	return Result{
		Calls:  rounds[0].Calls,
		Nanos:  median(rounds, func(r Result) float64 { return r.Nanos }),
		Allocs: median(rounds, func(r Result) float64 { return r.Allocs }),
		Bytes:  median(rounds, func(r Result) float64 { return r.Bytes }),
	}
}

// runner runs one task.
type runner struct {
	workers []func()
	calls   int // by each worker in a slice; 0 until warm has chosen it
}

// maxStretch is how many times longer than asked a slice may become in order
// to span a collection.
const maxStretch = 3

// warm refills the sync.Pools that were emptied during the other tasks' turns.
// The first time, it also finds how many calls make a slice.
func (r *runner) warm(slice time.Duration) {
	if r.calls > 0 {
		r.run(1)
		return
	}
	var before, after runtime.MemStats
	for n := 1; r.calls == 0; n *= 2 {
		runtime.ReadMemStats(&before)
		spent := cpuTimeOf(func() { r.run(n) }) / time.Duration(len(r.workers))
		runtime.ReadMemStats(&after)
		// A first call runs on cold pools, so it is only trusted if it is long.
		if spent > slice || (n > 1 && spent > slice/8) {
			perSlice := float64(n) * float64(slice) / float64(spent)
			perCollection := float64(n) * LiveHeap / float64(after.TotalAlloc-before.TotalAlloc+1)
			if perCollection <= maxStretch*perSlice {
				perSlice = perCollection * max(1, math.Round(perSlice/perCollection))
			}
			r.calls = max(1, int(math.Round(perSlice)))
		}
	}
}

// slice times one slice. The heap must have just been collected.
func (r *runner) slice() sample {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	spent := cpuTimeOf(func() {
		r.run(r.calls)
		// Turning the collector off waits for a collection that is under way.
		debug.SetGCPercent(debug.SetGCPercent(-1))
	})
	runtime.ReadMemStats(&after)

	calls := float64(r.calls * len(r.workers))
	garbage := float64(after.TotalAlloc - before.TotalAlloc)
	earned := garbage / float64(before.NextGC-before.HeapAlloc)
	return sample{
		Result: Result{
			Calls:  int(calls),
			Nanos:  float64(spent) / calls,
			Allocs: float64(after.Mallocs-before.Mallocs) / calls,
			Bytes:  garbage / calls,
		},
		owed: (earned - float64(after.NumGC-before.NumGC)) / calls,
	}
}

// run calls every worker n times, all workers at once.
func (r *runner) run(n int) {
	if len(r.workers) == 1 {
		repeat(r.workers[0], n)
		return
	}
	var group sync.WaitGroup
	for _, work := range r.workers {
		group.Go(func() { repeat(work, n) })
	}
	group.Wait()
}

func repeat(f func(), n int) {
	for range n {
		f()
	}
}

func cpuTimeOf(f func()) time.Duration {
	start := CPUTime()
	f()
	return CPUTime() - start
}

func median[T any](items []T, value func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
