package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/testkit/memtest"
)

type workload struct {
	name          string
	entries, hint int
	key           func(i int) string
}

var workloads = []workload{
	{"10M decimal keys, presized", 10e6, 10e6, strconv.Itoa},
	{"2M keys of 36 bytes, grown", 2e6, 0, uuid},
	{"100K URLs, grown", 100e3, 0, url},
	{"1K decimal keys, grown", 1e3, 0, strconv.Itoa},
}

func uuid(i int) string {
	r := rand.NewPCG(uint64(i), 1)
	a, b := r.Uint64(), r.Uint64()
	return fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", a>>32, uint16(a>>16), uint16(a), b>>48, b<<16>>16)
}

func url(i int) string {
	return "https://example.com/" + strings.Repeat("section/", i%19) + strconv.Itoa(i)
}

// figures has one for each of labels.
type figures [len(labels)]float64

var labels = [...]string{"Forced collection, ms", "Bytes for each entry", "`Set`, ns", "`Get` hit, ns", "`Get` miss, ns", "`Delete` and `Set` again, ns"}

// keys are parts of one string, as in a request, and so cost the collector nothing.
type keys struct {
	text    string
	ends    []int32
	numbers []int32
}

func (w workload) keys(n int, number func(i int) int) keys {
	k := keys{ends: make([]int32, 1, n+1), numbers: make([]int32, n)}
	var text strings.Builder
	for i := range k.numbers {
		k.numbers[i] = int32(number(i))
		text.WriteString(w.key(int(k.numbers[i])))
		k.ends = append(k.ends, int32(text.Len()))
	}
	k.text = text.String()
	return k
}

func (k keys) at(i int) string { return k.text[k.ends[i]:k.ends[i+1]] }

// measure fills a map in order, and looks keys up at random.
func (w workload) measure(c contender) figures {
	const lookups = 1e6
	r := rand.New(rand.NewPCG(1, 2))
	all := w.keys(w.entries, func(i int) int { return i })
	hits := w.keys(lookups, func(int) int { return r.IntN(w.entries) })
	misses := w.keys(lookups, func(int) int { return w.entries + r.IntN(w.entries) })

	before, fills := memtest.LiveHeap(), max(1, lookups/w.entries)
	var m subject
	set := nanos(fills*w.entries, func() {
		for range fills {
			m = c.make(w.hint)
			for i := range w.entries {
				m.set(all.at(i), i)
			}
		}
	})
	size := memtest.LiveHeap() - before
	if m.offHeap != nil {
		size += m.offHeap()
	}
	collections := []float64{nanos(1e6, runtime.GC), nanos(1e6, runtime.GC), nanos(1e6, runtime.GC)}
	slices.Sort(collections)

	lookUp := func(k keys, present bool) float64 {
		return nanos(lookups, func() {
			for i, want := range k.numbers {
				if got, ok := m.get(k.at(i)); ok != present || ok && got != int(want) {
					log.Fatalf("%s: got %d, %t for %q", c.name, got, ok, k.at(i))
				}
			}
		})
	}
	hit, miss := lookUp(hits, true), lookUp(misses, false)
	churn := nanos(lookups, func() {
		for i, number := range hits.numbers {
			m.delete(hits.at(i))
			m.set(hits.at(i), int(number))
		}
	})
	runtime.KeepAlive(all)
	return figures{collections[1], float64(size) / float64(w.entries), set, hit, miss, churn}
}

// nanos returns the time that f takes, divided by n.
func nanos(n int, f func()) float64 {
	start := time.Now()
	f()
	return float64(time.Since(start)) / float64(n)
}
