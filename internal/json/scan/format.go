package scan

import (
	"slices"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
)

// punctuation holds the bytes that end a number or a literal in valid text.
var punctuation = [256]bool{0: true, ',': true, ']': true, '}': true, ' ': true, '\n': true, '\r': true, '\t': true}

// scalarEnd passes the valid string, number or literal at i.
func (t *Text) scalarEnd(i int) int {
	if t.Byte(i) == '"' {
		return t.SkipString(i)
	}
	if end := number.Skip(t.Base, i); end > 0 {
		return end
	}
	for i++; !punctuation[t.Byte(i)]; i++ {
	}
	return i
}

// Slack is the spare capacity that the append methods need past their output.
const Slack = 128

// AppendIndent appends the text with each element on a line of its own. White space
// after the value is kept. The text must be valid, but for its depth: ok reports on that.
func (t *Text) AppendIndent(out []byte, prefix, indent string) (_ []byte, ok bool) {
	var room [256]byte
	out, end := t.reformat(out, append(append(room[:0], '\n'), prefix...), indent, len(": "))
	if end < 0 {
		return nil, false
	}
	return append(out, t.Bytes(end, t.End)...), true
}

// shortCopy is how much is copied for any token or margin that is no longer.
const shortCopy = 64

// reformat appends the value, and returns the index after it. margin, which has a
// capacity of at least shortCopy, starts each line, and grows by indent for each level.
func (t *Text) reformat(out, margin []byte, indent string, colonLen int) (_ []byte, end int) {
	n, i, depth, width := len(out), 0, 0, len(margin)
	out = out[:cap(out)]
	for {
		if n+width+len(indent)+Slack > len(out) {
			out = slices.Grow(out[:n], n+width+len(indent)+Slack+t.End-i)
			out = out[:cap(out)]
		}
		dst, c := mem.Add(mem.Data(out), n), t.Byte(i)
		switch {
		case c <= ' ':
			i = t.HopSpace(i)
			continue
		case c == ':':
			mem.Store16(dst, 0, ':'|' '<<8)
			n, i = n+colonLen, i+1
			continue
		case c == ',':
			mem.Store8(dst, 0, c)
			n, i = n+1, i+1
		case c|0x20 == '{':
			if t.Depth+depth >= MaxDepth {
				return nil, Bad
			}
			mem.Store16(dst, 0, uint16(c)|uint16(c+2)<<8)
			if i = t.SkipSpace(i + 1); t.Byte(i) == c+2 {
				if n, i = n+2, i+1; depth == 0 {
					return out[:n], i
				}
				continue
			}
			n, depth, width = n+1, depth+1, width+len(indent)
			if width > len(margin) {
				margin = append(margin, indent...)
			}
		case c|0x20 == '}':
			depth, width = depth-1, width-len(indent)
			if width <= shortCopy {
				mem.Copy64(dst, mem.Data(margin))
			} else {
				copy(out[n:], margin[:width])
			}
			mem.Store8(dst, width, c)
			if n, i = n+width+1, i+1; depth == 0 {
				return out[:n], i
			}
			continue
		default:
			if end = t.HopPlain(i+1) + 1; c != '"' || t.Byte(end-1) != '"' {
				end = t.scalarEnd(i)
			}
			if end-i <= shortCopy-2 {
				mem.Copy64(dst, mem.Add(t.Base, i))
			} else {
				out = slices.Grow(out[:n], end-i+width+Slack)
				out = out[:cap(out)]
				copy(out[n:], t.Bytes(i, end))
			}
			n, i = n+end-i, end
			// Taking the separator here spares a round whose branches are hard to predict.
			c = t.Byte(i)
			mem.Store16(mem.Data(out), n, uint16(c)|' '<<8)
			if c == ':' {
				if n, i = n+colonLen, i+1; t.Byte(i) == ' ' {
					i++
				}
				continue
			}
			if depth == 0 {
				return out[:n], i
			}
			if c != ',' {
				continue
			}
			n, i = n+1, i+1
		}
		if uint(width-1) < shortCopy {
			mem.Copy64(mem.Add(mem.Data(out), n), mem.Data(margin))
		} else if width > 0 {
			copy(out[n:], margin[:width])
		}
		if n += width; t.Byte(i) <= ' ' {
			i = t.HopSpace(i)
		}
	}
}
