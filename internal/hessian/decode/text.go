package decode

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// text decodes the string of one chunk whose code is at i.
func (d *Decoder) text(p *string, i int) int {
	units, from := int(d.in[i]), i+1
	if units > maxShort {
		var v int64
		if v, from = d.head(i); from < 0 {
			return from
		}
		units = int(v)
	}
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
	end := d.convertText(i, true)
	if end >= 0 {
		*p = d.slabs.String(d.scratch, d.inputLeft(i))
	}
	return end
}

// pair is what the six bytes of a surrogate pair have under pairMask.
const pair, pairMask = 0x80B0ED80A0ED, 0xC0F0FFC0F0FF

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
			d.reserveScratch(3 * left)
		}
		for left > 0 {
			from := i
			if i, left = wire.Plain(mem.Data(d.in), i, len(d.in), left); keep {
				d.scratch = append(d.scratch, d.in[from:i]...)
			}
			if left >= 2 && i+8 <= len(d.in) && mem.Load64(mem.Data(d.in), i)&pairMask == pair {
				if keep {
					b := d.in[i : i+6]
					d.scratch = utf8.AppendRune(d.scratch, 0x10000+rune(b[1]&0xF)<<16|rune(b[2]&0x3F)<<10|rune(b[4]&0xF)<<6|rune(b[5]&0x3F))
				}
				i, left = i+6, left-2
			} else if left > 0 {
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

// copyBinary copies the binary at i, which has been measured.
func (d *Decoder) copyBinary(dst []byte, i int) {
	for len(dst) > 0 {
		_, length, from := d.chunk(i, wire.Binary)
		dst, i = dst[copy(dst, d.in[from:from+length]):], from+length
	}
}
