package simd

import (
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/mem"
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

// CheckUTF8 checks the encoding of s.
func CheckUTF8(s string) Finding {
	n := len(s)
	if n < minVectorUTF8 {
		return checkUTF8Go(mem.StringData(s), n)
	}
	if CutRune(s) > 0 {
		return Invalid
	}
	return checkUTF8(mem.StringData(s), n)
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

func checkUTF8Go(text mem.Pointer, n int) Finding {
	s := mem.String(text, 0, n)
	if !utf8.ValidString(s) {
		return Invalid
	}
	if i := strings.IndexByte(s, 0xE2); i >= 0 && (strings.Contains(s[i:], "\u2028") || strings.Contains(s[i:], "\u2029")) {
		return LineSeparator
	}
	return 0
}
