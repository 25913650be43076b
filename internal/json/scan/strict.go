package scan

import (
	"slices"
	"strings"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/simd"
)

// json/v2 takes less than encoding/json does: no invalid UTF-8, no half of a surrogate
// pair, and no object that has a name twice. The first two are bad syntax here.

// BeStrict makes the text, and whatever is loaded until [Text.Release], follow those rules.
func (t *Text) BeStrict() { t.Strict, t.Repeated = true, 0 }

// skipStrictly is [Text.Skip] for a strict text.
func (t *Text) skipStrictly(i int) int {
	switch c := t.Byte(i); {
	case c == '"':
		if end := t.HopPlain(i + 1); t.Byte(end) == '"' {
			return end + 1
		}
		_, i = t.Unquote(i)
		return i
	case c == '{':
		return t.skipObject(i)
	case c == '[':
		return t.skipArray(i)
	case c-'0' <= 9 || c == '-':
		if end := number.Skip(t.Base, i); end > 0 {
			return end
		}
		return t.SkipNumber(i)
	case t.Word(i) == Null || t.Word(i) == True:
		return i + 4
	case c == 'f' && t.Word(i+1) == False:
		return i + 5
	case c > ' ':
		return t.SkipLiteral(i)
	}
	if i = t.skipSpace(i); t.Byte(i) <= ' ' {
		return Bad
	}
	return t.skipStrictly(i)
}

func (t *Text) skipArray(start int) int {
	i, more := t.Open(start, ']')
	for more {
		if i = t.skipStrictly(i); i >= 0 && t.Byte(i) == ',' {
			if i++; t.Byte(i) <= ' ' {
				i = t.HopSpace(i)
			}
		} else {
			i, more = t.Next(i, ']')
		}
	}
	return i
}

func (t *Text) skipObject(start int) int {
	i, more := t.Open(start, '}')
	if !more {
		return i
	}
	names := new(Names)
	for more {
		if t.Byte(i) != '"' {
			return Bad
		}
		if end := t.HopPlain(i + 1); mem.Load16(t.Base, end) == '"'|':'<<8 {
			if !t.AddName(names, t.Bytes(i+1, end), i) {
				return Stop
			}
			if i = end + 2; t.Byte(i) == ' ' {
				i++
			}
		} else if i = t.Colon(t.NewKey(names, i)); i < 0 {
			return i
		}
		if end := t.HopPlain(min(i+1, t.End)); t.Byte(i) == '"' && t.Byte(end) == '"' {
			i = end + 1
		} else if i = t.skipStrictly(i); i < 0 {
			return i
		}
		if t.Byte(i) != ',' {
			i, more = t.Next(i, '}')
		} else if i++; t.Byte(i) != '"' {
			i = t.SkipSpace(t.HopSpace(i))
		}
	}
	t.CloseNames(names)
	return i
}

// NewKey checks that the key whose quote is at i is not in names, and adds it.
func (t *Text) NewKey(names *Names, i int) int {
	content, end := t.Unquote(i)
	if end >= 0 && !t.AddName(names, content, i) {
		return Stop
	}
	return end
}

// IsStrictlyValid reports whether the whole text is one value. It may let a repeated name pass, unless
// findRepeats is set. Then it also refuses "-0", which as an integer key repeats "0".
func (t *Text) IsStrictlyValid(findRepeats bool) bool {
	t.LoadRest()
	if !findRepeats && t.Source == nil && Vouches(t.Bytes(0, t.End)) && t.hasPlainRunes() {
		return true
	}
	depth := t.Depth
	t.Depth = 0
	ok := t.IsEnd(t.Skip(0))
	t.Depth, t.Repeated = depth, 0
	return ok && (!findRepeats || !t.hasAny(`"-0"`, `\u002d0"`, `\u002D0"`, `\u0030"`))
}

func (t *Text) hasAny(parts ...string) bool {
	text := mem.String(t.Base, 0, t.End)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// hasPlainRunes reports whether the text is UTF-8, and escapes no surrogate.
func (t *Text) hasPlainRunes() bool {
	return (!t.hasHigh || simd.CheckUTF8(mem.String(t.Base, 0, t.End))&simd.Invalid == 0) && !t.hasAny(`\ud`, `\uD`)
}
