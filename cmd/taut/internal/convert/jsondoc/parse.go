// Package jsondoc reads and writes JSON as text, and so keeps what Go values lose:
// the order of keys, the spelling of numbers, positions, and halves of surrogate
// pairs. In a Go string such a half has its three bytes, as in package hessian.
package jsondoc

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/scan"
)

// maxDepth leaves room for the JSON form of the deepest Hessian, in which a map takes up to three levels.
const maxDepth = 3*scan.MaxDepth + 3

// document is a text with its values, keys included, in the order in which they start.
type document struct {
	text    []byte
	scanner scan.Text
	nodes   []node
}

type node struct {
	start, end int32 // in the text
	after      int32 // the first node that is not part of this one
}

// Parse returns the one or more values in text, which must be UTF-8.
func Parse(text []byte) ([]Value, error) {
	if len(text) > math.MaxInt32 {
		return nil, errors.New("the JSON is larger than 2 GiB")
	}
	d := &document{text: text}
	d.scanner.Load(text)
	var values []Value
	for i := d.scanner.SkipSpace(0); i < len(text) || values == nil; {
		v := Value{d, int32(len(d.nodes))}
		end, err := d.value(i, 0)
		if err != nil {
			return nil, err
		}
		// Or else 01 would be two numbers.
		if i = d.scanner.SkipSpace(end); i == end && i < len(text) && v.Kind() < String {
			return nil, d.unexpected(i, "a space or the end")
		}
		values = append(values, v)
	}
	return values, nil
}

// value adds the value at i, and returns its end.
func (d *document) value(i, depth int) (end int, err error) {
	k := len(d.nodes)
	d.nodes = append(d.nodes, node{start: int32(i)})
	switch c := d.scanner.Byte(i); {
	case c == '[' || c == '{':
		if end, err = d.elements(i, depth); err != nil {
			return 0, err
		}
	case c == '"':
		if end = d.scanner.SkipString(i); end < 0 {
			return 0, d.unexpected(i+len(goodStart.Find(d.text[i:])), "a valid escape, a plain character or a closing quote")
		}
	case c == '-' || c-'0' <= 9:
		if end = d.scanner.SkipNumber(i); end < 0 {
			return 0, &Error{d, i, errors.New("a digit is missing in this number")}
		}
	default:
		if end = d.scanner.SkipLiteral(i); end < 0 {
			return 0, d.unexpected(i, "a value")
		}
	}
	d.nodes[k].end, d.nodes[k].after = int32(end), int32(len(d.nodes))
	return end, nil
}

// goodStart matches a string up to its fault.
var goodStart = regexp.MustCompile(`^"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[[:xdigit:]]{4})*`)

// elements adds what the array or object at i holds, and returns its end.
func (d *document) elements(i, depth int) (end int, err error) {
	if depth == maxDepth {
		return 0, &Error{d, i, fmt.Errorf("values nest more than %d deep", scan.MaxDepth)}
	}
	t := &d.scanner
	closer := t.Byte(i) + 2
	if i = t.SkipSpace(i + 1); t.Byte(i) == closer {
		return i + 1, nil
	}
	for isKey := closer == '}'; ; isKey = closer == '}' && !isKey {
		if isKey && t.Byte(i) != '"' {
			return 0, d.unexpected(i, "a key in double quotes")
		}
		if i, err = d.value(i, depth+1); err != nil {
			return 0, err
		}
		switch i = t.SkipSpace(i); {
		case isKey && t.Byte(i) != ':':
			return 0, d.unexpected(i, "':'")
		case t.Byte(i) == closer:
			return i + 1, nil
		case !isKey && t.Byte(i) != ',':
			return 0, d.unexpected(i, fmt.Sprintf("',' or %q", closer))
		}
		i = t.SkipSpace(i + 1)
	}
}

func (d *document) unexpected(i int, wanted string) error {
	found := "the end of the JSON"
	if r, size := utf8.DecodeRune(d.text[i:]); size > 0 {
		found = fmt.Sprintf("%q", r)
	}
	return &Error{d, i, fmt.Errorf("found %s where %s must be", found, wanted)}
}
