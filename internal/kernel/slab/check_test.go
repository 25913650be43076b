//go:build tautcheck

package slab

import (
	"reflect"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

func TestTextIsInRegions(t *testing.T) {
	g := newGroup(false)
	g.textUse.rate = rateScale // so that a block is as large as the input
	memtest.IsRegion(t, "block of text", mem.StringData(g.String([]byte("abc"), 100)), 100)
	src := mem.Data(make([]byte, ShortText))
	g.ShortString(src, 100-ShortText-len("abc")+1)
	memtest.Overruns(t, "block of text", func() { g.ShortString(src, 1) }) // without asking HasRoom

	var w Window
	memtest.IsRegion(t, "window", mem.StringData(w.Copy(g, make([]byte, 110), 10, 20)), 100)
	memtest.Overruns(t, "window", func() { w.Cut(100, 111) })
}

func TestElementsAreInRegions(t *testing.T) {
	const region = "slab's array"
	type pair struct { // for which reflect allocates
		P *int
		N int
	}
	for _, isArena := range []bool{false, true} {
		for _, kind := range []*Kind{Words, NewKind(reflect.TypeFor[pair]())} {
			g := newGroup(isArena)
			list := g.List(kind)
			list.Add()
			memtest.IsRegion(t, region, list.base, list.end) // a block, a scratch run or a chunk
			for len(list.filled) == 0 {
				list.Add()
			}
			memtest.IsRegion(t, region, list.base, list.end) // the run that it spills into
			for !list.Full() {
				list.Take()
			}
			memtest.Overruns(t, region, func() { list.Take() })
			memtest.Overruns(t, region, func() { list.Clear(list.base, list.end/list.size+1) })
		}
	}
	memtest.IsRegion(t, region, newGroup(false).Slab(Words).Array(101), 101*8)
}
