//go:build tautcheck

package mem_test

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

// declared returns a region in the middle of a larger allocation.
func declared(name string, size int) mem.Pointer {
	p := mem.Data(make([]byte, size+128)[64:])
	mem.Declare(name, p, size)
	return p
}

func TestEveryAccessStopsAtBothEnds(t *testing.T) {
	const size = 200
	other := mem.Data(make([]byte, 64))
	for name, c := range map[string]struct {
		width  int
		access func(p mem.Pointer, i int)
	}{
		"Add":           {1, func(p mem.Pointer, i int) { mem.Add(p, i) }},
		"At":            {3, func(p mem.Pointer, i int) { mem.At[[3]byte](p, i) }},
		"Load8":         {1, func(p mem.Pointer, i int) { mem.Load8(p, i) }},
		"Load16":        {2, func(p mem.Pointer, i int) { mem.Load16(p, i) }},
		"Load32":        {4, func(p mem.Pointer, i int) { mem.Load32(p, i) }},
		"Load64":        {8, func(p mem.Pointer, i int) { mem.Load64(p, i) }},
		"Load":          {5, func(p mem.Pointer, i int) { mem.Load[[5]byte](p, i) }},
		"Store8":        {1, func(p mem.Pointer, i int) { mem.Store8(p, i, 0) }},
		"Store16":       {2, func(p mem.Pointer, i int) { mem.Store16(p, i, 0) }},
		"Store32":       {4, func(p mem.Pointer, i int) { mem.Store32(p, i, 0) }},
		"Store64":       {8, func(p mem.Pointer, i int) { mem.Store64(p, i, 0) }},
		"Store":         {5, func(p mem.Pointer, i int) { mem.Store(p, i, [5]byte{}) }},
		"Bytes":         {7, func(p mem.Pointer, i int) { mem.Bytes(p, i, 7) }},
		"String":        {7, func(p mem.Pointer, i int) { mem.String(p, i, 7) }},
		"TrustedString": {7, func(p mem.Pointer, i int) { mem.TrustedString(mem.Add(p, i), 7) }},
		"Elements":      {6, func(p mem.Pointer, i int) { mem.Elements[[2]byte](mem.Add(p, i), 3) }},
		"Next":          {4, func(p mem.Pointer, i int) { mem.Next(mem.At[[2]byte](p, i)) }},
		"IsZero":        {41, func(p mem.Pointer, i int) { mem.IsZero(mem.Add(p, i), 41) }},
		"Copy32 to":     {32, func(p mem.Pointer, i int) { mem.Copy32(mem.Add(p, i), other) }},
		"Copy32 from":   {32, func(p mem.Pointer, i int) { mem.Copy32(other, mem.Add(p, i)) }},
		"Copy64 to":     {64, func(p mem.Pointer, i int) { mem.Copy64(mem.Add(p, i), other) }},
		"Copy64 from":   {64, func(p mem.Pointer, i int) { mem.Copy64(other, mem.Add(p, i)) }},
		"Overlap32":     {32, func(p mem.Pointer, i int) { mem.Overlap32(mem.Add(p, i), other) }},
		"Put4":          {5, func(p mem.Pointer, i int) { mem.Put4(mem.Add(p, i), "12345") }},
		"Put8":          {9, func(p mem.Pointer, i int) { mem.Put8(mem.Add(p, i), "123456789") }},
	} {
		t.Run(name, func(t *testing.T) {
			p := declared("sample", size)
			c.access(p, 0)
			c.access(p, size-c.width)
			memtest.Overruns(t, "sample", func() { c.access(p, -1) })
			memtest.Overruns(t, "sample", func() { c.access(p, size-c.width+1) })
		})
	}
}

func TestIndexStopsAtTheCapacity(t *testing.T) {
	s := make([]int, 1, 3)
	mem.Index(s, 2)
	memtest.Overruns(t, "capacity 3", func() { mem.Index(s, 3) })
	memtest.Overruns(t, "capacity 3", func() { mem.Index(s, -1) })
}

