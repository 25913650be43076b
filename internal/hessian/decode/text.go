package decode

import (
	"bytes"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// text decodes the string of one chunk whose code is at i.
func (d *Decoder) text(p *string, i int) int {
	if !d.need(i + int(wire.Forms[d.in[i]].Size)) {
		return wire.Failed
	}
	units, from := d.in.textHead(i)
	end, left := wire.Plain(mem.Data(d.in), from, len(d.in), units)
	switch {
	case left > 0:
		return d.convertedText(p, i)
	case units == 0:
	case end <= d.window.End && from >= d.window.Start && end-from <= slab.MaxShared:
		*p = d.window.Cut(from, end)
	case from < d.window.Start: // in a replay, which must not open a window for each string
		*p = d.slabs.String(d.in[from:end], d.inputLeft(from))
	case d.depth == 0 && !d.hasMore: // no other string would share the window
		*p = d.slabs.String(d.in[from:end], 0)
	default:
		*p = d.window.Copy(d.slabs, d.in[:max(end, from+d.inputLeft(from))], from, end)
	}
	return end
}

// convertedText reads any string.
func (d *Decoder) convertedText(p *string, i int) int {
	if d.kindAt(i) == wire.StringChunk {
		if joined, end := d.joinChunks(i, wire.String); end != 0 {
			*p = mem.StringOf(joined)
			return end
		}
	}
	end := d.convertText(i, true)
	if end >= 0 {
		*p = d.slabs.String(d.scratch, d.inputLeft(i))
	}
	return end
}

// convertText passes over any string. If keep is set, it leaves it in d.scratch as
// UTF-8, in which half a surrogate pair keeps its three bytes.
func (d *Decoder) convertText(i int, keep bool) int {
	d.scratch = d.scratch[:0]
	for kind := wire.StringChunk; kind == wire.StringChunk; {
		var left int
		if kind, left, i = d.chunk(i, wire.String); i < 0 {
			return i
		}
		if keep {
			d.reserveScratch(3*left + 8)
		}
		for left > 0 {
			from := i
			if i, left = wire.Plain(mem.Data(d.in), i, len(d.in), left); keep {
				d.scratch = append(d.scratch, d.in[from:i]...)
			}
			stop := i
			if keep {
				d.scratch, i, left = wire.JoinPairs(d.scratch, mem.Data(d.in), i, len(d.in), left)
			}
			if left > 0 && i == stop {
				var unit rune
				if unit, i = d.unit(i); i < 0 {
					return i
				}
				if left--; keep {
					d.scratch = appendUnit(d.scratch, unit)
				}
			}
		}
	}
	return i
}

// reserveScratch makes room for n more bytes, in a pooled buffer.
func (d *Decoder) reserveScratch(n int) {
	if size := len(d.scratch) + n; size > cap(d.scratch) {
		d.scratches.Grow(size, func(buffer []byte) { d.scratch = append(buffer[:0], d.scratch...) })
	}
}

// chunk reads the head of a chunk of a string or binary, whose last one is of the given kind.
func (d *Decoder) chunk(i int, last wire.Kind) (kind wire.Kind, length, next int) {
	if !d.need(i + 1) {
		return 0, 0, wire.Failed
	}
	if kind = d.kindAt(i); kind != last && kind != last+1 {
		return 0, 0, d.malformed(i, "found %v where the rest of %v must be", kind, last)
	}
	v, next := d.head(i)
	if next >= 0 && !d.need(next+int(v)) {
		return 0, 0, wire.Failed
	}
	return kind, int(v), next
}

// unit reads one UTF-16 unit. Like Java, it looks only at the first byte to know the form.
func (d *Decoder) unit(i int) (unit rune, next int) {
	if !d.need(i + 1) {
		return 0, wire.Failed
	}
	switch unit = rune(d.in[i]); {
	case unit < utf8.RuneSelf:
		return unit, i + 1
	case unit&0xE0 == 0xC0:
		unit, next = unit&0x1F, i+2
	case unit&0xF0 == 0xE0:
		unit, next = unit&0x0F, i+3
	default:
		return 0, d.malformed(i, "the byte %#02x starts no character of a Hessian string", unit)
	}
	if !d.need(next) {
		return 0, wire.Failed
	}
	for _, b := range d.in[i+1 : next] {
		unit = unit<<6 | rune(b&0x3F)
	}
	return unit, next
}

// appendUnit appends a unit, and joins it to the first half of its pair.
func appendUnit(b []byte, unit rune) []byte {
	if !utf16.IsSurrogate(unit) {
		return utf8.AppendRune(b, unit)
	}
	last := max(len(b)-3, 0)
	if high := wire.Surrogate(mem.StringOf(b[last:])); wire.IsHigh(high) && !wire.IsHigh(unit) {
		return utf8.AppendRune(b[:last], utf16.DecodeRune(high, unit))
	}
	return wire.AppendUnit(b, unit)
}

// measureBinary passes over a binary, and returns its length.
func (d *Decoder) measureBinary(i int) (size, end int) {
	for kind := wire.BinaryChunk; kind == wire.BinaryChunk; {
		var length int
		if kind, length, i = d.chunk(i, wire.Binary); i < 0 {
			return 0, i
		}
		size, i = size+length, i+length
	}
	return size, i
}

// joinChunks returns a copy of the string or binary at i, whose last chunk is of the given kind, if it is in long
// chunks that need no conversion. Otherwise end is 0. bytes.Join spares a pass, since it does not zero its result first.
func (d *Decoder) joinChunks(i int, last wire.Kind) (joined []byte, end int) {
	const long = 1 << 10
	defer empty(&d.chunks)
	for kind := last + 1; kind != last; i = end {
		var length, left int
		if kind, length, i = d.chunk(i, last); i < 0 {
			return nil, i
		}
		if kind != last && length < long {
			return nil, 0
		}
		if end = i + length; last == wire.String {
			if end, left = wire.Plain(mem.Data(d.in), i, len(d.in), length); left > 0 {
				return nil, 0
			}
		}
		d.chunks = append(d.chunks, d.in[i:end])
	}
	return slices.Clip(bytes.Join(d.chunks, nil)), end
}

// copyBinary copies the binary at i, which has been measured.
func (d *Decoder) copyBinary(dst []byte, i int) {
	for len(dst) > 0 {
		_, length, from := d.chunk(i, wire.Binary)
		dst, i = dst[copy(dst, d.in[from:from+length]):], from+length
	}
}
