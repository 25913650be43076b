// Package hessiantest is a plain model of Hessian 2 for tests to compare the codec against.
// It shares no code with the codec, and prefers being obvious to being fast.
//
// A model value is nil, a bool, int32, int64, float64, string, []byte or [Date], or a
// pointer to a [List], [Map] or [Object]. A pointer that occurs twice is a reference.
package hessiantest

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Date is a time in milliseconds since 1970.
type Date int64

// List is a Hessian list. An empty Type means that it has none.
type List struct {
	Type  string
	Items []any
	Open  bool // asks a Writer for the open-ended form
}

// Map is a Hessian map. An empty Type means that it has none.
type Map struct {
	Type    string
	Entries []Entry
}

// Entry is a key of a [Map] with its value.
type Entry struct{ Key, Value any }

// Object is an instance of a class, with one value for each name.
type Object struct {
	Class  string
	Names  []string
	Values []any
}

// Units returns the UTF-16 units of s, in which half a surrogate pair has its three bytes.
func Units(s string) []uint16 {
	var units []uint16
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && n == 1 {
			units, s = append(units, 0xd000|uint16(s[1]&0x3f)<<6|uint16(s[2]&0x3f)), s[3:]
			continue
		}
		units, s = utf16.AppendRune(units, r), s[n:]
	}
	return units
}

// Text is the inverse of [Units].
func Text(units []uint16) string {
	var b []byte
	for i := 0; i < len(units); i++ {
		if i+1 < len(units) && isHigh(units[i]) && isLow(units[i+1]) {
			b = utf8.AppendRune(b, utf16.DecodeRune(rune(units[i]), rune(units[i+1])))
			i++
			continue
		}
		b = appendUnit(b, units[i])
	}
	return string(b)
}

func isHigh(u uint16) bool { return u >= 0xd800 && u < 0xdc00 }
func isLow(u uint16) bool  { return u >= 0xdc00 && u < 0xe000 }

func appendUnit(b []byte, u uint16) []byte {
	switch {
	case u < 0x80:
		return append(b, byte(u))
	case u < 0x800:
		return append(b, 0xc0|byte(u>>6), 0x80|byte(u&0x3f))
	}
	return append(b, 0xe0|byte(u>>12), 0x80|byte(u>>6&0x3f), 0x80|byte(u&0x3f))
}
