package scan

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/simd"
)

// NewEscapes returns the escapes of a JSON string, with those of the bytes of extra.
// ascii stops at the first high byte, and text passes those.
func NewEscapes(extra string) (ascii, text *simd.Escapes) {
	return simd.NewEscapes(simd.Span{First: utf8.RuneSelf, Last: ' ' - 1}, '\\', `"`+extra, EscapeByte),
		simd.NewEscapes(simd.Span{First: 0, Last: ' ' - 1}, '\\', `"`+extra, EscapeByte)
}

// EscapeByte returns the shortest escape of b, or nothing for a high byte.
func EscapeByte(b byte) string {
	if i := strings.IndexByte("\"\\\b\f\n\r\t", b); i >= 0 {
		return `\` + `"\bfnrt`[i:i+1]
	}
	if b >= utf8.RuneSelf {
		return ""
	}
	return fmt.Sprintf(`\u%04x`, b)
}
