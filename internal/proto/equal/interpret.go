package equal

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
)

// interpret compares two lists of n messages, which start at xs and ys. A nil message stands for
// an empty one. It takes whole lists, since a call costs as much as a small message.
func (pl *Plan) interpret(xs, ys mem.Pointer, n int) bool {
	for at := 0; at < n*mem.WordSize; at += mem.WordSize {
		pl, x, y := pl, *mem.At[mem.Pointer](xs, at), *mem.At[mem.Pointer](ys, at)
		if x == nil {
			x = pl.zero
		}
		if y == nil {
			y = pl.zero
		}
	enter:
		f := pl.first
		differing := uint64(len(*mem.At[[]byte](x, pl.unknown)) | len(*mem.At[[]byte](y, pl.unknown)))
		for ; f.class == classBits; f = mem.Next(f) {
			differing |= (mem.Load64(x, f.present.Offset) ^ mem.Load64(y, f.present.Offset)) & f.present.Mask
		}
		if differing != 0 && !pl.sameNumbersAndUnknown(x, y) {
			return false
		}
		for ; f.class == classText; f = mem.Next(f) {
			a, b := *mem.At[string](x, f.offset), *mem.At[string](y, f.offset) // a slice starts as a string does
			if len(a) != len(b) {
				return false
			}
			p, q, size := mem.StringData(a), mem.StringData(b), len(a)
			switch {
			case uint(size-8) <= 8:
				if differ8(p, q, 0, size-8) {
					return false
				}
			case uint(size-4) < 4:
				if (mem.Load32(p, 0)^mem.Load32(q, 0))|(mem.Load32(p, size-4)^mem.Load32(q, size-4)) != 0 {
					return false
				}
			case uint(size-16) <= 16:
				if differ8(p, q, 0, 8) || differ8(p, q, size-16, size-8) {
					return false
				}
			case size != 0 && a != b:
				return false
			}
		}
		if f.class == classEnd {
			continue
		}
		for ; f.class == classPointer; f = mem.Next(f) {
			a, b := *mem.At[mem.Pointer](x, f.offset), *mem.At[mem.Pointer](y, f.offset)
			switch {
			case a == b:
			case a == nil || b == nil:
				return false
			case f.value == valueBits32:
				if *(*uint32)(a) != *(*uint32)(b) {
					return false
				}
			case f.value == valueText:
				if *(*string)(a) != *(*string)(b) {
					return false
				}
			case !f.sameValue(a, b):
				return false
			}
		}
		if f.class == classExtensions {
			if layout.HasExtensions(x, f.offset) || layout.HasExtensions(y, f.offset) {
				if !pl.handOver(x, y) {
					return false
				}
				continue
			}
			f = mem.Next(f)
		}
		for ; f.class == classOneof; f = mem.Next(f) {
			tab, a, b := *mem.At[mem.Type](x, f.offset), *mem.At[mem.Pointer](x, f.offset+mem.WordSize), *mem.At[mem.Pointer](y, f.offset+mem.WordSize)
			if a == b { // as when neither is set; a nil wrapper does not count
				continue
			}
			if a == nil || b == nil || tab != *mem.At[mem.Type](y, f.offset) {
				return false
			}
			member := mem.Index(f.members, 0)
			for member.tab != tab && member.class != classEnd {
				member = mem.Next(member)
			}
			if member.value == valueText {
				if *(*string)(a) != *(*string)(b) {
					return false
				}
			} else if member.class == classMessage {
				if p, q := *(*mem.Pointer)(a), *(*mem.Pointer)(b); mem.Next(f).class == classEnd && p != nil && q != nil {
					pl, x, y = member.child, p, q
					goto enter
				}
				if !member.child.interpret(a, b, 1) {
					return false
				}
			} else if (member.size != 8 || *(*uint64)(a) != *(*uint64)(b)) && !member.sameValue(a, b) {
				return false
			}
		}
		if f.class < classLastMessage {
			if f = compareByCalls(f, x, y); f == nil {
				return false
			}
		}
		if f.class == classLastMessage {
			if x, y = *mem.At[mem.Pointer](x, f.offset), *mem.At[mem.Pointer](y, f.offset); x != y {
				if x == nil || y == nil {
					return false
				}
				pl = f.child
				goto enter
			}
		}
	}
	return true
}

// differ8 reports whether the memory at p and q differs in the eight bytes at i or at k.
func differ8(p, q mem.Pointer, i, k int) bool {
	return (mem.Load64(p, i)^mem.Load64(q, i))|(mem.Load64(p, k)^mem.Load64(q, k)) != 0
}

// compareByCalls takes the steps from f on that need a call. It returns the one after them, or nil if the messages differ.
func compareByCalls(f *Step, x, y mem.Pointer) *Step {
	for ; f.class == classPart; f = mem.Next(f) {
		if mem.String(x, f.offset, f.size) != mem.String(y, f.offset, f.size) && !f.child.Same(x, y) {
			return nil
		}
	}
	for ; f.class < classLastMessage; f = mem.Next(f) {
		if (mem.Load64(x, f.present.Offset)|mem.Load64(y, f.present.Offset))&f.present.Mask != 0 && !f.Same(x, y) {
			return nil
		}
	}
	return f
}
