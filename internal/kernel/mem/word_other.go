//go:build !(386 || amd64 || arm64)

package mem

import (
	"encoding/binary"
	"unsafe"
)

// Load16 returns the little-endian word at p+i, which need not be aligned.
func Load16(p Pointer, i int) uint16 { return binary.LittleEndian.Uint16(At[[2]byte](p, i)[:]) }

// Store16 writes the little-endian word at p+i, which need not be aligned.
func Store16(p Pointer, i int, v uint16) { binary.LittleEndian.PutUint16(At[[2]byte](p, i)[:], v) }

// Load32 returns the little-endian word at p+i, which need not be aligned.
func Load32(p Pointer, i int) uint32 { return binary.LittleEndian.Uint32(At[[4]byte](p, i)[:]) }

// Store32 writes the little-endian word at p+i, which need not be aligned.
func Store32(p Pointer, i int, v uint32) { binary.LittleEndian.PutUint32(At[[4]byte](p, i)[:], v) }

// Load64 returns the little-endian word at p+i, which need not be aligned.
func Load64(p Pointer, i int) uint64 { return binary.LittleEndian.Uint64(At[[8]byte](p, i)[:]) }

// Store64 writes the little-endian word at p+i, which need not be aligned.
func Store64(p Pointer, i int, v uint64) { binary.LittleEndian.PutUint64(At[[8]byte](p, i)[:], v) }

// Load returns the pointer-free T at p+i, which need not be aligned.
func Load[T any](p Pointer, i int) (v T) {
	size := int(unsafe.Sizeof(v))
	copy(Bytes(Pointer(&v), 0, size), Bytes(p, i, size))
	return v
}

// Store writes the pointer-free T at p+i, which need not be aligned.
func Store[T any](p Pointer, i int, v T) {
	size := int(unsafe.Sizeof(v))
	copy(Bytes(p, i, size), Bytes(Pointer(&v), 0, size))
}

// Overlap32 reports whether the 32 bytes at a and at b, which need not be aligned, have a bit in common.
func Overlap32(a, b Pointer) bool {
	return Load64(a, 0)&Load64(b, 0)|Load64(a, 8)&Load64(b, 8)|Load64(a, 16)&Load64(b, 16)|Load64(a, 24)&Load64(b, 24) != 0
}
