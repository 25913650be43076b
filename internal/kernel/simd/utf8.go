package simd

import (
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/mem"
)

// Finding is a set of things that [CheckUTF8] found.
type Finding int

const (
	// Invalid means that the text is not UTF-8. Other findings may then be missing.
	Invalid Finding = 1 << iota
	// LineSeparator means that the text has U+2028 or U+2029.
	LineSeparator
)

// minVectorUTF8 is one AVX2 vector and the three bytes that it looks back at.
const minVectorUTF8 = 35

// PlainPrefix returns the length of the longest start of s that is whole runes of
// valid UTF-8, other than U+2028 and U+2029.
func PlainPrefix(s string) int {
	if len(s) < minVectorUTF8 {
		return findUTF8FaultGo(mem.StringData(s), len(s))
	}
	n := findUTF8Fault(mem.StringData(s), len(s))
	return n - CutRune(s[:n])
}

// CheckUTF8 checks the encoding of s.
func CheckUTF8(s string) (found Finding) {
	for {
		if s = s[PlainPrefix(s):]; s == "" {
			return found
		}
		if !strings.HasPrefix(s, "\u2028") && !strings.HasPrefix(s, "\u2029") {
			return Invalid
		}
		s, found = s[len("\u2028"):], LineSeparator
	}
}

// CutRune returns how many bytes at the end of s start a rune that needs more of them.
func CutRune(s string) int {
	switch n := len(s); {
	case n >= 1 && s[n-1] >= 0xC0:
		return 1
	case n >= 2 && s[n-2] >= 0xE0:
		return 2
	case n >= 3 && s[n-3] >= 0xF0:
		return 3
	}
	return 0
}

// findUTF8FaultGo returns the start of the rune at fault, which PlainPrefix leaves as it is.
func findUTF8FaultGo(text mem.Pointer, n int) int {
	s := mem.String(text, 0, n)
	for i := 0; i < n; {
		switch c := s[i]; {
		case c < utf8.RuneSelf:
			for i++; i+8 <= n && mem.Load64(text, i)&highs == 0; {
				i += 8
			}
		case c-0xE1 < 0xED-0xE1 && i+2 < n && mem.Load16(text, i+1)&0xC0C0 == 0x8080 && (c != 0xE2 || s[i+1] != 0x80):
			i += 3 // which is neither overlong, a surrogate nor near the separators
		case c-0xC2 < 0xE0-0xC2 && i+1 < n && s[i+1]&0xC0 == 0x80:
			i += 2
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			if size == 1 || r|1 == '\u2029' {
				return i
			}
			i += size
		}
	}
	return n
}
