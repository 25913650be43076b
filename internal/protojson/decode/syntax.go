package decode

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// ProtoJSON's syntax is that of package scan, but that it refuses what scan would
// replace in a string, and lets an exponent go without digits.

// open enters the array or object that should start at i, and returns as [scan.Text.Open] does.
func (d *decoder) open(i int, opener byte) (next int, more bool) {
	if d.Byte(i) != opener {
		return d.unexpected(i), false
	}
	return d.Open(i, opener+2)
}

// next passes what follows an element that ends at i, which may be failed.
func (d *decoder) next(i int, closer byte) (next int, more bool) {
	if next, more = d.Next(i, closer); next < 0 && i >= 0 {
		d.unexpected(i)
	}
	return next, more
}

// key returns the content of the key at i, as unquote does, and the index of its value.
func (d *decoder) key(i int) (name []byte, value int) {
	if d.Byte(i) == '"' {
		if end := d.HopPlain(i + 1); mem.Load16(d.Base, end) == '"'|':'<<8 {
			return d.Bytes(i+1, end), d.SkipSpace(end + 2)
		}
	}
	name, end := d.unquote(i)
	if value = d.Colon(end); value < 0 && end >= 0 {
		d.unexpected(end)
	}
	return name, value
}

// unquote returns the content of the string that should be at i. It is valid until the next call.
func (d *decoder) unquote(i int) (content []byte, next int) {
	if d.Byte(i) == '"' {
		if content, next = d.strictString(i); next >= 0 {
			return content, next
		}
	}
	return nil, d.unexpected(i)
}

var replacement = []byte(string(utf8.RuneError))

func (d *decoder) strictString(i int) (content []byte, next int) {
	content, next = d.Unquote(i)
	if next >= 0 && !d.isInPlace(content, i) && bytes.Contains(content, replacement) {
		if raw := d.Bytes(i, next); !utf8.Valid(raw) || hasLoneSurrogate(raw) {
			return nil, scan.Bad
		}
	}
	return content, next
}

// isInPlace reports whether the string at i, whose content that is, was written plainly.
func (d *decoder) isInPlace(content []byte, i int) bool {
	return mem.Data(content) == mem.Add(d.Base, i+1)
}

// hasLoneSurrogate looks through the escapes of a string that scan accepts, quotes included.
func hasLoneSurrogate(raw []byte) bool {
	var waiting rune // the first half of a pair
	for i := 0; i < len(raw); i++ {
		var r rune
		if raw[i] == '\\' {
			if i++; raw[i] == 'u' {
				unit, _ := strconv.ParseUint(mem.StringOf(raw[i+1:i+5]), 16, 16)
				r, i = rune(unit), i+4
			}
		}
		switch {
		case waiting != 0 && utf16.DecodeRune(waiting, r) == utf8.RuneError:
			return true
		case waiting == 0 && utf16.IsSurrogate(r):
			waiting = r
		default:
			waiting = 0
		}
	}
	return false
}

// wordEnd passes the bytes that could be part of a number or a literal.
func (d *decoder) wordEnd(i int) int {
	for c := d.Byte(i); c|0x20-'a' < 26 || c-'0' <= 9 || c == '-' || c == '+' || c == '.' || c == '_'; c = d.Byte(i) {
		i++
	}
	return i
}

// numberEnd passes the number at i, or returns scan.Bad.
func (d *decoder) numberEnd(i int) int {
	end := d.wordEnd(i)
	word := d.Bytes(i, end)
	if scan.IsNumber(mem.StringOf(word)) {
		return end
	}
	// protobuf-go takes "1e" and "1e+" for numbers, unless the input ends there.
	if e := bytes.IndexAny(word, "eE"); e >= 0 && end < d.End && scan.IsNumber(mem.StringOf(word[:e])) {
		if rest := string(word[e+1:]); rest == "" || rest == "+" || rest == "-" {
			return end
		}
	}
	return scan.Bad
}

