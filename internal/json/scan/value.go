package scan

import (
	"math"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

// The literals as little-endian words; False lacks its first letter.
const (
	Null  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	True  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	False = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
)

// Word returns the four bytes at i.
func (t *Text) Word(i int) uint32 { return mem.Load32(t.Base, i) }

// Open enters the array or object at i, which closer ends. If it has elements,
// next is the index of the first; otherwise that after the closer.
func (t *Text) Open(i int, closer byte) (next int, more bool) {
	if t.Depth >= MaxDepth {
		return Bad, false
	}
	if i++; t.Byte(i) <= ' ' {
		if i = t.HopSpace(i); t.Byte(i) <= ' ' {
			i = t.skipSpace(i)
		}
	}
	if t.Byte(i) == closer {
		return i + 1, false
	}
	t.Depth++
	return i, true
}

// Next passes what follows an element, and returns as [Text.Open] does. i may be negative.
func (t *Text) Next(i int, closer byte) (next int, more bool) {
	if i < 0 {
		return i, false
	}
	if t.Byte(i) <= ' ' {
		if i = t.HopSpace(i); t.Byte(i) <= ' ' {
			i = t.skipSpace(i)
		}
	}
	switch t.Byte(i) {
	case ',':
		if i++; t.Byte(i) <= ' ' {
			if i = t.HopSpace(i); t.Byte(i) <= ' ' {
				i = t.skipSpace(i)
			}
		}
		return i, true
	case closer:
		t.Depth--
		return i + 1, false
	}
	return Bad, false
}

// Colon passes what follows a key, and returns the index of the value. i may be negative.
func (t *Text) Colon(i int) int {
	if i < 0 {
		return i
	}
	if i = t.SkipSpace(i); t.Byte(i) != ':' {
		return Bad
	}
	return t.SkipSpace(i + 1)
}

// Valid reports whether the whole text is one value.
func (t *Text) Valid() bool { return Vouches(t.Bytes(0, t.End)) || t.IsEnd(t.Skip(0)) }

// IsEnd reports whether only white space is left at i, which may be negative.
func (t *Text) IsEnd(i int) bool {
	return i == t.End && !t.Strict || i >= 0 && t.SkipSpace(i) == t.End
}

// longValue is the length after which a value is likely to repay a sweep, which goes past its end.
const longValue = 2 << 10

// Skip checks the value at i, or after white space there.
func (t *Text) Skip(i int) int {
	if t.Strict {
		return t.skipStrictly(i)
	}
	return t.SkipLeniently(i)
}

// SkipLeniently is [Text.Skip] by the rules of encoding/json.
func (t *Text) SkipLeniently(i int) int {
	// The innermost closer is kept apart from the stack, and is zero outside the value.
	var closer byte
	outer := t.closers[:0]
	sweepFrom := i + longValue

value:
	switch c := t.Byte(i); {
	case c == '"':
		if end := t.HopPlain(i + 1); t.Byte(end) == '"' {
			i = end + 1
		} else if i = t.SkipString(i); i < 0 {
			return Bad
		}
	case c-'0' <= 9 || c == '-':
		if end := number.Skip(t.Base, i); end > 0 {
			i = end
		} else if i = t.SkipNumber(i); i < 0 {
			return Bad
		}
	case c|0x20 == '{':
		if t.Depth+len(outer) >= MaxDepth {
			return Bad
		}
		if i++; t.Byte(i) <= ' ' {
			if t.spaced, i = true, t.HopSpace(i); t.Byte(i) <= ' ' {
				i = t.skipSpace(i)
			}
		}
		if t.Byte(i) == c+2 {
			i++
			break
		}
		if len(outer) == cap(outer) {
			t.closers = append(outer, 0)
			outer = t.closers[:len(outer)]
		}
		outer, closer = append(outer, closer), c+2
		goto element
	case t.Word(i) == Null || t.Word(i) == True:
		i += 4
	case c == 'f' && t.Word(i+1) == False:
		i += 5
	case c <= ' ':
		if t.spaced, i = true, t.skipSpace(i); t.Byte(i) <= ' ' {
			return Bad
		}
		goto value
	default:
		if i = t.SkipLiteral(i); i < 0 {
			return Bad
		}
	}

	for {
		if closer == 0 {
			return i
		}
		if t.Byte(i) <= ' ' {
			if t.spaced, i = true, t.HopSpace(i); t.Byte(i) <= ' ' {
				i = t.skipSpace(i)
			}
		}
		c := t.Byte(i)
		if i++; c == ',' {
			break
		}
		if c != closer {
			return Bad
		}
		outer, closer = outer[:len(outer)-1], outer[len(outer)-1]
	}
	if i > sweepFrom {
		if end := t.sweepRest(i-1, append(outer, closer)[1:]); end > 0 {
			t.spaced = true
			return end
		}
		sweepFrom = math.MaxInt
	}
	if t.Byte(i) <= ' ' {
		t.spaced, i = true, t.HopSpace(i)
	}

element:
	if closer == ']' {
		goto value
	}
	if end := t.HopPlain(min(i+1, t.End)); t.Byte(i) == '"' && mem.Load16(t.Base, end) == '"'|':'<<8 {
		if i = end + 2; t.Byte(i) == ' ' {
			t.spaced, i = true, i+1
		}
		goto value
	}
	t.spaced = true
	if i = t.Colon(t.SkipKey(t.SkipSpace(i))); i < 0 {
		return Bad
	}
	goto value
}

// SkipKey checks that a string is at i.
func (t *Text) SkipKey(i int) int {
	if t.Byte(i) != '"' {
		return Bad
	}
	return t.SkipString(i)
}

// SkipLiteral checks that true, false or null is at i.
func (t *Text) SkipLiteral(i int) int {
	literal := "null"
	switch t.Byte(i) {
	case 't':
		literal = "true"
	case 'f':
		literal = "false"
	}
	for k := range len(literal) {
		if t.Await(i+k) != literal[k] {
			return Bad
		}
	}
	return i + len(literal)
}
