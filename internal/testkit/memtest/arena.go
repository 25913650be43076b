package memtest

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// Strings remembers the strings of an arena's results, which must never change.
// The zero value is ready.
type Strings struct{ kept, copies []string }

// Keep adds every string in v, map keys included. hidden is as in [Decoding].
func (s *Strings) Keep(v any, hidden func(any) []any) {
	for _, p := range partsOf(reflect.ValueOf(v), hidden) {
		if p.value.Kind() == reflect.String {
			s.kept, s.copies = append(s.kept, p.value.String()), append(s.copies, strings.Clone(p.value.String()))
		}
	}
}

// Check reports a string that has changed since it was kept.
func (s *Strings) Check() error {
	for i, kept := range s.kept {
		if kept != s.copies[i] {
			return fmt.Errorf("the string %.100q has become %.100q", s.copies[i], kept)
		}
	}
	return nil
}

// Misuse runs f, which misuses an arena and returns the values that came of it. Those may hold
// anything, but f must not panic or write outside the arena, and reading them must be safe.
func Misuse(f func() (values []any)) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	return Catch(func() {
		var texts Strings
		texts.Keep(f(), nil)
	})
}

// Fence fills the heap with marked objects of every size, with holes between them for
// the test's own allocations. When the test ends, it reports any that was written to.
func Fence(t *testing.T) {
	const mark, largest = 0xa5, 32 << 10
	var posts [][]byte
	for size := tiny; size <= largest; size++ {
		size = cap(slices.Grow([]byte(nil), size)) // the end of its size class
		for range max(8, 8<<10/size) {
			posts = append(posts, bytes.Repeat([]byte{mark}, size))
		}
	}
	for i := 0; i < len(posts); i += 2 {
		posts[i] = nil
	}
	runtime.GC()
	t.Cleanup(func() {
		runtime.GC() // which ends the process if it meets a bad pointer
		spoilt := 0
		for _, post := range posts {
			spoilt += len(post) - bytes.Count(post, []byte{mark})
		}
		if spoilt > 0 {
			t.Errorf("%d bytes of other allocations were overwritten", spoilt)
		}
	})
}

// CheckWarmArena reports if cycle, which decodes and then resets, allocates more than
// limit times once its arena is warm.
func CheckWarmArena(t *testing.T, name string, limit float64, cycle func() error) {
	t.Helper()
	SkipIfInstrumented(t)
	var err error
	run := func() { err = errors.Join(err, cycle()) }
	for range 5 {
		run()
	}
	if n := testing.AllocsPerRun(10, run); n > limit || err != nil {
		t.Errorf("%s: %v allocations, want at most %v; error %v", name, n, limit, err)
	}
}
