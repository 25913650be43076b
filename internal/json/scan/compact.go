package scan

import (
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/word"
)

// Compact returns data, if it is one value that fits within depth open ones, without its
// white space. That is data itself, or memory that is valid until the next use of t.
func (t *Text) Compact(data []byte, depth int) (compact []byte, ok bool) {
	if sweeps(data) {
		if compact, ok = t.sweepCompact(data); ok {
			return compact, true
		}
	}
	t.Load(data)
	t.Depth, t.spaced = depth, false
	switch end := t.Skip(0); {
	case !t.IsEnd(end):
		return nil, false
	case !t.spaced && end == t.End:
		return data, true
	}
	out, n := t.compactRoom(len(data)), 0
	for i := t.SkipSpace(0); i < t.End; i = t.SkipSpace(i) {
		start := i
		for c := t.Byte(i); c > ' '; c = t.Byte(i) {
			if i++; c != '"' {
				continue
			}
			if end := t.HopPlain(i); t.Byte(end) == '"' {
				i = end + 1
			} else {
				i = t.SkipString(i - 1)
			}
		}
		if i-start <= 32 {
			mem.Copy32(mem.Add(mem.Data(out), n), mem.Add(t.Base, start))
		} else {
			copy(out[n:], t.Bytes(start, i))
		}
		n += i - start
	}
	return out[:n], true
}

// shortCopy is how much is copied for any run between white space that is no longer.
const shortCopy = 64

func (t *Text) compactRoom(size int) []byte {
	if size <= minSweep {
		return t.short[:]
	}
	t.compacted.Release()
	t.compacted = bufpool.Get(size + shortCopy)
	return t.compacted.Bytes
}

func (t *Text) sweepCompact(data []byte) (compact []byte, ok bool) {
	if mem.Checked {
		data = mem.Input(data)
	}
	var out []byte
	n, kept := 0, 0 // the data from kept on is still to be copied
	s := sweep{data: data}
	for s.next() {
		for at := s.from; s.spaces != 0 && at < s.to; at += simd.BlockSize {
			spaces := s.block(at).Spaces
			for spaces != 0 {
				start := at + word.TrailingZeros(spaces)
				if s.end > 0 && start >= s.end || start >= len(data) {
					break
				}
				if out == nil {
					out = t.compactRoom(len(data))
				}
				if start-kept <= shortCopy && kept+shortCopy <= len(data) {
					mem.Copy64(mem.Add(mem.Data(out), n), mem.Add(mem.Data(data), kept))
				} else {
					copy(out[n:], data[kept:start])
				}
				pastRun := spaces + spaces&-spaces
				n, kept, spaces = n+start-kept, at+word.TrailingZeros(pastRun), spaces&pastRun
			}
		}
	}
	if !s.vouches() {
		return nil, false
	}
	if out == nil {
		return data[:s.end], true
	}
	return append(out[:n], data[min(kept, s.end):s.end]...), true
}
