package tautimpl

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/encode"
)

// Generated code measures a flat message, and then writes it straight to its place. The
// functions here write at base+at and nowhere else. Those named Put return the index after that.

// MaxFlatSize is the size of message from which zeroing a new result costs more than an [Encoder].
const MaxFlatSize = 2 << 10

// PutByte writes a byte.
func PutByte(base Pointer, at int, b byte) int {
	mem.Store8(base, at, b)
	return at + 1
}

// PutBool writes a bool.
func PutBool(base Pointer, at int, v bool) int {
	*mem.At[bool](base, at) = v
	return at + 1
}

// PutFixed32 writes four bytes.
func PutFixed32(base Pointer, at int, v uint32) int {
	mem.Store32(base, at, v)
	return at + 4
}

// PutFixed64 writes eight bytes.
func PutFixed64(base Pointer, at int, v uint64) int {
	mem.Store64(base, at, v)
	return at + 8
}

// PutVarint writes a varint.
func PutVarint(base Pointer, at int, v uint64) int { return encode.PutVarint(base, at, v) }

// CopyShort writes s, which has fewer than 32 bytes. Its result is 0 if they are all ASCII.
func CopyShort(base Pointer, at int, s string) (highs uint64) { return encode.CopyShort(base, at, s) }

// CopyLong is [CopyShort] for any longer s.
func CopyLong(base Pointer, at int, s string) (highs uint64) {
	return simd.CopyText(mem.Add(base, at), s)
}

// StartsIn reports whether the first byte of s is one of b.
func StartsIn(s string, b []byte) bool { return mem.PointsInto(mem.StringData(s), b) }

// IsUTF8 reports whether s is valid.
func IsUTF8(s string) bool { return simd.CheckUTF8(s)&simd.Invalid == 0 }
