package scan

import "github.com/taut/taut/internal/number"

// Step is one move from an array or object to a value in it.
type Step struct {
	InObject bool
	Key      string
	Index    int
	// Value is the index of the value in the text.
	Value int
}

// PathTo returns the steps from the valid value at start to the value at target within it.
func (t *Text) PathTo(start, target int) (path []Step) {
	for i := start; ; {
		i = t.SkipSpace(i)
		if i >= target {
			if len(path) > 0 {
				path[len(path)-1].Value = i
			}
			return path
		}
		switch c := t.Byte(i); c {
		case '[', '{':
			if len(path) > 0 {
				path[len(path)-1].Value = i
			}
			path = append(path, Step{InObject: c == '{'})
			i++
		case ']', '}':
			path = path[:len(path)-1]
			i++
		case ',':
			path[len(path)-1].Index++
			i++
		case '"':
			content, end := t.Unquote(i)
			if i = t.SkipSpace(end); t.Byte(i) == ':' {
				path[len(path)-1].Key = string(content)
				i++
			}
		default:
			i = t.scalarEnd(i)
		}
	}
}

// KeyBefore returns the index of the key of the member whose value is at i. The key
// must hold no quote.
func (t *Text) KeyBefore(i int) int {
	for quotes := 0; quotes < 2; {
		if i--; t.Byte(i) == '"' {
			quotes++
		}
	}
	return i
}

// scalarEnd passes the valid string, number or literal at i.
func (t *Text) scalarEnd(i int) int {
	if t.Byte(i) == '"' {
		return t.SkipString(i)
	}
	if end := number.Skip(t.Base, i); end > 0 {
		return end
	}
	for i++; i < t.End && !follows[t.Byte(i)]; i++ {
	}
	return i
}
