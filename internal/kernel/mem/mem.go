// Package mem is taut's whole unsafe vocabulary: no other package imports unsafe.
//
// A position in memory is always a base and an index, so that no pointer ever
// lies past the end of its allocation. The caller must know that every byte it
// names belongs to the allocation of the base.
//
// Only a build with -tags tautcheck checks that. There the owners of inputs, buffers and
// blocks [Declare] them as regions, and an access that leaves the region of its base panics.
// Adding -gcflags=all=-d=checkptr or -race holds every other base to its heap allocation.
package mem

import "unsafe"

// Pointer is the address of a value whose type the caller knows.
type Pointer = unsafe.Pointer

// WordSize is the size of a pointer in bytes.
const WordSize = int(unsafe.Sizeof(uintptr(0)))

func sizeOf[T any]() int { return int(unsafe.Sizeof(*(*T)(nil))) }

// Add returns the address i bytes after p.
func Add(p Pointer, i int) Pointer {
	if Checked {
		Check(p, i, 0)
	}
	return unsafe.Add(p, i)
}

// At returns the T that lies i bytes after p.
func At[T any](p Pointer, i int) *T {
	if Checked {
		Check(p, i, sizeOf[T]())
	}
	return (*T)(unsafe.Add(p, i))
}

// Load8 returns the byte at p+i.
func Load8(p Pointer, i int) byte {
	if Checked {
		Check(p, i, 1)
	}
	return *(*byte)(unsafe.Add(p, i))
}

// Store8 writes the byte at p+i.
func Store8(p Pointer, i int, v byte) {
	if Checked {
		Check(p, i, 1)
	}
	*(*byte)(unsafe.Add(p, i)) = v
}

// Copy32 copies 32 pointer-free bytes between regions that do not overlap.
func Copy32(dst, src Pointer) {
	if Checked {
		Check(dst, 0, 32)
		Check(src, 0, 32)
	}
	(*halves)(dst).a = (*halves)(src).a
	(*halves)(dst).b = (*halves)(src).b
}

// Copy64 copies 64 pointer-free bytes between regions that do not overlap.
func Copy64(dst, src Pointer) {
	if Checked {
		Check(dst, 0, 64)
		Check(src, 0, 64)
	}
	(*quarters)(dst).a = (*quarters)(src).a
	(*quarters)(dst).b = (*quarters)(src).b
	(*quarters)(dst).c = (*quarters)(src).c
	(*quarters)(dst).d = (*quarters)(src).d
}

// The compiler copies pieces of 16 bytes without calling memmove.
type (
	halves   struct{ a, b [16]byte }
	quarters struct{ a, b, c, d [16]byte }
)

// Bytes returns the n bytes at p+i, without copying them.
func Bytes(p Pointer, i, n int) []byte {
	if Checked {
		Check(p, i, n)
	}
	return unsafe.Slice((*byte)(unsafe.Add(p, i)), n)
}

// String returns the n bytes at p+i, which must not change while the string is in use.
func String(p Pointer, i, n int) string {
	if Checked {
		Check(p, i, n)
	}
	return unsafe.String((*byte)(unsafe.Add(p, i)), n)
}

// TrustedString is String with none of the compiler's checks on p and n.
func TrustedString(p Pointer, n int) string {
	if Checked {
		Check(p, 0, n)
	}
	return *(*string)(Pointer(&stringHeader{p, n}))
}

type stringHeader struct {
	data Pointer
	n    int
}

// StringOf views b as a string. b must not change while the string is in use.
func StringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// BytesOf views s as bytes, which must not be written.
func BytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Data returns the address of the first element of s.
func Data[T any](s []T) Pointer { return Pointer(unsafe.SliceData(s)) }

// Index returns the address of s[i], which may lie beyond its length but not its capacity.
func Index[T any](s []T, i int) *T {
	if Checked {
		checkIndex(i, cap(s))
	}
	return (*T)(unsafe.Add(Pointer(unsafe.SliceData(s)), uintptr(i)*unsafe.Sizeof(s[0])))
}

// Next returns the element after the one at p, which must exist.
func Next[T any](p *T) *T {
	if Checked {
		Check(Pointer(p), sizeOf[T](), sizeOf[T]())
	}
	return (*T)(unsafe.Add(Pointer(p), unsafe.Sizeof(*p)))
}

// StringData returns the address of the first byte of s.
func StringData(s string) Pointer { return Pointer(unsafe.StringData(s)) }

// Elements returns the n values of type T that start at p.
func Elements[T any](p Pointer, n int) []T {
	if Checked {
		Check(p, 0, n*sizeOf[T]())
	}
	return unsafe.Slice((*T)(p), n)
}

// IsZero reports whether the n bytes at p are all zero.
func IsZero(p Pointer, n int) bool {
	if Checked {
		Check(p, 0, n)
	}
	var seen uint64
	i := 0
	for ; i+32 <= n && seen == 0; i += 32 {
		seen = Load64(p, i) | Load64(p, i+8) | Load64(p, i+16) | Load64(p, i+24)
	}
	if seen != 0 {
		return false
	}
	for ; i+8 <= n; i += 8 {
		seen |= Load64(p, i)
	}
	for ; i < n; i++ {
		seen |= uint64(Load8(p, i))
	}
	return seen == 0
}

// Within reports whether inner, which is not empty, is a part of outer.
func Within(inner, outer []byte) bool {
	return len(inner) <= len(outer) && uintptr(Data(inner))-uintptr(Data(outer)) <= uintptr(len(outer)-len(inner))
}

// PointsInto reports whether p is the address of one of the bytes of b.
func PointsInto(p Pointer, b []byte) bool { return uintptr(p)-uintptr(Data(b)) < uintptr(len(b)) }

// Slice is any slice, in the layout that reflect.SliceHeader documents.
type Slice struct {
	Data     Pointer
	Len, Cap int
}

// LenOffset is where a string or a slice keeps its length.
const LenOffset = int(unsafe.Offsetof(Slice{}.Len))

var nothing struct{}

// EmptySlice returns a slice of any type that is empty but not nil.
func EmptySlice() Slice { return Slice{Data: Pointer(&nothing)} }
