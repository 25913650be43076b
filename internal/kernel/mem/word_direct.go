//go:build 386 || amd64 || arm64

package mem

import "unsafe"

// These machines are little-endian and allow unaligned access. A plain
// dereference costs the inliner far less than encoding/binary does.

// Load16 returns the little-endian word at p+i, which need not be aligned.
func Load16(p Pointer, i int) uint16 {
	if Checked {
		Check(p, i, 2)
	}
	return *(*uint16)(unsafe.Add(p, i))
}

// Store16 writes the little-endian word at p+i, which need not be aligned.
func Store16(p Pointer, i int, v uint16) {
	if Checked {
		Check(p, i, 2)
	}
	*(*uint16)(unsafe.Add(p, i)) = v
}

// Load32 returns the little-endian word at p+i, which need not be aligned.
func Load32(p Pointer, i int) uint32 {
	if Checked {
		Check(p, i, 4)
	}
	return *(*uint32)(unsafe.Add(p, i))
}

// Store32 writes the little-endian word at p+i, which need not be aligned.
func Store32(p Pointer, i int, v uint32) {
	if Checked {
		Check(p, i, 4)
	}
	*(*uint32)(unsafe.Add(p, i)) = v
}

// Load64 returns the little-endian word at p+i, which need not be aligned.
func Load64(p Pointer, i int) uint64 {
	if Checked {
		Check(p, i, 8)
	}
	return *(*uint64)(unsafe.Add(p, i))
}

// Store64 writes the little-endian word at p+i, which need not be aligned.
func Store64(p Pointer, i int, v uint64) {
	if Checked {
		Check(p, i, 8)
	}
	*(*uint64)(unsafe.Add(p, i)) = v
}

// Load returns the pointer-free T at p+i, which need not be aligned.
func Load[T any](p Pointer, i int) T {
	if Checked {
		Check(p, i, sizeOf[T]())
	}
	return *(*T)(unsafe.Add(p, i))
}

// Store writes the pointer-free T at p+i, which need not be aligned.
func Store[T any](p Pointer, i int, v T) {
	if Checked {
		Check(p, i, sizeOf[T]())
	}
	*(*T)(unsafe.Add(p, i)) = v
}

// Overlap32 reports whether the 32 bytes at a and at b, which need not be aligned, have a bit in common.
func Overlap32(a, b Pointer) bool {
	if Checked {
		Check(a, 0, 32)
		Check(b, 0, 32)
	}
	x, y := (*[4]uint64)(a), (*[4]uint64)(b)
	return x[0]&y[0]|x[1]&y[1]|x[2]&y[2]|x[3]&y[3] != 0
}
