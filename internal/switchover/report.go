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
	Compared, Differed, SkippedTargets, SkippedMarshalers uint64
}

var (
	bySkip            [OwnMarshaler + 1]atomic.Uint64
	differed, samples atomic.Uint64
)

// Counted returns the counts since the process started.
func Counted() Counts {
	return Counts{bySkip[NoSkip].Load(), differed.Load(), bySkip[FilledTarget].Load(), bySkip[OwnMarshaler].Load()}
}

// count notes a sampled call. The log shows that all is well, ever more rarely.
func count(skip Skip) {
	bySkip[skip].Add(1)
	n := samples.Add(1)
	for n%10 == 0 {
		n /= 10
	}
	if s := current.Load(); n == 1 && s.Report == nil {
		c := Counted()
		s.log(slog.LevelInfo, "taut: shadow mode", "compared", c.Compared, "differed", c.Differed,
			"skipped_targets", c.SkippedTargets, "skipped_marshalers", c.SkippedMarshalers)
	}
}

func report(d Difference) {
	differed.Add(1)
	if s := current.Load(); s.Report != nil {
		s.Report(d)
	} else if logged.add(d) {
		s.log(slog.LevelWarn, "taut: differs from the reference", "call", d.Call, "type", d.Type, "path", d.Path, "cause", d.Cause)
	}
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

var logged kinds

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
