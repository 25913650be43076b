// Package switchover decides, for the whole process, whether a call goes to taut,
// to its reference or to both, and reports where the two differ. Package shadow
// is its public face, and each format has a package compare that knows its values.
package switchover

import (
	"log/slog"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// Mode says who serves a call.
type Mode int

// The modes.
const (
	Taut Mode = iota
	Shadow
	Reference
)

var modeNames = map[string]Mode{"taut": Taut, "shadow": Shadow, "reference": Reference}

// DefaultRate is the share of calls that are compared unless another is set.
const DefaultRate = 0.01

// Settings are those of the whole process.
type Settings struct {
	Mode   Mode
	Rate   float64
	Report func(Difference)
	Logger *slog.Logger
}

var (
	// on is all that a call reads in the mode Taut.
	on       atomic.Bool
	current  atomic.Pointer[Settings]
	changing sync.Mutex
)

func init() { Set(Settings{}) }

// Set replaces the settings. The environment overrides them, so that an operator
// can always switch back.
func Set(s Settings) {
	if text := variable("TAUT_MODE"); text != "" {
		mode, known := modeNames[text]
		if !known { // whoever mistyped it did not want the default
			mode = Reference
			s.logger().Error("taut: TAUT_MODE is not taut, shadow or reference; using reference", "value", text)
		}
		s.Mode = mode
	}
	if !isShare(s.Rate) {
		s.logger().Error("taut: the shadow mode's Rate is not a number from 0 to 1, such as 0.05", "value", s.Rate, "using", DefaultRate)
		s.Rate = 0
	}
	if s.Rate == 0 {
		s.Rate = DefaultRate
	}
	if text := variable("TAUT_SHADOW_RATE"); text != "" {
		if rate, err := strconv.ParseFloat(text, 64); err == nil && isShare(rate) {
			s.Rate = rate
		} else {
			s.logger().Error("taut: TAUT_SHADOW_RATE is not a number from 0 to 1, such as 0.05", "value", text, "using", s.Rate)
		}
	}
	changing.Lock()
	defer changing.Unlock()
	current.Store(&s)
	on.Store(s.Mode != Taut)
	loggedDifferences.forget()
	loggedSkips.forget()
}

func isShare(rate float64) bool { return rate >= 0 && rate <= 1 }

func variable(name string) string { return strings.ToLower(strings.TrimSpace(os.Getenv(name))) }

func (s *Settings) logger() *slog.Logger {
	if s.Logger != nil {
		return s.Logger
	}
	return slog.Default()
}

// Diverts reports whether the reference is to serve this call, through [Call.Run].
func Diverts() bool { return on.Load() && sampled() }

//go:noinline
func sampled() bool {
	s := current.Load()
	return s.Mode == Reference || s.Mode == Shadow && rand.Float64() < s.Rate
}

// Compares reports whether diverted calls are also given to taut.
func Compares() bool { return current.Load().Mode == Shadow }
