package switchover

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Difference is shadow.Difference.
type Difference struct {
	Call, Type, Path, Cause string
}

// Counts is shadow.Counts.
type Counts struct {
	Compared, Differed, SkippedTargets, SkippedMarshalers, NestedCompared, NestedSkipped uint64
}

var counts struct {
	compared, differed, skippedTargets, skippedMarshalers, nestedCompared, nestedSkipped, samples atomic.Uint64
}

// Counted returns the counts since the process started.
func Counted() Counts {
	return Counts{
		counts.compared.Load(), counts.differed.Load(), counts.skippedTargets.Load(), counts.skippedMarshalers.Load(),
		counts.nestedCompared.Load(), counts.nestedSkipped.Load(),
	}
}

// record counts and reports a sampled call.
func record(call, typ string, v verdict) {
	s := current.Load()
	counterOf(v.skip, isNested()).Add(1)
	// Keeping any part of a Call would move its functions to the heap, in every diverted call.
	describe := func(cause string) Difference {
		return Difference{Call: strings.Clone(call), Type: strings.Clone(typ), Path: v.path.String(), Cause: cause}
	}
	switch {
	case v.cause != "":
		counts.differed.Add(1)
		s.report(describe(v.cause))
	case v.skip != NoSkip && s.Report == nil:
		if d := describe(skipReasons[v.skip]); loggedSkips.add(d) {
			s.log(slog.LevelInfo, "taut: not compared", "call", d.Call, "type", d.Type, "reason", d.Cause)
		}
	}
	if isPowerOfTen(counts.samples.Add(1)) && s.Report == nil {
		s.logCounts(Counted())
	}
}

func counterOf(skip Skip, nested bool) *atomic.Uint64 {
	switch {
	case nested && skip == NoSkip:
		return &counts.nestedCompared
	case nested:
		return &counts.nestedSkipped
	case skip == NoSkip:
		return &counts.compared
	case skip == FilledTarget:
		return &counts.skippedTargets
	}
	return &counts.skippedMarshalers
}

func isPowerOfTen(n uint64) bool {
	for n%10 == 0 {
		n /= 10
	}
	return n == 1
}

func (s *Settings) report(d Difference) {
	if s.Report != nil {
		s.Report(d)
	} else if loggedDifferences.add(d) {
		s.log(slog.LevelWarn, "taut: differs from the reference", "call", d.Call, "type", d.Type, "path", d.Path, "cause", d.Cause)
	}
}

// logCounts shows that all is well, or that the lack of reports means little.
func (s *Settings) logCounts(c Counts) {
	level, message := slog.LevelInfo, "taut: shadow mode"
	if c.Compared == 0 {
		level, message = slog.LevelWarn, "taut: shadow mode has compared no outermost call"
	}
	s.log(level, message, "compared", c.Compared, "differed", c.Differed,
		"skipped_targets", c.SkippedTargets, "skipped_marshalers", c.SkippedMarshalers,
		"nested_compared", c.NestedCompared, "nested_skipped", c.NestedSkipped)
}

// log waits only briefly for its record: the diverted call may come from the log's
// own handler, which may hold a lock until that call returns.
func (s *Settings) log(level slog.Level, message string, attributes ...any) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.logger().Log(context.Background(), level, message, attributes...)
	}()
	select {
	case <-done:
	case <-time.After(50 * time.Millisecond):
	}
}

// kinds is a bounded set of differences, whatever their indexes in lists.
type kinds struct {
	mu   sync.Mutex
	seen map[Difference]bool
}

const maxLogged = 1000

// Skips have a set of their own, so that they cannot crowd out a difference.
var loggedDifferences, loggedSkips kinds

// add reports whether d is of a new kind, for which there was room.
func (k *kinds) add(d Difference) bool {
	d.Path = withoutIndexes(d.Path)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.seen[d] || len(k.seen) == maxLogged {
		return false
	}
	k.seen[d] = true
	return true
}

func (k *kinds) forget() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.seen = map[Difference]bool{}
}

func withoutIndexes(path string) string {
	steps := strings.Split(path, "[")
	for i := 1; i < len(steps); i++ {
		steps[i] = strings.TrimLeft(steps[i], "0123456789")
	}
	return strings.Join(steps, "[")
}
