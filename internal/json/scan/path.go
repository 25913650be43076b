package scan

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

// Step is one move from an array or object to a value in it.
type Step struct {
	InObject bool
	// Key may point into the text.
	Key string
	// Index counts the elements before this one.
	Index int
	// Container is the index in the text of the array or object, and Element that of the key or value.
	Container, Element int
}

// PathTo returns the steps from the valid value at start to the value, or the key, at target within it.
func (t *Text) PathTo(start, target int) []Step { return t.AppendPath(nil, start, target) }

// AppendPath is [Text.PathTo] into the room of an empty path.
func (t *Text) AppendPath(path []Step, start, target int) []Step {
	for i := start; i < target; {
		switch c := t.Byte(i); c {
		case '[', '{':
			next := t.SkipSpace(i + 1)
			path, i = append(path, Step{InObject: c == '{', Container: i, Element: next}), next
		case ']', '}':
			path = path[:len(path)-1]
			i++
		case ',':
			i = t.SkipSpace(i + 1)
			last := &path[len(path)-1]
			last.Element, last.Index = i, last.Index+1
		case ':':
			i++
		case ' ', '\t', '\r', '\n':
			i = t.SkipSpace(i)
		default:
			i = t.scalarEnd(i)
		}
	}
	for k := range path {
		if step := &path[k]; step.InObject && t.Byte(step.Element) == '"' {
			key, _ := t.Unquote(step.Element)
			if step.Key = mem.StringOf(key); mem.Data(key) != mem.Add(t.Base, step.Element+1) {
				step.Key = string(key) // which the next would overwrite
			}
		}
	}
	return path
}

// Span is where a value lies in the text.
type Span struct{ Start, End int }

// AppendContainers appends to an empty list the outermost arrays and objects that
// lie wholly between two tokens of a valid text, and are longer than least.
func (t *Text) AppendContainers(whole []Span, from, to, least int) []Span {
	open := make([]int, 0, 16)
	for i := from; i < to; i++ {
		switch c := t.Byte(i); {
		case c == '"':
			i = t.scalarEnd(i) - 1
		case c|0x20 == '{':
			open = append(open, i)
		case c|0x20 == '}' && len(open) > 0:
			start := open[len(open)-1]
			for open = open[:len(open)-1]; len(whole) > 0 && whole[len(whole)-1].Start > start; {
				whole = whole[:len(whole)-1]
			}
			if i-start >= least {
				whole = append(whole, Span{start, i + 1})
			}
		}
	}
	return whole
}

// scalarEnd passes the valid string, number or literal at i.
func (t *Text) scalarEnd(i int) int {
	if t.Byte(i) == '"' {
		if end := t.HopPlain(i + 1); t.Byte(end) == '"' {
			return end + 1
		}
		return t.SkipString(i)
	}
	if end := number.Skip(t.Base, i); end > 0 {
		return end
	}
	for i++; i < t.End && !follows[t.Byte(i)]; i++ {
	}
	return i
}

// TokenBefore returns the end of the token before the valid value at i, leaving out commas and colons.
func (t *Text) TokenBefore(i int) int {
	for i > 0 && (t.Byte(i-1) <= ' ' || t.Byte(i-1) == ',' || t.Byte(i-1) == ':') {
		i--
	}
	return i
}
