package scan

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/word"
)

// unescaped holds the byte that each one-letter escape stands for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexValues holds the value of each hexadecimal digit, and -1 for other bytes.
var hexValues = func() (values [256]int8) {
	for b := range values {
		values[b] = -1
	}
	for value := range int8(16) {
		values["0123456789abcdef"[value]], values["0123456789ABCDEF"[value]] = value, value
	}
	return values
}()

// hex4 returns the value of the four hexadecimal digits at p+i, or a negative one.
func hex4(p mem.Pointer, i int) rune {
	digits := mem.At[[4]byte](p, i)
	return rune(hexValues[digits[0]])<<12 | rune(hexValues[digits[1]])<<8 | rune(hexValues[digits[2]])<<4 | rune(hexValues[digits[3]])
}

const unicodeEscape = '\\' | 'u'<<8

// nextStop passes all bytes of a string that stand for themselves.
func (t *Text) nextStop(i int) int {
	if w := mem.Load64(t.stops, i>>3) >> (i & 7); w != 0 {
		return i + word.TrailingZeros(w)
	}
	for i = i&^7 + 64; ; i += 64 {
		if w := mem.Load64(t.stops, i>>3); w != 0 {
			return i + word.TrailingZeros(w)
		}
	}
}

// awaitEscape reads input until the escape at i is whole, and returns the index after it.
func (t *Text) awaitEscape(i int) int {
	c := t.Await(i + 1)
	if unescaped[c] != 0 {
		return i + 2
	}
	if c != 'u' {
		return Bad
	}
	for j := i + 2; j < i+6; j++ {
		if hexValues[t.Await(j)] < 0 {
			return Bad
		}
	}
	return i + 6
}

// SkipString checks the string whose quote is at i.
func (t *Text) SkipString(i int) int {
	for i++; i >= 0; {
		i = t.nextStop(i)
		switch c := t.Byte(i); {
		case c == '"':
			return i + 1
		case c == '\\' && unescaped[t.Byte(i+1)] != 0:
			i += 2
		case c == '\\':
			start := i
			for mem.Load16(t.Base, i) == unicodeEscape && hex4(t.Base, i+2) >= 0 {
				i += 6
			}
			if i == start {
				i = t.awaitEscape(i)
			}
		case c >= utf8.RuneSelf:
			i++
		case i < t.End || !t.ReadMore():
			return Bad
		}
	}
	return Bad
}

// Unquote returns the content of the string whose quote is at i, with invalid
// UTF-8 replaced unless the text is strict. The content is valid until the next use of t.
func (t *Text) Unquote(i int) (content []byte, next int) {
	end := t.nextStop(i + 1)
	for end == t.End && t.ReadMore() {
		end = t.nextStop(end)
	}
	if t.Byte(end) == '"' {
		return t.Bytes(i+1, end), end + 1
	}
	if content, next = t.unescape(i + 1); next >= 0 {
		return content, next
	}
	// The string is bad, or has not all arrived.
	if t.SkipString(i) < 0 {
		return nil, Bad
	}
	return t.unescape(i + 1)
}

// unescape decodes from i to the closing quote. It reads no more input.
func (t *Text) unescape(i int) (content []byte, next int) {
	const slack = 64 // for one escape, and for copying in whole vectors
	src, n := t.Base, 0
	var out []byte
	if t.unquoted != nil {
		out = t.unquoted.Bytes
	}
	for {
		stop := t.nextStop(i)
		if n+stop-i+slack > len(out) {
			larger := bufpool.Get(n + max(n, stop-i) + 2*slack)
			copy(larger.Bytes, out[:n])
			t.unquoted.Release()
			t.unquoted, out = larger, larger.Bytes
		}
		dst := mem.Data(out)
		if stop-i <= 32 {
			mem.Copy32(mem.Add(dst, n), mem.Add(src, i))
		} else {
			copy(out[n:], t.Bytes(i, stop))
		}
		n, i = n+stop-i, stop

		switch c := mem.Load8(src, i); {
		case c == '"':
			return out[:n], i + 1
		case c == '\\' && mem.Load8(src, i+1) != 'u':
			if c = unescaped[mem.Load8(src, i+1)]; c == 0 {
				return nil, Bad
			}
			mem.Store8(dst, n, c)
			n, i = n+1, i+2
		case c == '\\':
			if n, i = unescapeRunes(dst, n, len(out)-utf8.UTFMax, src, i, t.Strict); i < 0 {
				return nil, Bad
			}
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(t.Bytes(i, i+utf8.UTFMax))
			if size == 1 && t.Strict {
				return nil, Bad
			}
			n, i = n+utf8.EncodeRune(out[n:], r), i+size
		default:
			return nil, Bad
		}
	}
}

func (t *Text) dropUnquoted() {
	t.unquoted.Release()
	t.unquoted = nil
}

// UnescapeRune returns the rune of the valid \u escape, or pair of them, that text starts with, and its length.
func UnescapeRune(text []byte) (r rune, size int) {
	if r = hex4(mem.Data(text), 2); utf16.IsSurrogate(r) {
		return utf16.DecodeRune(r, hex4(mem.Data(text), 8)), 12
	}
	return r, 6
}

// unescapeRunes decodes a run of \u escapes at src+i to dst+n, while n is under limit.
func unescapeRunes(dst mem.Pointer, n, limit int, src mem.Pointer, i int, isStrict bool) (written, next int) {
	for ; n < limit && mem.Load16(src, i) == unicodeEscape; i += 6 {
		switch r := hex4(src, i+2); {
		case r >= 0x800 && !utf16.IsSurrogate(r):
			mem.Store32(dst, n, uint32(0x8080E0|r>>12|r<<2&0x3F00|r<<16&0x3F0000))
			n += 3
		case r < 0:
			return n, Bad
		case r < utf8.RuneSelf:
			mem.Store8(dst, n, byte(r))
			n++
		case r < 0x800:
			mem.Store16(dst, n, uint16(0x80C0|r>>6|r<<8&0x3F00))
			n += 2
		default:
			if r = utf16.DecodeRune(r, hex4(src, i+8)); r != utf8.RuneError && mem.Load16(src, i+6) == unicodeEscape {
				i += 6
			} else if r = utf8.RuneError; isStrict {
				return n, Bad
			}
			n += utf8.EncodeRune(mem.Bytes(dst, n, utf8.UTFMax), r)
		}
	}
	return n, i
}