// scalarEnd passes the string, number or literal at i, or returns scan.Bad.
func (d *decoder) scalarEnd(i int) (end int) {
	switch c := d.Byte(i); c {
	case '"':
		if end = d.HopPlain(i+1) + 1; d.Byte(end-1) != '"' {
			_, end = d.strictString(i)
		}
	case 't', 'f', 'n':
		if end = d.SkipLiteral(i); end >= 0 && d.wordEnd(end) != end {
			return scan.Bad
		}
	default:
		if end = number.Skip(d.Base, i); end == 0 {
			return d.numberEnd(i)
		}
	}
	return end
}

// token returns the text of the token at i, for an error.
func (d *decoder) token(i int) string {
	end := d.scalarEnd(i)
	if end < 0 {
		_, size := utf8.DecodeRune(d.Bytes(i, d.End))
		end = max(d.wordEnd(i), i+size)
	}
	return fault.Excerpt(d.Bytes(i, end))
}

// unexpected fails because of the token at or after i, which is bad or out of place.
func (d *decoder) unexpected(i int) int {
	i = d.SkipSpace(i)
	switch c := d.Byte(i); {
	case i == d.End:
		d.fail(i, "unexpected EOF")
	case bytes.IndexByte([]byte("{}[],:"), c) >= 0 || d.scalarEnd(i) >= 0:
		d.fail(i, "unexpected token %s", d.token(i))
	case c == '"':
		d.fail(i, "%s", d.stringFault(i))
	case bytes.HasPrefix(d.Bytes(i, d.End), []byte("\uFEFF")):
		d.fail(i, "unexpected byte order mark")
	default:
		d.fail(i, "invalid value %s", d.token(i))
	}
	d.err.Where = "syntax error " + d.err.Where
	return failed
}

// stringFault says what is wrong with the string at i.
func (d *decoder) stringFault(i int) string {
	end := i + 1
	for escaped := false; end < d.End && (escaped || d.Byte(end) != '"'); end++ {
		if d.Byte(end) < ' ' {
			return "invalid character " + strconv.QuoteRune(rune(d.Byte(end))) + " in string"
		}
		escaped = !escaped && d.Byte(end) == '\\'
	}
	switch {
	case end == d.End:
		return "unexpected EOF"
	case !utf8.Valid(d.Bytes(i, end)):
		return "invalid UTF-8 in string"
	}
	return "invalid escape code in string"
}

// container is an array or object that skip is in.
type container struct {
	start int
	typed bool // it has the key of an Any
}

// skip checks the value at i, which may nest that many levels. If chargeAny, each
// object that looks like an Any must be paid for.
func (d *decoder) skip(i, levels int, chargeAny bool) int {
	const maxKept = 1 << 10
	opened := d.opened[:0]
	for {
		more := false
		if c := d.Byte(i); c != '{' && c != '[' {
			start := i
			if i = d.scalarEnd(i); i < 0 {
				return d.unexpected(start)
			}
		} else if len(opened) >= levels {
			return d.fail(i, fault.TooDeep)
		} else if next, filled := d.Open(i, c+2); filled {
			if opened = append(opened, container{start: i}); cap(opened) <= maxKept {
				d.opened = opened
			}
			i, more = next, true
		} else {
			i = next
		}

		for !more {
			if len(opened) == 0 {
				return i
			}
			top := opened[len(opened)-1]
			if i, more = d.next(i, d.Byte(top.start)+2); i < 0 {
				return failed
			}
			if !more {
				if opened = opened[:len(opened)-1]; top.typed && !d.budget.Spend(i-top.start) {
					return d.fail(top.start, plan.AnyTooDeep)
				}
			}
		}
		if top := &opened[len(opened)-1]; d.Byte(top.start) == '{' {
			var name []byte
			if name, i = d.key(i); i < 0 {
				return failed
			}
			top.typed = top.typed || chargeAny && string(name) == plan.TypeKey
		}
	}
}
