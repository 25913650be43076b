package switchover_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"math"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/switchtest"
)

func call(trial func() (int, error), referenceErr error) switchover.Call[int] {
	return switchover.Call[int]{
		Name: "call", Type: "T", Trial: trial,
		Reference: func() (int, error) { return 1, referenceErr },
		SameError: errors.Is,
		Diff: func(got, want int) *switchover.Path {
			if got == want {
				return nil
			}
			return switchover.Here().InField("Price").InList(got).InField("Items")
		},
	}
}

func TestCausesNeverQuoteAnError(t *testing.T) {
	secret := errors.New("secret")
	for want, c := range map[string]switchover.Call[int]{
		"taut panicked with a string":                                                               call(func() (int, error) { panic("secret") }, nil),
		"only taut failed, with a *errors.errorString":                                              call(func() (int, error) { return 0, secret }, nil),
		"only the reference failed, with a *errors.errorString":                                     call(func() (int, error) { return 0, nil }, secret),
		"the errors differ: taut's is a *errors.errorString, the reference's a *errors.errorString": call(func() (int, error) { return 0, io.EOF }, secret),
	} {
		found := switchtest.Compare(t)
		if got, _ := c.Run(); got != 1 || len(*found) != 1 || (*found)[0].Cause != want {
			t.Errorf("got %d and %+v, want %q", got, *found, want)
		}
	}
}

func TestLogHasEachKindOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		switchtest.Use(t, switchover.Settings{Mode: switchover.Shadow, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		for i := range 5 {
			_, _ = call(func() (int, error) { return 8 + i, nil }, nil).Run()
		}
		if strings.Count(log.String(), "differs") != 1 || !strings.Contains(log.String(), "call=call type=T path=Items[8].Price") {
			t.Errorf("logged %s", &log)
		}
	})
}

func TestLogNamesWhatWasSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		switchtest.Use(t, switchover.Settings{Mode: switchover.Shadow, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		switchover.ResetCounts()
		skipped, excused := call(nil, nil), call(func() (int, error) { return 2, nil }, nil)
		skipped.Skip = func() switchover.Skip { return switchover.FilledTarget }
		excused.Excuse = func(_, _ switchover.Outcome[int]) switchover.Skip { return switchover.FailedMethod }
		for range 3 {
			_, _ = skipped.Run()
			_, _ = excused.Run()
		}
		for range 4 {
			_, _ = nesting(call(func() (int, error) { return 1, nil }, nil)).MarshalText()
		}
		for _, want := range []string{
			`level=INFO msg="taut: not compared" call=call type=T reason="the target holds data"`,
			`level=INFO msg="taut: not compared" call=call type=T reason="the error may be from your method"`,
			`level=WARN msg="taut: shadow mode has compared no outermost call" compared=0 differed=0 ` +
				`skipped_targets=3 skipped_marshalers=3 nested_compared=4 nested_skipped=0`,
		} {
			if strings.Count(log.String(), want) != 1 {
				t.Errorf("want once: %s\nlogged:\n%s", want, &log)
			}
		}
	})
}

// nesting makes its call from a marshal method.
type nesting switchover.Call[int]

func (n nesting) MarshalText() ([]byte, error) {
	_, err := switchover.Call[int](n).Run()
	return nil, err
}

func TestAPanicHasNoExcuse(t *testing.T) {
	for _, first := range []bool{false, true} {
		found, c := switchtest.Compare(t), call(func() (int, error) { panic(1) }, nil)
		c.TrialFirst, c.Excuse = first, func(_, _ switchover.Outcome[int]) switchover.Skip { return switchover.FailedMethod }
		if got, _ := c.Run(); got != 1 || len(*found) != 1 {
			t.Errorf("got %d and %+v", got, *found)
		}
	}
}

// lockingHandler encodes a record under its lock, by a call that differs.
type lockingHandler struct {
	slog.Handler
	turn    chan struct{}
	handled *sync.WaitGroup
}

func (h lockingHandler) Handle(_ context.Context, r slog.Record) error {
	h.turn <- struct{}{}
	_, err := call(func() (int, error) { return 2, nil }, nil).Run()
	<-h.turn
	if strings.Contains(r.Message, "differs") {
		h.handled.Done()
	}
	return err
}

func TestLogHandlerMayUseTaut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails on a deadlock
		h := lockingHandler{slog.NewTextHandler(io.Discard, nil), make(chan struct{}, 1), new(sync.WaitGroup)}
		switchtest.Use(t, switchover.Settings{Mode: switchover.Shadow, Logger: slog.New(h)})
		h.handled.Add(1)
		slog.New(h).Info("a user's record")
		h.handled.Wait()
		synctest.Wait()
	})
}

func TestEnvironmentOverridesTheProgram(t *testing.T) {
	const calls = 20000
	for _, c := range []struct {
		program     switchover.Mode
		mode, rate  string
		least, most int
		complaint   string
	}{
		{program: switchover.Taut},
		{program: switchover.Shadow, least: 100, most: 320},
		{program: switchover.Reference, mode: "taut"},
		{mode: " Reference\r", least: calls, most: calls},
		{mode: "shadow", rate: "0.5", least: 9400, most: 10600},
		{mode: "shadow", rate: "0"},
		{mode: "shadow", rate: "5%", least: 100, most: 320, complaint: "TAUT_SHADOW_RATE is not a number"},
		{mode: "ref", least: calls, most: calls, complaint: "TAUT_MODE is not"},
	} {
		switchtest.Use(t, switchover.Settings{})
		t.Setenv("TAUT_MODE", c.mode)
		t.Setenv("TAUT_SHADOW_RATE", c.rate)
		var log bytes.Buffer
		switchover.Set(switchover.Settings{Mode: c.program, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		diverted := 0
		for range calls {
			if switchover.Diverts() {
				diverted++
			}
		}
		if diverted < c.least || diverted > c.most || !strings.Contains(log.String(), c.complaint) || c.complaint == "" && log.Len() > 0 {
			t.Errorf("%+v: diverted %d and logged %q", c, diverted, &log)
		}
	}
}

func TestARateOutOfRangeIsReported(t *testing.T) {
	for _, rate := range []float64{-1, 5, math.NaN()} {
		var log bytes.Buffer
		switchtest.Use(t, switchover.Settings{Mode: switchover.Shadow, Rate: rate, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		if !strings.Contains(log.String(), "Rate is not a number from 0 to 1") || !strings.Contains(log.String(), "using=0.01") {
			t.Errorf("rate %v: logged %q", rate, &log)
		}
	}
}
