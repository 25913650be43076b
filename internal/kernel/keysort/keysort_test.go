package keysort

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 2000 {
		keys := make([]string, r.IntN(1<<r.IntN(10)))
		if round == 0 {
			keys = make([]string, 70_000)
		}
		prefix := strings.Repeat("p", r.IntN(1<<r.IntN(10)))
		for i := range keys {
			key := []byte(prefix)
			for range r.IntN(20) {
				key = append(key, "\x00ab\xff"[r.IntN(4)])
			}
			keys[i] = string(key)
		}
		order := make([]uint64, len(keys))
		Order(keys, order, make([]uint64, len(keys)))
		var got []string
		for _, index := range order {
			got = append(got, keys[index])
		}
		slices.Sort(order)
		if !slices.IsSorted(got) || len(slices.Compact(order)) != len(keys) {
			t.Fatalf("%q came out as %q", keys, got)
		}
	}
}
