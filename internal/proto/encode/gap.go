package encode

import (
	"bytes"
	"slices"

	"github.com/taut/taut/internal/kernel/mem"
)

// A long value is not copied twice. It leaves a gap in the encoder's buffer, and
// goes straight from the message to the result.

// minGap is the length from which a gap costs less than a copy.
const minGap = 2 << 10

// gap is a value that the first start bytes of output start with.
type gap struct {
	start int
	value []byte
}

// leaveGap counts b as written. Room for it must have been reserved.
func (e *Encoder) leaveGap(n int, b []byte) int {
	if e.uncheckedCount > 0 {
		e.checkText() // now, or the check would run through the gap
	}
	n += len(b)
	e.gaps = append(e.gaps, gap{n, b})
	return n
}

// fill returns the n bytes of output in pieces, with the values in place of the gaps.
func (e *Encoder) fill(n int) [][]byte {
	for _, g := range slices.Backward(e.gaps) {
		e.pieces = append(e.pieces, mem.Bytes(e.end, -n, n-g.start), g.value)
		n = g.start - len(g.value)
	}
	e.pieces = append(e.pieces, mem.Bytes(e.end, -n, n))
	return e.pieces
}

// cloneFilled returns a copy of the n bytes of an output that has gaps.
func (e *Encoder) cloneFilled(n int) []byte {
	return slices.Clip(bytes.Join(e.fill(n), nil)) // which, unlike make, does not zero its memory
}

// appendFilled appends the n bytes of an output that has gaps.
func (e *Encoder) appendFilled(dst []byte, n int) []byte {
	dst = slices.Grow(dst, n)
	for _, piece := range e.fill(n) {
		dst = append(dst, piece...)
	}
	return dst
}

// dropGaps lets go of the user's values.
func (e *Encoder) dropGaps() {
	clear(e.gaps)
	clear(e.pieces)
	e.gaps, e.pieces = e.gaps[:0], e.pieces[:0]
	const maxKept = 512
	if cap(e.gaps) > maxKept {
		e.gaps, e.pieces = nil, nil
	}
}
