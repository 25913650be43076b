package mem

import "unsafe"

// These take a short text as two words that overlap. Once they are inlined, the
// compiler turns the words of a constant into immediates.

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
