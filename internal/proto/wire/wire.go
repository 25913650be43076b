// Package wire has the kernels that Protobuf's encoder and decoder share.
package wire

import (
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// Continues has the bit of each byte that says that a varint goes on.
const Continues = 0x8080808080808080

// TextChecker checks strings within one buffer, from front to back. Tags and short
// lengths are ASCII, so one pass of the vector kernel usually covers many strings.
type TextChecker struct {
	// ValidTo is the end of a run of valid UTF-8 that the last string was part of.
	ValidTo int
}

// Covers reports whether a string that ends at end is known to be UTF-8. It may say no wrongly.
func (c *TextChecker) Covers(base mem.Pointer, end int) bool {
	return end < c.ValidTo && utf8.RuneStart(mem.Load8(base, end))
}

// Check reports whether the bytes of base from i to end are UTF-8. It may look
// ahead as far as limit. i must follow a byte of ASCII, such as the end of a length.
func (c *TextChecker) Check(base mem.Pointer, i, end, limit int) bool {
	if end > c.ValidTo {
		c.ValidTo = i + simd.PlainPrefix(mem.String(base, i, limit-i))
	}
	s := mem.String(base, i, end-i)
	if end <= c.ValidTo {
		return simd.CutRune(s) == 0
	}
	return simd.CheckUTF8(s)&simd.Invalid == 0
}

// Error says where in a message encoding or decoding failed.
type Error struct {
	Cause Cause
	Where string
}

// Cause is what went wrong, in protobuf-go's words.
type Cause string

// The causes.
const (
	Malformed Cause = "cannot parse invalid wire-format data"
	TooDeep   Cause = "exceeded maximum recursion depth"
	BadText   Cause = "string field contains invalid UTF-8"
)

func (e *Error) Error() string { return "proto: " + string(e.Cause) + " " + e.Where }

// Unwrap returns the error that all of protobuf-go's errors wrap.
func (e *Error) Unwrap() error { return proto.Error }

// InvalidUTF8 is the method by which protobuf-go marks that cause.
func (e *Error) InvalidUTF8() bool { return e.Cause == BadText }
