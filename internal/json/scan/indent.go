package scan

import (
	"bytes"

	"github.com/taut/taut/internal/json/output"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/word"
)

// Indenter puts each element of JSON text on a line of its own. It only looks at the
// marks, the brackets, braces, commas and colons, and copies what lies between them.
// Its results are valid until its next use. The zero Indenter is ready.
type Indenter struct {
	out    output.Buffer
	n      int    // the length of the output
	kept   int    // the text from here on is still to be copied
	margin []byte // a line break, the prefix, and the indents of the deepest level so far
	width  int    // of the margin at this level
	indent string
	depth  int // levels left
}

// Layout is how text is indented.
type Layout struct {
	Prefix, Indent string
	// MaxDepth is the deepest nesting that is taken.
	MaxDepth int
}

// Release gives back large memory, so that in can be pooled.
func (in *Indenter) Release() {
	if in.margin != nil {
		in.release()
	}
}

func (in *Indenter) release() {
	in.out.Needed(in.n)
	in.out.Shrink()
	if in.indent = ""; cap(in.margin) > 4*leastMargin {
		in.margin = nil
	}
}

// Indent takes text that is valid, but for its depth, and has no white space.
func (in *Indenter) Indent(text []byte, layout Layout) (indented []byte, ok bool) {
	if (len(text) < minSweep || !in.bySweep(text, layout)) && !in.byBytes(text, layout) {
		return nil, false
	}
	return in.finish(text), true
}

// Check is [Indenter.Indent] for any text, with t as its scratch. White space after the value is kept.
func (in *Indenter) Check(t *Text, text []byte, layout Layout) (indented []byte, ok bool) {
	end := len(text)
	for end > 0 && isSpace(text[end-1]) {
		end--
	}
	if in.bySweep(text[:end], layout) {
		return in.finish(text), true
	}
	if indented, ok = t.Compact(text[:end], 0); ok {
		indented, ok = in.Indent(indented, layout)
	}
	if ok && end < len(text) {
		in.n = in.out.Write(in.n, mem.StringOf(text[end:]))
		indented = in.out.Bytes[:in.n]
	}
	return indented, ok
}

// leastMargin is the least capacity of the margin, which is copied in whole vectors.
const leastMargin = 256

func (in *Indenter) start(layout Layout) {
	if in.margin == nil {
		in.margin = make([]byte, 0, leastMargin)
		in.out.Shrink()
	}
	in.margin = append(append(in.margin[:0], '\n'), layout.Prefix...)
	in.n, in.kept, in.width, in.indent, in.depth = 0, 0, len(in.margin), layout.Indent, layout.MaxDepth
}

func (in *Indenter) finish(text []byte) []byte {
	if in.kept < len(text) {
		in.n = in.out.Write(in.n, mem.StringOf(text[in.kept:]))
	}
	return in.out.Bytes[:in.n]
}

// bySweep indents text if a sweep vouches for it and it has no white space.
func (in *Indenter) bySweep(text []byte, layout Layout) bool {
	if mem.Checked {
		text = mem.Input(text)
	}
	if !simd.CanLex() || !opens(text) {
		return false
	}
	in.start(layout)
	s := sweep{data: text}
	for s.next() {
		for at := s.from; at < s.to; at += simd.BlockSize {
			block := s.block(at)
			if block.Spaces != 0 && at+word.TrailingZeros(block.Spaces) < len(text) ||
				block.Marks != 0 && !in.take(text, at, block.Marks) {
				return false
			}
		}
	}
	return s.vouches()
}

var isMark = [256]bool{'[': true, ']': true, '{': true, '}': true, ',': true, ':': true}

// byBytes finds the marks of valid text without a kernel.
func (in *Indenter) byBytes(text []byte, layout Layout) bool {
	if mem.Checked {
		text = mem.Input(text)
	}
	in.start(layout)
	var marks uint64
	first := 0
	for i := 0; i < len(text); i++ {
		if c := text[i]; c == '"' {
			i = closingQuote(text, i)
		} else if isMark[c] {
			if i-first >= 64 {
				if !in.take(text, first, marks) {
					return false
				}
				first, marks = i, 0
			}
			marks |= 1 << (uint(i-first) & 63)
		}
	}
	return in.take(text, first, marks)
}

// closingQuote returns the index of the end of the valid string at i.
func closingQuote(text []byte, i int) int {
	for {
		i += 1 + bytes.IndexByte(text[i+1:], '"')
		run := 1
		for text[i-run] == '\\' {
			run++
		}
		if run%2 == 1 {
			return i
		}
	}
}

// take writes the text up to the last of the marks, whose lowest bit stands for the
// byte at first. It fails if they nest too deeply, and is safe on invalid text.
func (in *Indenter) take(text []byte, first int, marks uint64) bool {
	const short = 32
	n, kept, width, src := in.n, in.kept, in.width, mem.Data(text)
	for ; marks != 0; marks &= marks - 1 {
		at := first + word.TrailingZeros(marks)
		c, size := mem.Load8(src, at), at+1-kept
		if size+width+len(in.indent) > in.out.Limit-n {
			in.out.Grow(n, size+width+len(in.indent))
		}
		if size <= short && kept+short <= len(text) {
			mem.Copy32(mem.Add(in.out.Base, n), mem.Add(src, kept))
		} else {
			copy(in.out.Bytes[n:], text[kept:at+1])
		}
		n, kept = n+size, at+1

		switch {
		case c == ':':
			mem.Store8(in.out.Base, n, ' ')
			n++
			continue
		case c == ',':
		case c|0x20 == '{':
			if in.depth--; in.depth < 0 {
				return false
			}
			if width += len(in.indent); width > len(in.margin) {
				in.margin = append(in.margin, in.indent...)
			}
			if kept < len(text) && text[kept] == c+2 {
				continue
			}
		default:
			in.depth++
			if width -= len(in.indent); width <= 0 || at == 0 {
				return false
			}
			if text[at-1] == c-2 {
				continue
			}
			n-- // the closer goes after the margin
		}
		if width <= short {
			mem.Copy32(mem.Add(in.out.Base, n), mem.Data(in.margin))
		} else {
			copy(in.out.Bytes[n:], in.margin[:width])
		}
		if n += width; c|0x20 == '}' {
			mem.Store8(in.out.Base, n, c)
			n++
		}
	}
	in.n, in.kept, in.width = n, kept, width
	return true
}
