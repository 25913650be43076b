// Package wire has the byte codes of Hessian 2, and the kernels that its encoder and decoder share.
package wire

import (
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// MaxDepth is how deep values may nest.
const MaxDepth = 10000

// MaxIndirections is how deep pointers and methods may nest, which can form a cycle without any value.
const MaxIndirections = 4 * MaxDepth

// Kind is what a byte code starts.
type Kind uint8

// The kinds. Those from List on take a number in the table of references.
const (
	Invalid Kind = iota
	End
	Class
	Null
	Reference
	Bool
	Int
	Long
	Double
	Date
	String
	StringChunk // more follow
	Binary
	BinaryChunk
	List
	Map
	Object
)

var kindNames = [...]string{
	"an unknown code", "the end of a list or map", "a class", "null", "a reference", "a boolean", "an int", "a long",
	"a double", "a date", "a string", "a string", "binary", "binary", "a list", "a map", "an object",
}

func (k Kind) String() string { return kindNames[k] }

// The codes that are not letters, or the first of their ranges.
const (
	// ShortBinary starts up to 15 bytes. The codes below it start strings of that many units.
	ShortBinary  = 0x20
	mediumString = 0x30
	mediumBinary = 0x34
	longOfInt    = 0x59
	doubleZero   = 0x5b
	doubleByte   = 0x5d
	doubleShort  = 0x5e
	// Thousandths starts a double that is 0.001 times an int.
	Thousandths = 0x5f
	// ZeroInt plus an int from -16 to MaxShortInt is that int.
	ZeroInt = 0x90
	// MaxShortInt is the largest int of one byte.
	MaxShortInt = 47
	// ShortObject starts an object of one of the first 16 classes.
	ShortObject = 0x60
	// ShortTypedList and ShortList start lists of up to 7 items.
	ShortTypedList = 0x70
	ShortList      = 0x78
)

// Form describes the head of a value: its code, and the number that the code and
// the bytes after it hold. That is a value, a length or the number of a class.
type Form struct {
	mask  int64
	base  int32
	shift uint8
	// Size is the length of the head, up to MaxHead.
	Size uint8
	Kind Kind
}

// MaxHead is the length of the longest head.
const MaxHead = 9

// Number returns the number in the head that ends at end. Eight bytes must be readable before that.
func (f *Form) Number(base mem.Pointer, end int) int64 {
	return int64(bits.ReverseBytes64(mem.Load64(base, end-8))<<(f.shift&63))>>(f.shift&63)&f.mask + int64(f.base)
}

// Forms is indexed by code.
var Forms = func() (forms [256]Form) {
	// Codes from first to last hold the high part of the number, counted from zero.
	unsigned := func(kind Kind, first, last, zero, size int) {
		for code := first; code <= last; code++ {
			forms[code] = Form{1<<(8*size) - 1, int32(code-zero) << (8 * size), uint8(64 - 8*size), uint8(1 + size), kind}
		}
	}
	signed := func(kind Kind, code, size int) { forms[code] = Form{-1, 0, uint8(64 - 8*size), uint8(1 + size), kind} }
	for kind, codes := range map[Kind]string{End: "Z", Class: "C", Null: "N", Reference: "Q", Bool: "F", List: "UVWX", Map: "HM", Object: "O"} {
		for _, code := range codes {
			forms[code] = Form{Size: 1, Kind: kind}
		}
	}
	unsigned(Bool, 'T', 'T', 'T'-1, 0)
	unsigned(String, 0x00, 0x1f, 0x00, 0)
	unsigned(String, mediumString, mediumString+3, mediumString, 1)
	unsigned(String, 'S', 'S', 'S', 2)
	unsigned(StringChunk, 'R', 'R', 'R', 2)
	unsigned(Binary, ShortBinary, ShortBinary+15, ShortBinary, 0)
	unsigned(Binary, mediumBinary, mediumBinary+3, mediumBinary, 1)
	unsigned(Binary, 'B', 'B', 'B', 2)
	unsigned(BinaryChunk, 'A', 'A', 'A', 2)
	unsigned(Int, 0x80, ZeroInt+MaxShortInt, ZeroInt, 0)
	unsigned(Int, 0xc0, 0xcf, 0xc8, 1)
	unsigned(Int, 0xd0, 0xd7, 0xd4, 2)
	signed(Int, 'I', 4)
	unsigned(Long, 0xd8, 0xef, 0xe0, 0)
	unsigned(Long, 0xf0, 0xff, 0xf8, 1)
	unsigned(Long, 0x38, 0x3f, 0x3c, 2)
	signed(Long, longOfInt, 4)
	signed(Long, 'L', 8)
	unsigned(Double, doubleZero, doubleZero+1, doubleZero, 0)
	signed(Double, doubleByte, 1)
	signed(Double, doubleShort, 2)
	signed(Double, Thousandths, 4)
	signed(Double, 'D', 8)
	signed(Date, 'J', 8)
	signed(Date, 'K', 4)
	unsigned(Object, ShortObject, ShortObject+15, ShortObject, 0)
	unsigned(List, ShortTypedList, ShortTypedList+7, ShortTypedList, 0)
	unsigned(List, ShortList, ShortList+7, ShortList, 0)
	return forms
}()
