package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// A size is a sum, so fields can be taken in any order. They are sorted by class, and each
// common class has a small loop of its own, which costs far less than a switch for each field.

func interpretSize(pl *Plan, p mem.Pointer, deterministic bool) int {
	_, n := measure(pl.terms, []mem.Pointer{p}, deterministic)
	return n
}

// measure returns the size of the messages in list, whose terms start with first, with a length before
// each; and that of the last alone. It takes a whole list, since a call costs as much as a small message.
func measure(first *term, list []mem.Pointer, deterministic bool) (total, n int) {
	total = len(list)
	for _, p := range list {
		if n = 0; p == nil {
			continue
		}
		// outer is not 0 while this is in a message's last child. It has the size of all else in that message.
		t, outer := first, 0
	enter:
		n = len(*mem.At[[]byte](p, t.offset))
		for t = mem.Next(t); t.class == classText; t = mem.Next(t) {
			length := len(*mem.At[string](p, t.offset)) // a slice starts as a string does
			size := t.fixed + length
			if length == 0 {
				size = 0
			}
			if n += size; length >= 0x80 {
				n += longerBy(length)
			}
		}
		if t.class < classExtensions {
			for ; t.class < classTextPointer; t = mem.Next(t) {
				if t.present.Holds(p) {
					n += t.fixed
					switch t.class {
					case classVarint64:
						n += simd.VarintSize(*mem.At[uint64](p, t.offset)) - 1
					case classVarint32:
						if v := *mem.At[int32](p, t.offset); uint32(v) >= 0x80 {
							n += simd.VarintSize(uint64(v)&t.extend) - 1
						}
					}
				}
			}
			for ; t.class == classTextPointer; t = mem.Next(t) {
				if s := *mem.At[*string](p, t.offset); s != nil {
					if n += t.fixed + len(*s); len(*s) >= 0x80 {
						n += longerBy(len(*s))
					}
				}
			}
			for ; t.class == classVarint32Pointer; t = mem.Next(t) {
				if v := *mem.At[*int32](p, t.offset); v != nil {
					if n += t.fixed; uint32(*v) >= 0x80 {
						n += simd.VarintSize(uint64(*v)&t.extend) - 1
					}
				}
			}
		}
		if t.class != classEnd {
			if t.class == classExtensions {
				t, n = addExtensions(t, p, n, deterministic)
			}
			for ; t.class == classOneof; t = mem.Next(t) {
				tab, q := *mem.At[mem.Type](p, t.offset), *mem.At[mem.Pointer](p, t.offset+mem.WordSize)
				if q == nil {
					continue
				}
				f := t.members
				for f.tab != tab && f.class != classEnd {
					f = mem.Next(f)
				}
				if f.class == classText && len(*(*string)(q)) < 0x80 {
					n += f.fixed + len(*(*string)(q))
				} else if f.class == classVarint64 {
					n += f.fixed - 1 + VarintSize(*(*uint64)(q))
				} else if f.class == classFixed {
					n += f.fixed
				} else if f.class != classEnd {
					n += f.field.Size(q, deterministic)
				}
			}
			if t.class < classLastMessage {
				t, n = addByCalls(t, p, n, deterministic)
			}
			if t.class == classLastMessage {
				if child := *mem.At[mem.Pointer](p, t.offset); child != nil {
					if outer == 0 {
						t, p, outer = t.child.terms, child, n+t.fixed+1
						goto enter
					}
					size, _ := measure(t.child.terms, mem.At[[1]mem.Pointer](p, t.offset)[:], deterministic)
					n += t.fixed + size
				}
			}
		}
		if n+outer >= 0x80 {
			if outer != 0 {
				outer += longerBy(n)
			}
			total += longerBy(n + outer)
		}
		n += outer
		total += n
	}
	return total, n
}

// addByCalls adds to n the terms from t on that take a call, and returns the one after them.
func addByCalls(t *term, p mem.Pointer, n int, deterministic bool) (*term, int) {
	for ; t.class < classLastMessage; t = mem.Next(t) {
		if !t.present.Holds(p) {
			continue
		}
		switch q := mem.Add(p, t.offset); t.class {
		case classMessages:
			size, _ := measure(t.child.terms, *(*[]mem.Pointer)(q), deterministic)
			n += t.fixed*(*mem.Slice)(q).Len + size
		case classMessage:
			size, _ := measure(t.child.terms, (*[1]mem.Pointer)(q)[:], deterministic)
			n += t.fixed + size
		case classOther:
			n += t.field.Size(q, deterministic)
		default:
			n += t.field.Size(*(*mem.Pointer)(q), deterministic)
		}
	}
	return t, n
}

var noTerms = term{class: classEnd}

// addExtensions takes the term t for them. If there are any, protobuf-go measures the whole message.
func addExtensions(t *term, p mem.Pointer, n int, deterministic bool) (*term, int) {
	if t.child.HasExtensions(p) {
		return &noTerms, t.child.ForeignSize(p, deterministic)
	}
	return mem.Next(t), n
}

// longerBy returns how many bytes more than one the length n takes. As a call, it stays out of the usual path.
//
//go:noinline
func longerBy(n int) int { return VarintSize(uint64(n)) - 1 }
