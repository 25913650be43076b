package scan

import (
	"slices"

	"github.com/taut/taut/internal/mem"
)

// Check reports whether the whole text is one value, and if so whether it is
// known to have no white space to remove.
func (t *Text) Check() (valid, compact bool) {
	t.spaced = false
	end := t.Skip(0)
	return t.IsEnd(end), !t.spaced && end == t.End
}

// punctuation holds the bytes that end a number or a literal in valid text.
var punctuation = [256]bool{0: true, ',': true, ']': true, '}': true, ' ': true, '\n': true, '\r': true, '\t': true}

// scalarEnd passes the valid string, number or literal at i.
func (t *Text) scalarEnd(i int) int {
	if t.Byte(i) == '"' {
		if end := t.HopPlain(i + 1); t.Byte(end) == '"' {
			return end + 1
		}
		return t.SkipString(i)
	}
	for i++; !punctuation[t.Byte(i)]; i++ {
	}
	return i
}

// put copies n bytes from src+i to dst+at, and may read and write 32 whatever n is.
func put(dst mem.Pointer, at int, src mem.Pointer, i, n int) {
	if n <= 32 {
		mem.Copy32(mem.Add(dst, at), mem.Add(src, i))
	} else {
		copy(mem.Bytes(dst, at, n), mem.Bytes(src, i, n))
	}
}

// Slack is the spare capacity that the append methods need past their output.
const Slack = 32

// AppendCompact appends the text, which must be valid, without its white space.
func (t *Text) AppendCompact(out []byte) []byte {
	out = slices.Grow(out, t.End+Slack)
	dst, n := mem.Data(out), len(out)
	for i := 0; i < t.End; {
		switch c := t.Byte(i); {
		case c <= ' ':
			i = t.HopSpace(i)
		case c == '"':
			end := t.scalarEnd(i)
			put(dst, n, t.Base, i, end-i)
			n, i = n+end-i, end
		default:
			mem.Store8(dst, n, c)
			n, i = n+1, i+1
		}
	}
	return out[:n]
}

// AppendIndent appends the text with each element on a line of its own. White space
// after the value is kept. The text must be valid, but for its depth: ok reports on that.
func (t *Text) AppendIndent(out []byte, prefix, indent string) (_ []byte, ok bool) {
	var room [256]byte
	// margin[:width] starts a line at the current depth.
	margin := append(append(room[:0], '\n'), prefix...)
	width, depth, n := len(margin), 0, len(out)
	margin = slices.Grow(margin, Slack)
	out = out[:cap(out)]
	for i := t.SkipSpace(0); ; {
		c, end := t.Byte(i), i+1
		if c <= ' ' {
			i = t.HopSpace(i)
			continue
		}
		step, breaks := 0, c == ','
		switch c {
		case ',', ':':
		case '[', '{':
			if depth == MaxDepth {
				return nil, false
			}
			if end = t.SkipSpace(end); t.Byte(end) == c+2 {
				end++
			} else {
				step, breaks = 1, true
			}
		case ']', '}':
			step = -1
		default:
			end = t.scalarEnd(i)
		}
		depth, width = depth+step, width+step*len(indent)
		if width > len(margin) {
			margin = slices.Grow(append(margin, indent...), Slack)
		}
		if need := end - i + width + 2*Slack; n+need > len(out) {
			out = slices.Grow(out[:n], n+need+t.End-i)
			out = out[:cap(out)]
		}

		dst := mem.Data(out)
		switch {
		case breaks:
			mem.Store8(dst, n, c)
			put(dst, n+1, mem.Data(margin), 0, width)
			n += 1 + width
		case step < 0:
			put(dst, n, mem.Data(margin), 0, width)
			mem.Store8(dst, n+width, c)
			n += width + 1
		case c == ':':
			mem.Store16(dst, n, ':'|' '<<8)
			n += 2
		case c|0x20 == '{':
			mem.Store16(dst, n, uint16(c)|uint16(c+2)<<8)
			n += 2
		default:
			put(dst, n, t.Base, i, end-i)
			n += end - i
		}
		if i = end; depth == 0 {
			return append(out[:n], t.Bytes(i, t.End)...), true
		}
	}
}
