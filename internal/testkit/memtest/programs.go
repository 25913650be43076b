package memtest

import (
	"errors"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"weak"
)

// Node is what the programs of a [Tree] need of a codec's recursive type N.
type Node[N any] struct {
	Name        string
	Left, Right *N
	List        []*N
}

// A Tree adapts a codec, and a recursive type of its tests, to the programs that
// work with every reference and break if decoded values share memory.
type Tree[N any] struct {
	Make    func(Node[N]) *N
	Open    func(*N) Node[N]
	Rename  func(n *N, name string)
	Decoder func(*N) func() *N // encodes once; the result decodes on each call
}

// Decoder returns the Decoder of a [Tree] for a codec whose functions take a *N as a V.
func Decoder[N, V any](marshal func(V) ([]byte, error), unmarshal func([]byte, V) error) func(*N) func() *N {
	return func(source *N) func() *N {
		data, marshalErr := marshal(any(source).(V))
		return func() *N {
			n := new(N)
			if err := errors.Join(marshalErr, unmarshal(data, any(n).(V))); err != nil {
				panic(err)
			}
			return n
		}
	}
}

// calls is how often a program decodes, since a codec may learn from its first calls.
func calls() int {
	if testing.Short() || Instrumented() {
		return 50
	}
	return 300
}

// Run runs each program as a subtest.
func (tr Tree[N]) Run(t *testing.T) {
	t.Run("cleanups and finalizers run", tr.cleanUp)
	t.Run("two strings of each ticket", tr.keepStrings)
	t.Run("one leaf of a tree", tr.keepLeaf)
	t.Run("the first of many jobs", tr.keepJob)
	t.Run("a block serves one call", tr.keepEveryOther)
}

func (tr Tree[N]) leaf(name string) *N { return tr.Make(Node[N]{Name: name}) }

func (tr Tree[N]) leaves(n, nameLength int) []*N {
	list := make([]*N, n)
	for i := range list {
		list[i] = tr.leaf(strings.Repeat("x", nameLength) + strconv.Itoa(i))
	}
	return list
}

// each returns the results of as many calls of keep as a program makes.
func each[T any](keep func() T) []T {
	kept := make([]T, calls())
	for i := range kept {
		kept[i] = keep()
	}
	return kept
}

func (tr Tree[N]) cleanUp(t *testing.T) {
	decode := tr.Decoder(tr.Make(Node[N]{Left: tr.leaf("session"), Right: tr.leaf("file")}))
	var cleaned, finalized atomic.Int64
	for range calls() {
		user := tr.Open(decode())
		if err := Catch(func() { runtime.AddCleanup(user.Left, func(*N) { cleaned.Add(1) }, user.Right) }); err != nil {
			t.Fatal(err)
		}
		runtime.SetFinalizer(user.Right, func(*N) { finalized.Add(1) })
	}
	// The deadline only ends a failing run.
	for deadline := time.Now().Add(time.Minute); finalized.Load() < int64(calls()) || cleaned.Load() < int64(calls()); {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatalf("of %d each, %d cleanups and %d finalizers ran", calls(), cleaned.Load(), finalized.Load())
		}
	}
}

func (tr Tree[N]) keepStrings(t *testing.T) {
	decode := tr.Decoder(tr.Make(Node[N]{Left: tr.leaf("ticket-1234"), Right: tr.leaf("someone@example.com"), List: tr.leaves(40, 70)}))
	const perTicket = 2 * (BlockLimit + 24) // a string's header takes 16 bytes, and their list is rounded up
	CheckRetention(t, "ID and e-mail", int64(calls())*perTicket, func() any {
		return each(func() [2]string {
			ticket := tr.Open(decode())
			return [2]string{tr.Open(ticket.Left).Name, tr.Open(ticket.Right).Name}
		})
	})
}

func (tr Tree[N]) grow(levels int) *N {
	if levels == 1 {
		return tr.leaf("leaf")
	}
	return tr.Make(Node[N]{Left: tr.grow(levels - 1), Right: tr.grow(levels - 1)})
}

func (tr Tree[N]) keepLeaf(t *testing.T) {
	const limit = 2 << 10
	leafOf := func(levels int) func() any {
		decode := tr.Decoder(tr.grow(levels))
		return func() any {
			n := decode()
			for range levels / 2 {
				n = tr.Open(n).Right
			}
			for tr.Open(n).Left != nil {
				n = tr.Open(n).Left
			}
			return n
		}
	}
	small, levels := leafOf(6), 18
	CheckRetention(t, "small trees", int64(calls())*limit/2, func() any { return each(small) })
	if testing.Short() || Instrumented() {
		levels = 11
	}
	CheckRetention(t, "a large tree", limit, leafOf(levels))
}

func (tr Tree[N]) keepJob(t *testing.T) {
	const resultSize = 64 << 10
	decode := tr.Decoder(tr.Make(Node[N]{List: tr.leaves(100, 4)}))
	each(decode)
	CheckRetention(t, "a job with its result", resultSize+BlockLimit, func() any {
		jobs := tr.Open(decode()).List
		for _, job := range jobs {
			tr.Rename(job, strings.Repeat("r", resultSize))
		}
		return jobs[0]
	})
}

func (tr Tree[N]) keepEveryOther(t *testing.T) {
	decode := tr.Decoder(tr.leaf(strings.Repeat("x", 2*tiny)))
	var dropped []weak.Pointer[byte]
	kept := each(func() *N {
		text := reflect.ValueOf(tr.Open(decode()).Name).UnsafePointer()
		dropped = append(dropped, weak.Make((*byte)(text)))
		return decode()
	})
	runtime.GC()
	for i, text := range dropped {
		if text.Value() != nil {
			t.Fatalf("the text of call %d outlives its result", 2*i)
		}
	}
	runtime.KeepAlive(kept)
}

// CheckRepeatedKey checks that the size of a map follows the keys that it ends up with.
// decode returns a map from an input of the given keys, which are all of four digits.
func CheckRepeatedKey(t *testing.T, name string, decode func(keys []string) any) {
	t.Helper()
	entries := 100_000 // about 1 MB
	if testing.Short() || Instrumented() {
		entries = 5000
	}
	keys := func(n, distinct int) []string {
		list := make([]string, n)
		for i := range list {
			list[i] = strconv.Itoa(1000 + i%distinct)
		}
		return list
	}
	// The last key and value may each lie in a block of their own.
	const perEntry = 1<<10 + BlockLimit + BoxLimit
	for _, distinct := range []int{1, 20} {
		CheckRetention(t, name+", "+strconv.Itoa(distinct)+" keys", int64(distinct)*perEntry, func() any { return decode(keys(entries, distinct)) })
	}
	CheckRetention(t, name+", after large maps", perEntry, func() any {
		for range 20 {
			decode(keys(300, 300))
		}
		return decode(keys(1, 1))
	})
}

// CheckStream checks that each value of a stream keeps memory in proportion to its own
// bytes. open returns what decodes the next of n values, each a list of one short string.
func CheckStream(t *testing.T, name string, open func(n int) (next func() any)) {
	t.Helper()
	n := 100_000
	if testing.Short() || Instrumented() {
		n = 3000
	}
	read := func() ([]any, func() any) {
		next, values := open(n), make([]any, n)
		for i := range values {
			values[i] = next()
		}
		return values, next
	}
	const perValue = 256 // less than a block, and enough for a decoder's own tables
	CheckRetention(t, name+", all values and the decoder", int64(n)*perValue, func() any {
		values, next := read()
		return []any{values, next}
	})
	CheckRetention(t, name+", one value", perValue, func() any {
		values, _ := read()
		return values[n/2]
	})
}
