package scan

import (
	"math/bits"
	"slices"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/word"
)

// A sweep checks an array or object by vector, in the caller's memory. It is only
// a fast path: what it does not vouch for is invalid, or nests nearly too deep, or
// is on a machine with no kernel, and is then checked token by token.
type sweep struct {
	simd.Lexer
	grammar
	data []byte
	// The last call of next took the data from from to to, which may lie past its end.
	from, to int
	spaces   uint64 // not zero if that has white space
	end      int    // of the array or object, once that is known to be valid
}

// minSweep is the length from which a sweep repays its set-up.
const minSweep = 100

// sweeps reports whether a sweep may vouch for data.
func sweeps(data []byte) bool { return len(data) >= minSweep && simd.CanLex() && opens(data) }

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// opens reports whether the first token of data opens an array or object.
func opens(data []byte) bool {
	for _, c := range data {
		if !isSpace(c) {
			return c|0x20 == '{'
		}
	}
	return false
}

// Vouches reports whether a sweep finds data to be one value. It may say no wrongly.
func Vouches(data []byte) bool { return sweeps(data) && sweepAll(data) }

func sweepAll(data []byte) bool {
	if mem.Checked {
		data = mem.Input(data)
	}
	s := sweep{data: data, grammar: grammar{maxOuter: outerWithin(MaxDepth)}}
	for s.next() {
	}
	return s.vouches()
}

// next takes more of the data, and reports whether there was any and all is well so far.
func (s *sweep) next() bool {
	if s.from = s.to; s.from >= len(s.data) || s.end > 0 {
		return false
	}
	rest := s.data[s.from:]
	blocks := min(len(rest)/simd.BlockSize, simd.LexBlocks)
	if blocks > 0 {
		s.Lex(mem.Data(rest), blocks)
	} else {
		last := blankBlock
		copy(last[:], rest)
		s.Lex(mem.Pointer(&last), 1)
		blocks = 1
	}
	s.to += blocks * simd.BlockSize

	var spaces uint64
	for k := range blocks {
		spaces |= s.Blocks[k].Spaces
		for words := s.Blocks[k].Words; words != 0; words &= words - 1 {
			if !isWord(s.data, s.from+k*simd.BlockSize+word.TrailingZeros(words)) {
				s.Faults = 1
			}
		}
	}
	s.spaces = spaces
	marks := 0
	for k := uint64(0); 64*k < s.Count && s.Faults == 0; k++ {
		kinds := &s.Tokens[k]
		if s.Faults = s.check(kinds, uint(min(s.Count-64*k, 64))); s.closedBy > 0 && s.Faults == 0 {
			s.end = s.afterMark(marks + bits.OnesCount64((kinds.Curly|kinds.Square)<<(64-s.closedBy)))
			break
		}
		marks += bits.OnesCount64(kinds.Curly | kinds.Square)
	}
	s.Count, s.Tokens[0] = 0, simd.TokenKinds{}
	return s.Faults == 0
}

// afterMark returns the index after the nth mark, from 1, that next last took.
func (s *sweep) afterMark(n int) int {
	for at := s.from; ; at += simd.BlockSize {
		marks := s.block(at).Marks
		if count := bits.OnesCount64(marks); n > count {
			n -= count
			continue
		} else if n == count {
			return at + bits.Len64(marks)
		}
		for range n - 1 {
			marks &= marks - 1
		}
		return at + word.TrailingZeros(marks) + 1
	}
}

// block describes the block at an index from s.from to s.to.
func (s *sweep) block(at int) *simd.LexedBlock {
	return &s.Blocks[uint(at-s.from)/simd.BlockSize%simd.LexBlocks]
}

var blankBlock = func() (block [simd.BlockSize]byte) {
	for i := range block {
		block[i] = ' '
	}
	return block
}()

// vouches reports whether the array or object is valid, and all of the data but for white space.
func (s *sweep) vouches() bool {
	return s.end > 0 && !slices.ContainsFunc(s.data[s.end:], func(c byte) bool { return !isSpace(c) })
}

// sweepRest returns the end of the value that a comma at i is in, or 0. closers are those of
// its open arrays and objects, the innermost last.
func (t *Text) sweepRest(i int, closers []byte) (end int) {
	if !simd.CanLex() || t.Depth+max(len(closers), 64)+64 > MaxDepth {
		return 0
	}
	s := sweep{data: t.Bytes(0, t.End), to: i, grammar: grammar{open: 1, endsValue: 1, maxOuter: outerWithin(MaxDepth - t.Depth)}}
	for _, closer := range closers {
		if s.open>>63 != 0 {
			s.open = s.spill(s.open)
		}
		s.open = s.open<<1 | uint64(closer>>5&1)
	}
	for s.next() {
	}
	return s.end
}

// literals is indexed by two bits in which their first letters differ.
var literals = [4]struct {
	text, mask uint64
	length     int
}{
	'f' >> 3 & 3: {'f' | False<<8, 1<<40 - 1, len("false")},
	'n' >> 3 & 3: {Null, 1<<32 - 1, len("null")},
	't' >> 3 & 3: {True, 1<<32 - 1, len("true")},
	3:            {text: 1},
}

// isWord reports whether a literal, or the exponent of a number, is at i > 0.
func isWord(data []byte, i int) bool {
	if data[i-1]-'0' <= 9 {
		end := exponentEnd(bytesOf(mem.StringOf(data)), i)
		return end > i && end < len(data) && follows[data[end]]
	}
	var w uint64
	if i+8 <= len(data) {
		w = mem.Load64(mem.Data(data), i)
	} else {
		var last [8]byte
		copy(last[:], data[i:])
		w = mem.Load64(mem.Pointer(&last), 0)
	}
	literal := &literals[w>>3&3]
	return w&literal.mask == literal.text && follows[byte(w>>(8*literal.length&63))]
}

// follows holds the bytes that may come after a number or a literal in an array or object.
var follows = [256]bool{',': true, ']': true, '}': true, ' ': true, '\n': true, '\r': true, '\t': true}
