package mem

import "unsafe"

// These take a short text as two words that overlap. Once they are inlined, the
// compiler turns the words of a constant into immediates.

// Starts4 reports whether the bytes at p start with text, which has 4 to 8.
func Starts4(p Pointer, text string) bool {
	q := Pointer(unsafe.StringData(text))
	return (Load32(p, 0)^Load32(q, 0))|(Load32(p, len(text)-4)^Load32(q, len(text)-4)) == 0
}

// Starts8 reports whether the bytes at p start with text, which has 8 to 16.
func Starts8(p Pointer, text string) bool {
	q := Pointer(unsafe.StringData(text))
	return (Load64(p, 0)^Load64(q, 0))|(Load64(p, len(text)-8)^Load64(q, len(text)-8)) == 0
}

// Put4 writes text, which has 4 to 8 bytes, at p.
func Put4(p Pointer, text string) {
	if Checked {
		Check(p, 0, len(text))
	}
	q := Pointer(unsafe.StringData(text))
	*(*[4]byte)(p) = *(*[4]byte)(q)
	*(*[4]byte)(unsafe.Add(p, len(text)-4)) = *(*[4]byte)(unsafe.Add(q, len(text)-4))
}

// Put8 writes text, which has 8 to 16 bytes, at p.
func Put8(p Pointer, text string) {
	if Checked {
		Check(p, 0, len(text))
	}
	q := Pointer(unsafe.StringData(text))
	*(*[8]byte)(p) = *(*[8]byte)(q)
	*(*[8]byte)(unsafe.Add(p, len(text)-8)) = *(*[8]byte)(unsafe.Add(q, len(text)-8))
}
