package jsondoc

import (
	"bytes"
	"encoding/json"
	"iter"
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/wire"
)

// Kind is one of JSON's types.
type Kind uint8

// The kinds. Absent is that of the zero Value.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "a string", "an array", "an object"}[k]
}

// Value is a value or a key in a text.
type Value struct {
	doc   *document
	index int32
}

// Kind returns the type of v.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Absent
	}
	switch v.Raw()[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Span returns where v starts and ends in the text.
func (v Value) Span() (start, end int) {
	n := &v.doc.nodes[v.index]
	return int(n.start), int(n.end)
}

// Raw returns the text of v.
func (v Value) Raw() []byte {
	start, end := v.Span()
	return v.doc.text[start:end]
}

// IsInteger reports whether v is a number with neither a point nor an exponent.
func (v Value) IsInteger() bool { return v.Kind() == Number && !bytes.ContainsAny(v.Raw(), ".eE") }

// Text returns the content of a string, and the text of any other value.
func (v Value) Text() string {
	raw := v.Raw()
	if raw[0] != '"' {
		return string(raw)
	}
	start, _ := v.Span()
	content, _ := v.doc.scanner.Unquote(start)
	if len(content) < len(raw)-2 && bytes.ContainsRune(content, utf8.RuneError) {
		return unquoteHalves(raw[1 : len(raw)-1])
	}
	return string(content)
}

// wholeOrHalf matches text without half a surrogate pair, and then the digits of one.
var wholeOrHalf = regexp.MustCompile(`(?i)((?:[^\\]|\\ud[89ab]..\\ud[c-f]..|\\u[^d]|\\ud[0-7]|\\[^u])*)(?:\\u(....))?`)

// unquoteHalves is for a string in which the scanner may have replaced half a pair.
func unquoteHalves(escaped []byte) string {
	var content []byte
	for _, match := range wholeOrHalf.FindAllSubmatch(escaped, -1) {
		var whole string
		_ = json.Unmarshal([]byte(`"`+string(match[1])+`"`), &whole) // Parse has checked it
		content = append(content, whole...)
		if half, err := strconv.ParseUint(string(match[2]), 16, 16); err == nil {
			content = wire.AppendUnit(content, rune(half))
		}
	}
	return string(content)
}

// Items yields, with their indexes, the items of an array, or the keys and values of an object in turn.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		nodes := v.doc.nodes
		for n, k := 0, v.index+1; k < nodes[v.index].after && yield(n, Value{v.doc, k}); n, k = n+1, nodes[k].after {
		}
	}
}

// Len returns the number of items in an array.
func (v Value) Len() (n int) {
	for range v.Items() {
		n++
	}
	return n
}

// Members yields the keys and values of an object, or of an array of two.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		nodes := v.doc.nodes
		for k := v.index + 1; k < nodes[v.index].after; k = nodes[nodes[k].after].after {
			if !yield(Value{v.doc, k}, Value{v.doc, nodes[k].after}) {
				return
			}
		}
	}
}

// Member returns the value of the first key of that name, if v is an object that has one.
func (v Value) Member(name string) Value {
	if v.Kind() == Object {
		for key, value := range v.Members() {
			if key.Text() == name {
				return value
			}
		}
	}
	return Value{}
}
