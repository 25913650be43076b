package memtest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/taut/taut/internal/kernel/mem"
)

// A Decoding is one input, and the two ways to turn it into a value.
type Decoding struct {
	// Decode and Reference return a pointer to a new result on each call.
	Decode, Reference func() any

	// Hidden, which may be nil, returns the values behind a pointer that reflection cannot follow.
	Hidden func(pointer any) []any
}

// Check reports a result that does not own its memory: one with a pointer that takes
// no finalizer or cleanup, or with a part that holds more alive than the reference's
// does, blocks aside. r chooses the parts to keep.
func (d Decoding) Check(r *rand.Rand) error {
	// Parts are probed all in one collection, but each one weighed takes another.
	probed, weighed := 24, 3
	if testing.Short() {
		probed, weighed = 8, 1
	}
	parts := d.parts(d.Decode)
	if err := checkCleanups(parts); err != nil {
		return err
	}
	setFinalizers(parts)
	chosen := make([]string, len(parts))
	for i, k := range r.Perm(len(parts)) {
		chosen[i] = parts[k].path
	}
	if err := d.checkOthersDie(chosen[:min(probed, len(chosen))]); err != nil {
		return err
	}
	return persistent(func() error { return d.checkWeights(chosen[:min(weighed, len(chosen))]) })
}

func (d Decoding) parts(decode func() any) []part {
	return partsOf(reflect.ValueOf(decode()), d.Hidden)
}

// checkCleanups gives each part a cleanup whose argument is its neighbour in memory,
// which the runtime refuses if the two are in one allocation.
func checkCleanups(parts []part) error {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.target == nil })
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(uintptr(a.target), uintptr(b.target)) })
	for i := 1; i < len(parts); i++ {
		a, b := parts[i-1], parts[i]
		if a.shared == BlockLimit && b.shared == BlockLimit {
			continue
		}
		if err := Catch(func() { runtime.AddCleanup((*byte)(a.target), func(mem.Pointer) {}, b.target).Stop() }); err != nil {
			return fmt.Errorf("v%s and v%s are one allocation: %w", a.path, b.path, err)
		}
	}
	return nil
}

// setFinalizers ends the process if a pointer, or a list's first element, is inside an allocation.
func setFinalizers(parts []part) {
	for _, p := range parts {
		if p.target != nil && p.value.Kind() != reflect.Map {
			pointer := reflect.NewAt(p.value.Type().Elem(), p.target).Interface()
			runtime.SetFinalizer(pointer, func(any) {})
			runtime.SetFinalizer(pointer, nil)
		}
	}
}

// A probe watches an allocation that the kept part does not lead to.
type probe struct {
	kept  part
	other string
	weak  weak.Pointer[byte]
}

// checkOthersDie keeps each of the chosen parts from a result of its own.
func (d Decoding) checkOthersDie(chosen []string) error {
	var probes []probe
	for _, path := range chosen {
		probes = d.appendProbes(probes, path)
	}
	return persistent(func() error { // which also empties the pools
		runtime.GC()
		for _, p := range probes {
			if p.weak.Value() != nil {
				return fmt.Errorf("v%s keeps v%s alive", p.kept.path, p.other)
			}
		}
		return nil
	})
}

func (d Decoding) appendProbes(probes []probe, path string) []probe {
	parts, reached := d.parts(d.Decode), map[mem.Pointer]bool{}
	kept := find(parts, path)
	for _, p := range partsOf(kept.value, d.Hidden) {
		reached[p.target] = true
	}
	for _, p := range parts {
		if p.own && !reached[p.target] {
			probes = append(probes, probe{kept, p.path, weak.Make((*byte)(p.target))})
		}
	}
	return probes
}

// checkWeights compares the bytes that each of the chosen parts holds alive with the reference's.
func (d Decoding) checkWeights(chosen []string) error {
	kept, paths, blocks := make([]any, len(chosen)), make([]string, len(chosen)), make([]int64, len(chosen))
	for k, path := range chosen {
		p := find(d.parts(d.Decode), path)
		kept[k], paths[k] = p.value.Addr().Interface(), p.path
		for _, inner := range partsOf(p.value, d.Hidden) {
			blocks[k] += inner.shared
		}
	}
	for k, got := range held(kept...) {
		if got <= blocks[k]+slack {
			continue
		}
		// An eighth is the most that a size class wastes.
		if want := held(d.referencePart(paths[k]))[0]; got > want+want/8+blocks[k]+slack {
			return fmt.Errorf("v%s keeps %d bytes alive; the reference keeps %d, and blocks may add %d", paths[k], got, want, blocks[k])
		}
	}
	return nil
}

func (d Decoding) referencePart(path string) any {
	return find(d.parts(d.Reference), path).value.Addr().Interface()
}

// find returns the part at path, or else the whole value. Equal values may differ
// in their parts, since only some empty strings point anywhere.
func find(parts []part, path string) part {
	return parts[max(0, slices.IndexFunc(parts, func(p part) bool { return p.path == path }))]
}

// Catch returns the panic of f as an error.
func Catch(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	f()
	return nil
}
