// Package pasted reads bytes from the text that tools and programs print for them.
package pasted

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// Hex reads plain hex, a hex dump, or a list of bytes in brackets.
func Hex(text []byte) ([]byte, error) {
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	switch {
	case hasRows(text):
		return parseDump(text)
	case listStart.Match(text):
		return parseLists(text)
	}
	if at := shortOffset.FindSubmatchIndex(text); at != nil {
		return nil, textfile.At(text, at[2], doubtAbout(string(text[at[2]:at[3]])))
	}
	return parsePlainHex(text)
}

// shortOffset matches a line in which only the first byte has a colon after it.
var shortOffset = regexp.MustCompile(`(?m)^[ \t]*((?:0x)?[[:xdigit:]]{2}):[ \t]+(?:0x)?[[:xdigit:]]+(?:\s|$)`)

// IsListing reports whether text is a hex dump or a list of bytes from its first line on.
// Unlike plain hex, no binary message is one by chance.
func IsListing(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	if !hasRows(first) && !listStart.Match(first) && !bytes.HasPrefix(first, []byte("+---")) {
		return false
	}
	data, err := Hex(text)
	return err == nil && len(data) > 0
}

func isHexDigit(c byte) bool { return c-'0' <= 9 || c|0x20-'a' <= 5 }

// hasHexPrefix reports whether text starts with 0x or \x.
func hasHexPrefix(text []byte) bool {
	return len(text) >= 2 && (text[0] == '0' || text[0] == '\\') && text[1]|0x20 == 'x'
}

var errHalfByte = errors.New("this group of hex digits ends with half a byte; a list of decimal bytes needs its brackets")

// parsePlainHex reads groups of digits, each of which may have a prefix, between spaces, commas and colons.
func parsePlainHex(text []byte) ([]byte, error) {
	digits, last := make([]byte, 0, len(text)), 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if unicode.IsSpace(r) || r == ',' {
			i += size
			continue
		}
		prefixed := hasHexPrefix(text[i:])
		if last = i; prefixed {
			i += 2
		}
		from := i
		for i < len(text) && isHexDigit(text[i]) && !hasHexPrefix(text[i:]) {
			i++
		}
		switch group := text[from:i]; {
		case len(group) == 0, i < len(text) && text[i]|0x20-'g' <= 'z'-'g':
			return nil, notADigit(text, i, "hex")
		case len(group) == 1 && prefixed:
			digits = append(digits, '0', group[0])
		case (len(digits)+len(group))%2 == 1 && !isWrapped(text[from:i], text[i:]):
			return nil, textfile.At(text, last, errHalfByte)
		default:
			digits = append(digits, group...)
		}
		// After more than a byte, a colon would end the offset of a dump's line.
		if i < len(text) && text[i] == ':' && i-from == 2 {
			i++
		}
	}
	if len(digits)%2 == 1 { // no line went on with the last
		return nil, textfile.At(text, last, errHalfByte)
	}
	return hex.AppendDecode(nil, digits)
}

// isWrapped reports whether a group of digits is a long line, which rest continues.
func isWrapped(group, rest []byte) bool {
	const shortestLine = 16
	return len(group) >= shortestLine && len(bytes.TrimSpace(rest)) > 0 && (rest[0] == '\r' || rest[0] == '\n')
}

func notADigit(text []byte, i int, spelling string) error {
	found := "the end"
	if r, size := utf8.DecodeRune(text[i:]); size > 0 {
		found = fmt.Sprintf("%q", r)
	}
	return textfile.At(text, i, fmt.Errorf("found %s where a %s digit must be", found, spelling))
}
