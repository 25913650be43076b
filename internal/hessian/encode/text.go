package encode

import (
	"reflect"
	"unicode/utf8"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
)

// shortText is the longest string that is copied in words before it is known to be ASCII.
const shortText = min(128, bufpool.Slack) - 2*wire.MaxHead

// Text writes a string. Room must have been reserved.
func (e *Encoder) Text(n int, s string) int {
	if mem.Checked {
		s = mem.InputString(s)
	}
	size, src := len(s), mem.StringData(s)
	if size > shortText {
		return e.countedText(n, s)
	}
	if size >= 6 && s[0] >= 0xE0 && size%3 == 0 {
		if start := wire.PutStringHead(e.out.Base, n, size/3); wire.CopyTriples(mem.Add(e.out.Base, start), src, size) {
			return start + size
		}
	}
	start := wire.PutCode(e.out.Base, n, byte(size))
	if size >= wire.ShortBinary {
		start = wire.PutStringHead(e.out.Base, n, size)
	}
	dst := mem.Add(e.out.Base, start)
	var all uint64
	switch {
	case size >= 8:
		for at := 0; at < size-8; at += 8 {
			w := mem.Load64(src, at)
			mem.Store64(dst, at, w)
			all |= w
		}
		w := mem.Load64(src, size-8)
		mem.Store64(dst, size-8, w)
		all |= w
	case size > 0:
		all = wire.ShortWord(src, size)
		mem.Store64(dst, 0, all)
	}
	if all&wire.Highs == 0 {
		return start + size
	}
	// The bytes are in place, unless the count takes a shorter head than the size.
	next, left := wire.Plain(src, 0, size, size)
	switch units := size - left; {
	case next < size:
		return e.chunkedText(n, s)
	case size < 32:
		wire.PutCode(e.out.Base, n, byte(units))
		return start + size
	default:
		return e.raw(wire.PutStringHead(e.out.Base, n, units), s)
	}
}

func (e *Encoder) countedText(n int, s string) int {
	if len(s) > wire.MaxStringChunk {
		return e.chunkedText(n, s)
	}
	next, left := wire.Plain(mem.StringData(s), 0, len(s), wire.MaxStringChunk)
	if next < len(s) {
		return e.chunkedText(n, s)
	}
	return e.raw(wire.PutStringHead(e.out.Base, n, wire.MaxStringChunk-left), s)
}

// raw writes s as it is.
func (e *Encoder) raw(n int, s string) int {
	e.out.Reserve(n, len(s))
	return n + copy(mem.Bytes(e.out.Base, n, len(s)), s)
}

// chunkedText writes any string. It converts each chunk behind the longest head, and
// moves it up if it turns out to need less.
func (e *Encoder) chunkedText(n int, s string) int {
	const longHead = 3
	for i := 0; ; {
		e.out.Reserve(n, longHead+3*min(len(s)-i, wire.MaxStringChunk))
		out, left := e.out.Bytes[n+longHead:][:0], wire.MaxStringChunk
		for i < len(s) && left > 0 {
			start := i
			i, left = wire.Plain(mem.StringData(s), i, len(s), left)
			if out = append(out, s[start:i]...); i == len(s) || left == 0 {
				break
			}
			stop := i
			if out, i, left = wire.SplitPairs(out, mem.StringData(s), i, len(s), left); i > stop {
				continue
			}
			half := wire.Surrogate(s[i:])
			if _, size := utf8.DecodeRuneInString(s[i:]); size < utf8.UTFMax && half == 0 {
				return e.fail("invalid UTF-8 at byte %d of a string", i)
			}
			if half == 0 || left == 1 && wire.IsHigh(half) && i+3 < len(s) {
				break // as Java does, to keep a pair together
			}
			out, i, left = wire.AppendUnit(out, half), i+3, left-1
		}
		var head [wire.MaxHead]byte
		var size int
		units := wire.MaxStringChunk - left
		if i < len(s) {
			size = wire.PutChunkHead(mem.Pointer(&head), 0, 'R', units)
		} else {
			size = wire.PutStringHead(mem.Pointer(&head), 0, units)
		}
		if n += copy(mem.Bytes(e.out.Base, n, size), head[:size]); size < longHead {
			copy(mem.Bytes(e.out.Base, n, len(out)), out)
		}
		if n += len(out); i == len(s) {
			return n
		}
	}
}

// binary writes the slice or array of bytes at p.
func (e *Encoder) binary(n int, pl *plan.Plan, p mem.Pointer) int {
	var b string
	if pl.Type.Kind() == reflect.Array {
		b = mem.String(p, 0, pl.Size)
	} else if slice := *(*[]byte)(p); slice != nil {
		b = mem.StringOf(slice)
	} else {
		return e.null(n)
	}
	e.out.Reserve(n, len(b)+len(b)/wire.MaxBinaryChunk*3)
	for ; len(b) > wire.MaxBinaryChunk; b = b[wire.MaxBinaryChunk:] {
		n = e.raw(wire.PutChunkHead(e.out.Base, n, 'A', wire.MaxBinaryChunk), b[:wire.MaxBinaryChunk])
	}
	return e.raw(wire.PutBinaryHead(e.out.Base, n, len(b)), b)
}
