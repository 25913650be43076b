package hessian_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/seeds"
)

// decodeFromItself decodes data from memory that the arena has freed, and so overwrites as it goes.
func decodeFromItself(data []byte, offset int, typ reflect.Type) error {
	numbers := listOf() // binary data would become text, which is never reused
	for _, c := range data {
		numbers.Items = append(numbers.Items, int32(c))
	}
	lists := wire(listOf(repeated(0, offset), numbers))
	return prefixed(fmt.Sprintf("%.300x at offset %d into %.600v:", data, offset, typ), memtest.Misuse(func() []any {
		var arena hessian.Arena
		var stale [][]byte
		for range 3 { // until the arena's chunks have settled
			_ = arena.Unmarshal(lists, &stale)
			arena.Reset()
		}
		v := reflect.New(typ).Interface()
		_ = arena.Unmarshal(stale[1], v)
		return []any{v, stale}
	}))
}

func TestArenaOnItsOwnMemory(t *testing.T) {
	memtest.Fence(t)
	shared := listOf(1, 2, "é")
	for _, c := range []struct {
		data []byte
		into any
	}{
		{wire(repeated(-112, 300)), []int8{}}, // a byte that encodes 0
		{wire(openList("", repeated(openList("", repeated(int32('W'), 20).Items...), 30).Items...)), [][]int8{}},
		{marshaled(t, slices.Repeat([]int64{-1}, 100)), []int64{}},
		{wire(openList("", repeated(int64(-1), 100).Items...)), []int64{}},
		{marshaled(t, [][]byte{bytes.Repeat([]byte{0x90}, 5000), bytes.Repeat([]byte{'W'}, 900)}), [][]byte{}},
		{wire(listOf(bytes.Repeat([]byte{0x33}, 200), strings.Repeat("中", 300), shared, shared)), []any{}},
		{wire(objectOf("t.E", "skipped", shared, "bytes", bytes.Repeat([]byte{'Q'}, 300), "any", shared)), everything{}},
		{marshaled(t, accounts(20)), []*account{}},
	} {
		for offset := 0; offset < 400; offset += 400 / seeds.Scaled(42) {
			must(t, decodeFromItself(c.data, offset, reflect.TypeOf(c.into)))
		}
	}
	forSeeds(t, 300, func(g *hessiantest.Gen) error {
		data, typ := coveredInput(g)
		if g.OneIn(2) {
			data, typ = g.Write(g.Graph(3)), reflect.TypeFor[any]()
		}
		return decodeFromItself(data, g.IntN(64), typ)
	})
}

func TestRandomValuesUsedAfterReset(t *testing.T) {
	memtest.Fence(t)
	forSeeds(t, 150, func(g *hessiantest.Gen) error {
		return memtest.Misuse(func() (stale []any) {
			var arena hessian.Arena
			for range 4 {
				data, typ := hessiantest.Pick(g, randomInput, coveredInput)(g)
				v := reflect.New(typ).Interface()
				_ = arena.Unmarshal(data, v)
				arena.Reset()
				stale = append(stale, v)
			}
			return stale
		})
	})
}

func TestArenaIntoAStaleTarget(t *testing.T) {
	memtest.Fence(t)
	var arena hessian.Arena
	data := interruptedInput()
	onUnmarshal = decodeHook
	for range 6 {
		must(t, memtest.Misuse(func() []any {
			stale := new(interrupted)
			must(t, arena.Unmarshal(data, stale))
			target := stale.Before[0]
			arena.Reset()
			_ = arena.Unmarshal(fuzzSeeds(t)[0], target)
			arena.Reset()
			return []any{stale, target}
		}))
	}
}

func TestArenaResetFromMethod(t *testing.T) {
	memtest.Fence(t)
	var arena hessian.Arena
	for round := range 6 {
		onUnmarshal = func(h *hook, decode func(any) error) error {
			arena.Reset()
			_ = arena.Unmarshal(marshaled(t, accounts(round*round)), new(any))
			return decode(&h.Got)
		}
		must(t, memtest.Misuse(func() []any {
			v := new(interrupted)
			_ = arena.Unmarshal(interruptedInput(), v)
			return []any{v}
		}))
	}
	arena.Reset()
	onUnmarshal = decodeHook
	must(t, checkArena(&arena, interruptedInput(), reflect.TypeFor[interrupted]()))
}
