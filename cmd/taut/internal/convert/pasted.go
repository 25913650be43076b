package convert

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

func isHexDigit(c byte) bool { return c-'0' <= 9 || c|0x20-'a' <= 5 }

// hasHexPrefix reports whether text starts with 0x or \x.
func hasHexPrefix(text []byte) bool {
	return len(text) >= 2 && (text[0] == '0' || text[0] == '\\') && text[1]|0x20 == 'x'
}

// dumpStart matches the first line of a hex dump: the offset 0, and then a colon or narrower groups.
var dumpStart = regexp.MustCompile(`^\s*(?:(?:0x)?0{4,}(?::|[ \t]+[[:xdigit:]]{2}\b)|0{6,}[ \t]+[[:xdigit:]]{4}\b)`)

var errDump = errors.New(`this is a dump with offsets; give only its bytes, as xxd -p and Wireshark's "as a Hex Stream" do`)

var errHalfByte = errors.New("this group of hex digits ends with half a byte")

// parseHex reads groups of digits, each of which may have a prefix, between spaces, commas and colons.
func parseHex(text []byte) ([]byte, error) {
	if dumpStart.Match(text) { // its offsets would pass for bytes
		return nil, textfile.At(text, len(text)-len(bytes.TrimLeftFunc(text, unicode.IsSpace)), errDump)
	}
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

// parseBase64 reads either alphabet, with or without padding, between any spaces.
func parseBase64(text []byte) ([]byte, error) {
	digits := make([]byte, 0, len(text))
	last, padded := 0, false
	for i, r := range string(text) {
		switch {
		case unicode.IsSpace(r):
			continue
		case r == '=':
			padded = true
			continue
		case r == '-':
			r = '+'
		case r == '_':
			r = '/'
		case r != '+' && r != '/' && (r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r)):
			return nil, notADigit(text, i, "base64")
		}
		if padded {
			return nil, textfile.At(text, i, errors.New("more base64 follows its padding"))
		}
		digits, last = append(digits, byte(r)), i
	}
	if len(digits)%4 == 1 {
		return nil, textfile.At(text, last, errors.New("the base64 ends with less than a byte"))
	}
	return base64.RawStdEncoding.AppendDecode(nil, digits)
}

func notADigit(text []byte, i int, spelling string) error {
	found := "the end"
	if r, size := utf8.DecodeRune(text[i:]); size > 0 {
		found = fmt.Sprintf("%q", r)
	}
	return textfile.At(text, i, fmt.Errorf("found %s where a %s digit must be", found, spelling))
}
