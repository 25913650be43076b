package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/proto/wire"
)

// shortText is the longest string that is copied in words. Either way the copy shows whether it is ASCII.
const shortText = 32

// Checked and Unchecked say whether a string must be UTF-8. They are the bits that make one suspect.
const (
	Checked   uint64 = wire.Continues
	Unchecked uint64 = 0
)

// Text writes a string. check is Checked or Unchecked.
func (e *Encoder) Text(n int, s string, tag Tag, check uint64) int {
	e.reserve(n, len(s))
	if len(s) <= shortText {
		return e.ShortText(n, s, tag, check)
	}
	if len(s) >= minGap {
		if check != 0 && simd.CheckUTF8(s)&simd.Invalid != 0 {
			e.failed = true
		}
		return e.Varint(e.leaveGap(n, mem.BytesOf(s)), uint64(len(s)), tag)
	}
	n += len(s)
	if simd.CopyText(mem.Add(e.end, -n), s) != 0 && check != 0 {
		e.checkLater(n, len(s))
	}
	if len(s) < 0x80 {
		return e.Small(n, byte(len(s)), tag)
	}
	return e.medium(n, len(s), tag)
}

// IsShort reports whether [Encoder.ShortText] can write s.
func (e *Encoder) IsShort(n int, s string) bool { return len(s) <= shortText && n <= e.limit }

// ShortText is [Encoder.Text] as a leaf function.
func (e *Encoder) ShortText(n int, s string, tag Tag, check uint64) int {
	if mem.Checked {
		s = mem.InputString(s)
	}
	size, src := len(s), mem.StringData(s)
	n += size
	dst := mem.Add(e.end, -n)
	var all uint64
	switch {
	case size >= 8:
		if all = copyWords(dst, src, 0, size-8); size > 16 {
			all |= copyWords(dst, src, 8, size-16)
		}
	case size >= 4:
		all = copyUpTo8(dst, src, size)
	case size > 0:
		all = copyUpTo3(dst, src, size)
	}
	mem.Store64(dst, -8, uint64(tag)>>8|uint64(size)<<56)
	if all&check != 0 {
		e.checkLater(n, size)
	}
	return n + 1 + int(byte(tag))
}

// copyWords copies the eight bytes at i and those at k, and returns them or-ed together.
func copyWords(dst, src mem.Pointer, i, k int) uint64 {
	a, b := mem.Load64(src, i), mem.Load64(src, k)
	mem.Store64(dst, i, a)
	mem.Store64(dst, k, b)
	return a | b
}

// copyUpTo8 is copyWords for 4 to 8 bytes.
func copyUpTo8(dst, src mem.Pointer, size int) uint64 {
	a, b := mem.Load32(src, 0), mem.Load32(src, size-4)
	mem.Store32(dst, 0, a)
	mem.Store32(dst, size-4, b)
	return uint64(a | b)
}

// copyUpTo3 is copyWords for 1 to 3 bytes.
func copyUpTo3(dst, src mem.Pointer, size int) uint64 {
	a, b, c := *(*byte)(src), mem.Load8(src, size>>1), mem.Load8(src, size-1)
	*(*byte)(dst) = a
	mem.Store8(dst, size>>1, b)
	mem.Store8(dst, size-1, c)
	return uint64(a | b | c)
}

// checkLater notes the string of size bytes that the first n bytes of output start with.
func (e *Encoder) checkLater(n, size int) {
	e.unchecked[e.uncheckedCount%maxUnchecked] = span{n, n - size}
	if e.uncheckedCount++; e.uncheckedCount == maxUnchecked {
		e.limit = -1 // so that the next write comes to grow, which checks them
	}
}

// Raw writes fields that are already encoded.
func (e *Encoder) Raw(n int, b []byte) int {
	if len(b) < minGap {
		return e.copyIn(n, b)
	}
	e.reserve(n, len(b))
	return e.leaveGap(n, b)
}

// copyIn is Raw that leaves no gap.
func (e *Encoder) copyIn(n int, b []byte) int {
	e.reserve(n, len(b))
	return n + copy(mem.Bytes(e.end, -n-len(b), len(b)), b)
}
