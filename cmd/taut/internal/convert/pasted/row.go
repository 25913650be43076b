package pasted

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A row is a line of a dump: an offset, bytes in groups, and often those bytes as text.
type row struct {
	digits string // of the offset
	offset int64
	data   []byte
	width  int // of a group, in digits
	// swapped says that the groups were words of two bytes, with the second first.
	swapped bool
	// proven says that the line cannot be plain hex. Otherwise its neighbours must tell.
	proven bool
	err    error // why the rest of the line cannot be read
}

// maxRow is the length of a line past which it is no row. xxd's widest has 1,035 characters.
const maxRow = 1100

// rowStart matches what could be an offset, with the marks around it, and the gap after it.
var rowStart = regexp.MustCompile(`^(\||0x)?([[:xdigit:]]{4,8}|0[[:xdigit:]]{8,15}:)([:|]?)([ \t]+)[[:xdigit:]]`)

var (
	errRowText    = errors.New("the end of this row is neither its bytes nor their text")
	errRowEnd     = errors.New("the end of this row may be bytes or their text; paste the dump with its spaces")
	errRowsJoined = errors.New("this line has several rows of a dump; paste it with its line breaks")
	errRowGroups  = errors.New("this dump shows neither bytes nor hexdump's words; make it with xxd or hexdump -C")
)

// clean trims a line, and makes plain the spaces of a web page.
func clean(line []byte) string {
	return strings.ReplaceAll(string(bytes.TrimSpace(line)), "\u00a0", " ")
}

// parseRow reads a clean line, and reports whether it may be a row.
func parseRow(line string) (r row, ok bool) {
	match := rowStart.FindStringSubmatch(line[:min(len(line), maxRow)])
	if match == nil || len(line) > maxRow {
		return r, false
	}
	before, gap, rest := match[1], match[4], line[len(match[0])-1:]
	digits, isLong := strings.CutSuffix(match[2], ":")
	marked := isLong || match[3] != "" || before == "|"
	r.digits = digits
	r.offset, _ = strconv.ParseInt(digits, 16, 64) // at most 15 digits follow the zero

	groups, ends := splitGroups(rest)
	if len(groups) > 0 {
		r.width = len(groups[0])
	}
	hasText := r.split(rest, groups, ends)
	if r.proven = marked || hasText; !r.proven && !r.weigh(line, gap) {
		return r, false
	}
	if isOfHexdump := !marked && before == "" && (len(digits) == 6 || len(digits) == 7); isOfHexdump && r.width != 2 {
		r.swap()
	}
	return r, true
}

// weigh reports whether a line with no marks and no text is shaped like a row. Plain hex may
// have groups of any size, so it takes more than a wide first one.
func (r *row) weigh(line, gap string) bool {
	isRound, isSmall := strings.HasSuffix(r.digits, "0"), strings.HasPrefix(r.digits, "00")
	switch {
	case len(r.digits)%2 == 1: // as hexdump's are, and no bytes can be
		r.proven = isSmall
		return isSmall
	case len(r.digits) == 4 && !isRound && !isSmall, len(r.digits) > 4 && r.digits[0] != '0':
		return false
	case r.width == 0:
		return false
	case r.width >= len(r.digits), r.width > 4: // only a wider gap, or od's six digits, sets an offset apart
		return isRound && isSmall && (gap != " " || len(r.digits) == 6) && r.err == nil
	case r.err != nil && isPlainHex(line):
		r.err = errRowsJoined
		r.proven = strings.Contains(strings.ToLower(line), fmt.Sprintf(" %0*x ", len(r.digits), r.offset+int64(len(r.data))))
		return r.proven
	}
	r.proven = r.err != nil || isRound && (isSmall && gap != " " || gap == "   ")
	return true
}

// swap puts in order the bytes of hexdump's words.
func (r *row) swap() {
	if r.swapped = true; r.width != 4 || r.err != nil || len(r.data)%2 == 1 {
		r.err = errRowGroups
		return
	}
	for word := range slices.Chunk(r.data, 2) {
		slices.Reverse(word)
	}
}

func isPlainHex(line string) bool {
	_, err := parsePlainHex([]byte(line))
	return err == nil
}

// splitGroups returns the groups of digits that start rest, and where each ends.
// All have one width, but the last may be narrower.
func splitGroups(rest string) (groups []string, ends []int) {
	end := 0
	for group := range strings.FieldsSeq(rest) {
		if len(group)%2 == 1 || strings.ContainsFunc(group, isNoHexDigit) ||
			len(groups) > 0 && (len(group) > len(groups[0]) || len(groups[len(groups)-1]) < len(groups[0])) {
			break
		}
		end += strings.Index(rest[end:], group) + len(group)
		groups, ends = append(groups, group), append(ends, end)
	}
	return groups, ends
}

func isNoHexDigit(r rune) bool { return r >= utf8.RuneSelf || !isHexDigit(byte(r)) }

// split sets the bytes of r, and reports whether their text follows them. Since text such
// as "be ef" looks like more groups, it takes the split at which the two agree.
func (r *row) split(rest string, groups []string, ends []int) (hasText bool) {
	r.data, _ = hex.DecodeString(strings.Join(groups, ""))
	allGroups := len(groups) > 0 && ends[len(ends)-1] == len(rest)
	size := len(r.data)
	for i, group := range slices.Backward(groups) {
		if text := rest[ends[i]:]; text != "" && isTextOf(text, r.data[:size]) {
			if r.data = r.data[:size]; allGroups && !strings.HasPrefix(text, "  ") {
				r.err = errRowEnd
				return false
			}
			return true
		}
		size -= len(group) / 2
	}
	if !allGroups {
		r.err = errRowText
	}
	return false
}

// isTextOf reports whether text is how a dump shows data. Spaces do not count, since tools add their own.
func isTextOf(text string, data []byte) bool {
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		} else if r >= utf8.RuneSelf { // Wireshark has a middle dot
			return '.'
		}
		return r
	}, text)
	for _, space := range []string{"", "."} { // tcpdump shows a space as a dot
		shown := make([]byte, 0, len(data))
		for _, b := range data {
			switch {
			case b == ' ':
				shown = append(shown, space...)
			case b < ' ' || b > '~':
				shown = append(shown, '.')
			default:
				shown = append(shown, b)
			}
		}
		if s := string(shown); text == s || text == "|"+s+"|" || text == ">"+s+"<" {
			return true
		}
	}
	return false
}
