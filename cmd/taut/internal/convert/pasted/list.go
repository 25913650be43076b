package pasted

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

var (
	// listStart matches up to the bracket of [1, 2], [1 2], []byte{1, 2} and new byte[]{1, 2}.
	listStart = regexp.MustCompile(`^\s*(?:\[\](?:byte|uint8)\s*|new byte\s*\[\]\s*)?[\[{]`)
	listItem  = regexp.MustCompile(`(?:\(byte\)\s*)?([^\s\p{Z},]+)`)
)

// parseLists reads lists of bytes, one after another, as Java and Go print them.
func parseLists(text []byte) (data []byte, err error) {
	for at := 0; at < len(text); {
		start := listStart.Find(text[at:])
		if start == nil {
			return nil, textfile.At(text, at, errors.New("found more after the list of bytes"))
		}
		at += len(start)
		length := bytes.IndexAny(text[at:], "]}")
		switch {
		case bytes.HasPrefix(text[at:], []byte("B@")):
			return nil, textfile.At(text, at-1, errors.New("this names a Java array, and has none of its bytes; print it with Arrays.toString"))
		case length < 0:
			return nil, textfile.At(text, at-1, errors.New("this list has no end, so it may be cut short"))
		}
		for _, item := range listItem.FindAllSubmatchIndex(text[at:at+length], -1) {
			b, err := parseByte(string(text[at+item[2] : at+item[3]]))
			if err != nil {
				return nil, textfile.At(text, at+item[2], err)
			}
			data = append(data, b)
		}
		at = len(text) - len(bytes.TrimLeftFunc(text[at+length+1:], func(r rune) bool { return unicode.IsSpace(r) || r == ';' }))
	}
	return data, nil
}

// parseByte reads a signed or unsigned byte, in decimal or after 0x.
func parseByte(item string) (byte, error) {
	if len(item) > 1 && item[0] == '0' && isHexDigit(item[1]) {
		return 0, fmt.Errorf("%.20q may be hex, but a list is decimal; for hex, take the brackets away", item)
	}
	n, err := strconv.ParseInt(item, 0, 16)
	if err != nil || n < math.MinInt8 || n > math.MaxUint8 || strings.HasPrefix(item, "-0") {
		return 0, fmt.Errorf("found %.20q where a byte must be, from -128 to 255", item)
	}
	return byte(n), nil
}
