// Package textfile reads text as users save it, and says where in it a fault lies.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	errNotUTF8  = errors.New("the text is not UTF-8; save it as UTF-8")
	errNotUTF16 = errors.New("the text starts as UTF-16, but has half a character here")
	errNUL      = errors.New("found a NUL, so this is binary, or UTF-16 without a byte order mark; save it as UTF-8")
)

// Decode returns data, which is UTF-8 or else UTF-16 with a byte order mark, as
// UTF-8 without a mark. Line ends stay as they are. Bytes that are no text are an error.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	// The call leaves bad UTF-8 as it is, but turns bad UTF-16 into U+FFFD. So that
	// character must also stand at source, its place in UTF-16 data.
	for i, source := 0, 2; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == 0:
			return nil, At(text, i, errNUL)
		case r != utf8.RuneError:
		case size == 1:
			return nil, At(text, i, errNotUTF8)
		case data[0] == 0xFF && !bytes.HasPrefix(data[source:], []byte{0xFD, 0xFF}),
			data[0] == 0xFE && !bytes.HasPrefix(data[source:], []byte{0xFF, 0xFD}):
			return nil, At(text, i, errNotUTF16)
		}
		i, source = i+size, source+2*utf16.RuneLen(r)
	}
	return text, nil
}

// At returns cause, led by the [Position] of the byte at offset.
func At(text []byte, offset int, cause error) error {
	line, column := Position(text, offset)
	return fmt.Errorf("line %d, column %d: %w", line, column, cause)
}

// Position returns the line and column of the byte at offset in UTF-8 text.
// Both count from 1, and a column is a character.
func Position(text []byte, offset int) (line, column int) {
	before := text[:offset]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}
