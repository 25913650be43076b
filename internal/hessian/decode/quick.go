package decode

import (
	"bytes"
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// input is the bytes at hand. Its methods are the fast paths, which need no Decoder. One whose
// name starts with has tests for a value that needs no more input, and another reads it.
type input []byte

func inputOf(data []byte) input {
	if mem.Checked {
		return mem.Input(data)
	}
	return data
}

// minStart is where numbers can be read fast, since a head is read as the word that ends with it.
const minStart = 8

// has reports whether a head of the given kind is at i.
func (in input) has(i int, kind wire.Kind) bool {
	return uint(i) < uint(len(in)) && wire.Forms[in[i]].Kind == kind && int(wire.Forms[in[i]].Size) <= len(in)-i
}

// hasObject reports whether an object of one of the first classes is at i.
func (in input) hasObject(i int) bool {
	return uint(i) < uint(len(in)) && in[i]&^15 == wire.ShortObject
}

// maxShort is the most units that a string with a head of one byte has.
const maxShort = wire.ShortBinary - 1

// textHead returns the length of the string of one chunk whose head is at i, and where its text starts.
func (in input) textHead(i int) (units, from int) {
	switch code := int(in[i]); {
	case code <= maxShort:
		return code, i + 1
	case code == 'S':
		return int(in[i+1])<<8 | int(in[i+2]), i + 3
	default: // the code holds the two highest bits
		return code&3<<8 | int(in[i+1]), i + 2
	}
}

// hasShortText reports whether a short string that is not empty is at i, and lies in w if it is ASCII.
func (in input) hasShortText(i int, w *slab.Window) bool {
	return uint(i) < uint(len(in)) && in[i]-1 < maxShort && i >= w.Start && i >= maxShort && i+int(in[i]) < w.End
}

// lastHighs has the high bit of its last 32 bytes set. At offset n, it has that of the last n of 32.
var lastHighs = [64]byte(append(make([]byte, 32), bytes.Repeat([]byte{utf8.RuneSelf}, 32)...))

// isASCII reports whether the short string at i is. At least maxShort bytes lie before it.
func (in input) isASCII(i int) bool {
	return !mem.Overlap32(mem.Pointer(&in[i+int(in[i])-maxShort]), mem.Pointer(&lastHighs[in[i]&maxShort]))
}

// cut returns the short ASCII string at i from w, and its end.
func (in input) cut(i int, w *slab.Window) (s string, end int) {
	end = i + 1 + int(in[i])
	return w.Cut(i+1, end), end
}

// plainFields decodes fields from the nth on, while they are scalars that need no
// conversion and no call. That keeps its state in registers.
func (in input) plainFields(w *slab.Window, steps []step, n int, p mem.Pointer, i int) (done, end int) {
	for ; n < len(steps) && i >= minStart && i < len(in); n++ {
		s := &steps[n]
		q := mem.Add(p, s.offset)
		if s.kind == plan.String {
			if !in.hasShortText(i, w) || !in.isASCII(i) {
				break
			}
			*(*string)(q), i = in.cut(i, w)
			continue
		}
		code := in[i]
		form := &wire.Forms[code]
		next := i + int(form.Size)
		if s.takes>>(form.Kind&31)&1 == 0 || next > len(in) {
			break
		}
		switch v := form.Number(mem.Data(in), next); s.kind {
		case plan.Int64:
			*(*int64)(q) = v
		case plan.Int32:
			*(*int32)(q) = int32(v)
		case plan.Bool:
			*(*bool)(q) = v != 0
		case plan.Float64:
			*(*float64)(q) = wire.DoubleOf(code, v)
		default:
			*(*time.Time)(q) = time.UnixMilli(wire.MillisOf(code, v))
		}
		i = next
	}
	return n, i
}

// skipPlain passes over up to most booleans, numbers, dates and short ASCII strings, and counts them.
func (in input) skipPlain(i, most int) (n, end int) {
	for ; n < most && i >= maxShort && i < len(in)-maxShort-1; n++ {
		switch form := &wire.Forms[in[i]]; {
		case in[i] <= maxShort && in.isASCII(i):
			i += 1 + int(in[i])
		case form.Kind >= wire.Bool && form.Kind <= wire.Date:
			i += int(form.Size)
		default:
			return n, i
		}
	}
	return n, i
}
