package pasted

import (
	"encoding/base64"
	"errors"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// Base64 reads either alphabet, with or without padding, between any spaces. More may
// follow the padding if goesOn says so of the bytes up to there.
func Base64(text []byte, goesOn func(start []byte) bool) (data []byte, err error) {
	digits := make([]byte, 0, len(text))
	last, padded := 0, false
	flush := func() {
		if len(digits)%4 == 1 {
			err = textfile.At(text, last, errors.New("the base64 ends with less than a byte"))
		} else {
			data, err = base64.RawStdEncoding.AppendDecode(data, digits)
		}
		digits, padded = digits[:0], false
	}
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
			if flush(); err != nil {
				return nil, err
			}
			if !goesOn(data) {
				return nil, textfile.At(text, i, errors.New("more base64 follows its padding"))
			}
		}
		digits, last = append(digits, byte(r)), i
	}
	flush()
	return data, err
}
