// Package seeds runs the rounds of the codecs' property tests.
package seeds

import (
	"os"
	"strconv"
	"testing"

	"github.com/taut/taut/internal/testkit/memtest"
)

// Scaled cuts n down for short and instrumented runs.
func Scaled(n int) int {
	if testing.Short() || memtest.Instrumented() {
		return max(1, n/6)
	}
	return n
}

// Run runs about n rounds of check, and stops after a few failures. The environment
// variable TAUT_format_SEED is the first seed, and TAUT_format_ROUNDS multiplies n.
func Run(t *testing.T, format string, n int, check func(seed uint64) error) {
	t.Helper()
	prefix, failures := "TAUT_"+format, 0
	first := number(t, prefix+"_SEED", 0)
	for i := range uint64(Scaled(n)) * number(t, prefix+"_ROUNDS", 1) {
		if err := check(first + i); err != nil {
			t.Errorf("%s_SEED=%d: %v", prefix, first+i, err)
			if failures++; failures == 3 {
				return
			}
		}
	}
}

func number(t *testing.T, variable string, fallback uint64) uint64 {
	t.Helper()
	text := os.Getenv(variable)
	if text == "" {
		return fallback
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return n
}
