package prototest

import (
	"fmt"
	"runtime/debug"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/seeds"
)

// ForSeeds runs about n rounds of check, and stops after a few failures.
// The seed alone decides a round's type and values.
func ForSeeds(t *testing.T, types []protoreflect.MessageType, n int, check func(g *Gen, mt protoreflect.MessageType) error) {
	t.Helper()
	seeds.Run(t, "PROTO", n, func(seed uint64) error {
		mt := types[seed%uint64(len(types))]
		if err := Catch(func() error { return check(New(seed), mt) }); err != nil {
			return fmt.Errorf("%s: %w", mt.Descriptor().FullName(), err)
		}
		return nil
	})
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