func TestMessageSaysWhere(t *testing.T) {
	p := mem.Add(declared("sample", 10_000), 9_000)
	memtest.Overruns(t, "access to 8 bytes at offset 9993 is outside the 10000 bytes of the sample", func() { mem.Load64(p, 993) })
	memtest.Overruns(t, "-1 bytes", func() { mem.TrustedString(p, -1) })
}

func TestInputsEndAtTheirLength(t *testing.T) {
	array := counting(100)
	short, long := mem.Input(array[:10]), mem.Input(array[:50])
	memtest.IsRegion(t, "input", mem.Data(short), 10)
	memtest.IsRegion(t, "input", mem.Data(long), 50)
	memtest.IsRegion(t, "input", mem.Data(mem.Input(array[:0])), 0)
	memtest.IsRegion(t, "input", mem.StringData(mem.InputString("abc")), 3)
	if mem.Load8(mem.Data(array), 99) != 100 || !slices.Equal(long, array[:50]) || mem.Input(nil) != nil {
		t.Error("an input has changed")
	}
}

func TestLaterRegionsReplaceThoseTheyOverlap(t *testing.T) {
	p := declared("whole", 5000)
	second := mem.Add(p, 3000)
	mem.Declare("first part", p, 3000)
	mem.Declare("second part", second, 2000)
	memtest.IsRegion(t, "first part", p, 3000)
	memtest.IsRegion(t, "second part", second, 2000)
	mem.Forbid("forbidden", p, 5000)
	memtest.Overruns(t, "forbidden", func() { mem.Load8(second, 0) })
	mem.Declare("whole", p, 5000)
	memtest.IsRegion(t, "whole", p, 5000)
	mem.Load8(second, -3000)
}

func TestGrowingRegionFollowsTheLength(t *testing.T) {
	var b []byte
	for range 100 {
		b = append(b, 0)
		mem.DeclareGrowing("growing", b)
		memtest.IsRegion(t, "growing", mem.Data(b), len(b))
	}
}

var onHeap []byte

func TestRegionsEndWithTheirMemory(t *testing.T) {
	const size, count = 256, 1000
	addresses := map[uintptr]weak.Pointer[byte]{}
	for range count {
		b := make([]byte, size)
		mem.Declare("old", mem.Data(b), 1)
		addresses[uintptr(mem.Data(b))] = weak.Make(&b[0])
	}
	runtime.GC()
	for _, memory := range addresses {
		if memory.Value() != nil {
			t.Fatal("a region keeps its memory alive")
		}
	}
	reused := 0
	for range 10 * count {
		onHeap = make([]byte, size)
		if _, ok := addresses[uintptr(mem.Data(onHeap))]; ok {
			reused++
		}
		mem.Load8(mem.Data(onHeap), size-1)
	}
	if reused == 0 {
		t.Skip("no address was reused")
	}
}

func TestNeighborsAreDeclaredAtOnce(t *testing.T) {
	const workers, share = 8, 100
	array := make([]byte, workers*share)
	var group sync.WaitGroup
	for k := range workers {
		group.Go(func() {
			p := mem.Data(array[k*share:])
			for round := range 500 {
				size := 1 + round%share
				mem.Declare("share", p, size)
				runtime.Gosched()
				memtest.IsRegion(t, "share", p, size)
			}
		})
	}
	group.Wait()
}

// The runtime's check ends the process, so the overrun is in another one.
func TestOtherBasesStayInTheirAllocation(t *testing.T) {
	const variable = "TAUT_TEST_OVERRUN"
	if os.Getenv(variable) != "" {
		onHeap = make([]byte, 64)
		mem.Load8(mem.Data(onHeap), 64)
		return
	}
	if info, ok := debug.ReadBuildInfo(); !ok || !slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || strings.Contains(s.Value, "-d=checkptr")
	}) {
		t.Skip("needs -d=checkptr or -race")
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"=1")
	if out, err := child.CombinedOutput(); err == nil || !strings.Contains(string(out), "checkptr") {
		t.Errorf("error %v, output:\n%s", err, out)
	}
}
