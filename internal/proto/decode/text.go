package decode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/wire"
)

// Protobuf has no escapes, so a string needs no copy of its own: the input is
// copied a window at a time, and strings are cut from that.

// QuickText returns the end of the UTF-8 string whose length is at i, if it is
// ready for [Decoder.Cut]. Otherwise it returns 0.
func (d *Decoder) QuickText(i int) (next int) {
	n := mem.Load8(d.base, i)
	if next = i + 1 + int(n); int8(n) > 0 && next < d.quickTo && int8(mem.Load8(d.base, next)) >= -0x40 { // no rune is cut
		return next
	}
	return 0
}

// QuickRawText is [Decoder.QuickText] for a string that is not checked.
func (d *Decoder) QuickRawText(i int) (next int) {
	n := mem.Load8(d.base, i)
	if next = i + 1 + int(n); int8(n) > 0 && next <= d.window.End {
		return next
	}
	return 0
}

// Cut returns the string whose length is the one byte at i, and which ends at next.
func (d *Decoder) Cut(i, next int) string { return d.window.Cut(i+1, next) }

// lookAhead is how much input is checked for UTF-8 at once.
const lookAhead = 4 << 10

// Text reads a string that must be UTF-8.
func (d *Decoder) Text(i int) (s string, next int) {
	from, to := i+1, i+1+int(mem.Load8(d.base, i))
	if to-from >= 0x80 || to > d.size {
		from, to = d.span(i)
	}
	if to == from || to > d.size {
		return "", to
	}
	s = d.copyOf(from, to)
	if !d.text.Check(d.base, from, to, max(to, min(d.size, from+lookAhead))) {
		return "", d.fail(wire.BadText)
	}
	d.quickTo = min(d.text.ValidTo, d.window.End)
	return s, to
}

// RawText reads a string that is not checked.
func (d *Decoder) RawText(i int) (s string, next int) {
	from, to := d.span(i)
	if to == from || to > d.size {
		return "", to
	}
	return d.copyOf(from, to), to
}

// Bytes reads bytes. If they are empty, they are nil where nilIfEmpty is set.
func (d *Decoder) Bytes(i int, nilIfEmpty bool) (b []byte, next int) {
	from, to := i+1, i+1+int(mem.Load8(d.base, i))
	if to-from >= 0x80 || to > d.size {
		from, to = d.span(i)
	}
	switch n := to - from; {
	case to > d.size:
		return nil, to
	case n == 0:
		return emptyBytes(nilIfEmpty), to
	case d.slabs.IsArena():
		b = d.slabs.Bytes(n, 0)
		copy(b, mem.Bytes(d.base, from, n))
		return b, to
	}
	return mem.BytesOf(d.copyOf(from, to)), to
}

func emptyBytes(isNil bool) []byte {
	if isNil {
		return nil
	}
	return []byte{}
}

// copyOf returns a copy of the input from from to to, which nothing else points to.
func (d *Decoder) copyOf(from, to int) string {
	if d.borrows {
		return d.window.Cut(from, to)
	}
	s := d.window.Copy(&d.slabs, mem.Bytes(d.base, 0, d.size), from, to)
	d.quickTo = min(d.text.ValidTo, d.window.End)
	return s
}
