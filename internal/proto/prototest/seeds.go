package prototest

import (
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/memtest"
)

func envNumber(t *testing.T, name string, fallback uint64) uint64 {
	t.Helper()
	s := os.Getenv(name)
	if s == "" {
		return fallback
	}
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return n
}

// Scaled cuts n down for short and instrumented runs.
func Scaled(n int) int {
	if testing.Short() || memtest.Instrumented() {
		return max(1, n/6)
	}
	return n
}

// ForSeeds runs about n rounds of check, and stops after a few failures.
// The seed alone decides a round's type and values.
func ForSeeds(t *testing.T, types []protoreflect.MessageType, n int, check func(g *Gen, mt protoreflect.MessageType) error) {
	t.Helper()
	first, failures := envNumber(t, "TAUT_PROTO_SEED", 0), 0
	for i := range uint64(Scaled(n)) * envNumber(t, "TAUT_PROTO_ROUNDS", 1) {
		seed := first + i
		mt := types[seed%uint64(len(types))]
		if err := Catch(func() error { return check(New(seed), mt) }); err != nil {
			t.Errorf("TAUT_PROTO_SEED=%d, %s: %v", seed, mt.Descriptor().FullName(), err)
			if failures++; failures == 3 {
				return
			}
		}
	}
}

// Catch turns a panic in f into an error.
func Catch(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%.3000s", r, debug.Stack())
		}
	}()
	return f()
}
