package slab

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
)

func TestTextIsCopiedAndNeverReused(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, isArena := range []bool{false, true} {
		g, want := newGroup(isArena), map[*string]string{}
		for range 50 {
			input := make([]byte, 3000+ShortText)
			for k := range input {
				input[k] = byte(r.Uint32())
			}
			var w Window
			var to int
			for from := 0; from < 3000; from = to {
				to = min(from+1+r.IntN(1<<r.IntN(10)), 3000)
				var s string
				switch {
				case r.IntN(2) == 0:
					s = w.Copy(g, input, from, to)
				case to-from <= ShortText && g.HasRoom():
					s = g.ShortString(mem.Pointer(&input[from]), to-from)
				default:
					s = g.String(input[from:to], len(input)-from)
				}
				want[&s] = string(input[from:to])
				if !isArena && max(g.text.size, w.End-w.Start) > BlockSize {
					t.Fatalf("a block has %d bytes, and a window %d", g.text.size, w.End-w.Start)
				}
			}
			clear(input)
			if g.Finish(); isArena {
				g.reset()
			}
		}
		for got, text := range want {
			if *got != text {
				t.Fatalf("%q has become %q", text, *got)
			}
		}
	}
}

func TestBoxesReachFewBlocksOfText(t *testing.T) {
	g, r := newGroup(false), rand.New(rand.NewPCG(1, 2))
	g.Start(1 << 20)
	reached := map[mem.Pointer]map[mem.Pointer]bool{}
	for range 5000 {
		text := strings.Repeat("x", 1+r.IntN(1<<r.IntN(9)))
		before := g.boxes.next
		box := g.Box(g.String([]byte(text), 1<<20))
		if *(*string)(box) != text {
			t.Fatalf("a box holds %q for %q", *(*string)(box), text)
		}
		if len(text) > MaxShared {
			if g.boxes.next != before {
				t.Fatal("a long string shares its box")
			}
			continue
		}
		if reached[g.boxes.base] == nil {
			reached[g.boxes.base] = map[mem.Pointer]bool{}
		}
		if reached[g.boxes.base][g.text.base] = true; len(reached[g.boxes.base]) > maxReach {
			t.Fatal("a block of boxes reaches too many of text")
		}
	}
}

func TestBlocksFitWhatCallsUse(t *testing.T) {
	const input = 400
	g := newGroup(false)
	call := func(text int) (blocks, room int) {
		g.Start(input)
		for n := 0; n < text; n += 10 {
			before := g.text.base
			if g.String([]byte("0123456789"), input-n); g.text.base != before {
				blocks, room = blocks+1, room+g.text.size
			}
		}
		g.Finish()
		return blocks, room
	}
	for _, text := range []int{100, 380, 20, 200} {
		if blocks, _ := call(text); blocks > 6 {
			t.Errorf("a first call with %d bytes of text takes %d blocks", text, blocks)
		}
		for range 20 {
			call(text)
		}
		if blocks, room := call(text); blocks != 1 || room > text+text/8+32 {
			t.Errorf("%d bytes of text take %d blocks of %d bytes in all", text, blocks, room)
		}
	}
}
