package json_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

// decodeFromItself decodes doc from memory that the arena has freed. That memory is cleared
// and overwritten from the target's first list of one-byte numbers on.
func decodeFromItself(doc []byte, offset int, target target) error {
	numbers := make([]int, len(doc)) // base64 would become text, which is never reused
	for i, c := range doc {
		numbers[i] = int(c)
	}
	lists := encoded([][]int{make([]int, offset), numbers})
	return memtest.Misuse(func() []any {
		var arena json.Arena
		var stale [][]byte
		for range 3 { // until the arena's chunks have settled
			stale = nil
			_ = arena.Unmarshal(lists, &stale)
			arena.Reset()
		}
		v := target()
		_ = arena.Unmarshal(stale[1], v)
		return []any{v, stale}
	})
}

func TestArenaOnItsOwnMemory(t *testing.T) {
	memtest.Fence(t)
	list := func(element string, n int) string { return "[" + strings.Repeat(element+",", n) + element + "]" }
	const comma, quote, backslash = "44", "34", "92"
	for _, c := range []struct {
		doc    string
		target target
	}{
		{list(comma, 300), zero[[]byte]},
		{list(list(quote, 20), 40), zero[[][]int8]},
		{list(backslash, 300), zero[[]*int8]},
		{`{"a\n":` + list(backslash, 90) + `,"b":` + list(quote, 90) + `}`, zero[map[string][]int8]},
		{list(`{"name":"a\u00e9","token":`+list(quote, 9)+`,"tags":["a"],"id":"mismatch"}`, 30), zero[[]record]},
		{list(`{"name":"a\u00e9","token":`+list(quote, 9)+`,"tags":["a"],"score":1.5}`, 30), zero[[]record]},
	} {
		for offset := 0; offset < 800; offset += 37 * stride() {
			if err := decodeFromItself([]byte(c.doc), offset, c.target); err != nil {
				t.Errorf("%T at offset %d: %v", c.target(), offset, err)
				break
			}
		}
	}
	forSeeds(t, 300, func(g *jsontest.Gen) error {
		g.Ordinary = g.OneIn(2)
		around := g.Type()
		typ := reflect.StructOf([]reflect.StructField{{Name: "A", Type: around}, {Name: "B", Type: reflect.TypeFor[[]int8]()}, {Name: "C", Type: around}})
		doc := fmt.Appendf(nil, `{"A":%s,"B":%s,"C":%s}`, g.Document(around), list(jsontest.Pick(g, comma, quote, backslash), g.IntN(200)), g.Document(around))
		return decodeFromItself(doc, g.IntN(64), zeroOf(typ))
	})
}

func TestArenaValuesUsedAfterReset(t *testing.T) {
	memtest.Fence(t)
	forSeeds(t, 150, func(g *jsontest.Gen) error {
		g.Ordinary = true
		typ := g.Type()
		return memtest.Misuse(func() (stale []any) {
			var arena json.Arena
			for range 4 {
				stale = append(stale, zeroOf(typ)(), new(any))
				for _, v := range stale[g.IntN(len(stale)):] { // some are targets again
					_ = arena.Unmarshal(g.Document(typ), v)
				}
				arena.Reset()
				_ = json.Unmarshal(g.Document(typ), jsontest.Pick(g, stale...))
			}
			return stale
		})
	})
}

func TestArenaResetFromMethod(t *testing.T) {
	memtest.Fence(t)
	var arena json.Arena
	for round := range 6 {
		onArenaCall = func(c *callback, _ []byte) error {
			arena.Reset()
			return arena.Unmarshal(encoded(records(round*round)), &c.Got)
		}
		if err := memtest.Misuse(func() []any {
			v := new(interrupted)
			_ = arena.Unmarshal(interruptedDocument, v)
			return []any{v}
		}); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
	arena.Reset()
	must(t, jsontest.CheckUnmarshal(arena.Unmarshal, churnDocument, zero[[]*record]))
}
