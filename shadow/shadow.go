// Package shadow lets a service try taut on its real traffic before it relies on
// it. One setting covers all of taut's drop-in packages, each of which has a
// reference: the package that it replaces.
//
// No program needs to import this package. The environment variables TAUT_MODE
// (taut, shadow or reference) and TAUT_SHADOW_RATE (0 to 1) are read at start-up,
// and override what [Configure] sets.
package shadow

import (
	"log/slog"

	"github.com/taut/taut/internal/switchover"
)

// Mode says who serves a call.
type Mode int

const (
	// Off gives every call to taut alone. It is the default, and TAUT_MODE=taut.
	Off = Mode(switchover.Taut)
	// On gives a sample of the calls to both taut and the reference. Such a call
	// returns the reference's result, and a difference is reported. It is TAUT_MODE=shadow.
	On = Mode(switchover.Shadow)
	// Reference gives every call to the reference alone. It is TAUT_MODE=reference.
	Reference = Mode(switchover.Reference)
)

// Config holds the settings of the whole process.
type Config struct {
	Mode Mode
	// Rate is the share of calls that are compared, up to 1. Zero means 0.01, and so
	// does a rate out of range, which is logged as an error.
	Rate float64
	// Report gets every difference, on the goroutine of the call that showed it.
	// If it is set, no differences, skips or counts are logged.
	Report func(Difference)
	// Logger gets a warning for the first difference of each kind, the name of each
	// type that is skipped, and the counts after 1, 10, 100... sampled calls. Nil means
	// [slog.Default].
	Logger *slog.Logger
}

// Configure replaces the settings. It is safe to call while others use taut.
func Configure(c Config) {
	switchover.Set(switchover.Settings{Mode: switchover.Mode(c.Mode), Rate: c.Rate, Logger: c.Logger, Report: adapt(c.Report)})
}

func adapt(report func(Difference)) func(switchover.Difference) {
	if report == nil {
		return nil
	}
	return func(d switchover.Difference) { report(Difference(d)) }
}

// Difference says where taut and the reference disagreed. It holds nothing of the
// payload: no value, no key of a map and no text of an error.
type Difference struct {
	// Call is the function, such as "json.Unmarshal".
	Call string
	// Type is the Go type or the full name of the Protobuf message.
	Type string
	// Path leads to the first field that differs, as in "Items[3].Labels[key].Price",
	// where "[key]" stands for any key. It is empty for the value as a whole.
	Path string
	// Cause says whether the results or the errors differ, or taut panicked.
	Cause string
}

// Counts says what became of the sampled calls.
type Counts struct {
	// Compared counts the outermost calls that went to both, and Differed all calls that
	// were reported, nested ones too.
	Compared, Differed uint64
	// SkippedTargets counts the outermost calls that decoded on top of data, and
	// SkippedMarshalers those that a user's own code kept from being compared.
	SkippedTargets, SkippedMarshalers uint64
	// NestedCompared and NestedSkipped count the calls that marshal and unmarshal methods
	// made. One outermost call can cause thousands, each of which checks only a part.
	NestedCompared, NestedSkipped uint64
}

// Counted returns the counts since the process started.
func Counted() Counts { return Counts(switchover.Counted()) }
