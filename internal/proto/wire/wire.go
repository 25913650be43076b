// Package wire has the kernels that Protobuf's encoder and decoder share.
package wire

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/simd"
)

// Continues has the bit of each byte that says that a varint goes on.
const Continues = 0x8080808080808080

// Gather returns the value of the seven low bits of each byte of w.
func Gather(w uint64) uint64 {
	w = w&0x007F007F007F007F | w&0x7F007F007F007F00>>1
	w = w&0x00003FFF00003FFF | w&0x3FFF00003FFF0000>>2
	return w&0x0FFFFFFF | w>>32<<28
}

// Scatter is the inverse of [Gather], for v < 1<<56.
func Scatter(v uint64) uint64 {
	v = v&0x0FFFFFFF | v>>28<<32
	v += v & 0x0FFFC0000FFFC000 * 3
	return v + v&0x3F803F803F803F80
}

// Zigzag maps a signed number to the varint of a sint32 or sint64.
func Zigzag(v int64) uint64 { return uint64(v<<1 ^ v>>63) }

// Unzigzag is the inverse of [Zigzag].
func Unzigzag(v uint64) int64 { return int64(v>>1 ^ -(v & 1)) }

// TextChecker checks strings within one buffer, from front to back. Tags and short
// lengths are ASCII, so one pass of the vector kernel usually covers many strings.
type TextChecker struct {
	// ValidTo is the end of a run of valid UTF-8 that the last string was part of.
	ValidTo int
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
