//go:build tautcheck

package mem

import (
	"fmt"
	"unsafe"
)

// Checked reports whether the build has the tag tautcheck. Code outside this package
// calls the functions of this file only under "if mem.Checked", which the compiler
// drops before it decides what to inline.
const Checked = true

// Declare makes the size bytes at p, which are on the heap, a region: whatever is reached
// from a base within it must lie within it too. It replaces the regions that it overlaps,
// so only the owner of that memory may call it. The region ends when the memory is collected.
func Declare(name string, p Pointer, size int) { addRegion(name, p, size, size) }

// Forbid is [Declare] for memory that must not be touched until it is declared again.
func Forbid(name string, p Pointer, size int) { addRegion(name, p, size, 0) }

// DeclareGrowing is [Declare] for the length of a buffer that is filled bit by bit, and whose
// capacity is not divided into other regions. It is quick while the buffer stays in place.
func DeclareGrowing(name string, b []byte) {
	start := uintptr(Data(b))
	if r := regionOf(start); r != nil && r.start == start && r.end == start+uintptr(cap(b)) && r.name == name && r.isLive() {
		r.usable.Store(int64(len(b)))
		return
	}
	addRegion(name, Data(b), cap(b), len(b))
}

// Input returns a copy of a caller's input that is a region. The input itself cannot be
// one, since other calls may be reading longer slices of the same array.
func Input(b []byte) []byte {
	if b == nil {
		return nil
	}
	own := make([]byte, len(b)+1) // so that even an empty one has an address of its own
	copy(own, b)
	addRegion("input", Data(own), len(own), len(b))
	return own[:len(b):len(b)]
}

// InputString is [Input] for a string.
func InputString(s string) string { return StringOf(Input(BytesOf(s))) }

// Check panics unless the n bytes at p+i lie in the region of p, if it has one. Even
// when n is 0, p+i must not be the end of the region, which may be another's start.
//
// It stays a call so that -d=checkptr on this package alone is enough for its last line.
//
//go:noinline
func Check(p Pointer, i, n int) {
	switch {
	case i == 0 && n == 0:
		return
	case n < 0 || p == nil:
		panic(fmt.Sprintf("tautcheck: access to %d bytes at offset %d from address %#x", n, i, uintptr(p)))
	}
	width := max(n, 1)
	if r := regionOf(uintptr(p)); r != nil && r.isLive() {
		if at, usable := int(uintptr(p)-r.start)+i, int(r.usable.Load()); at < 0 || width > usable-at {
			panic(fmt.Sprintf("tautcheck: access to %d bytes at offset %d is outside the %d bytes of the %s", n, at, usable, r.name))
		}
		return
	}
	// With -d=checkptr or -race, the runtime stops the program if a slice spans two
	// allocations. That covers the memory that nobody declares, such as users' structs.
	from, to := min(i, 0), max(i+width, 1)
	_ = unsafe.Slice((*byte)(unsafe.Add(p, from)), to-from)
}

func checkIndex(i, capacity int) {
	if uint(i) >= uint(capacity) {
		panic(fmt.Sprintf("tautcheck: index %d is outside a slice of capacity %d", i, capacity))
	}
}
