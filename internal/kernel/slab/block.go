package slab

import "github.com/taut/taut/internal/kernel/mem"

// Blocks hands out memory that holds no pointer, by the same rules as a [Group]. It serves a
// call that needs nothing else of one. The zero Blocks is ready, and must be zeroed after its call.
type Blocks struct {
	base       mem.Pointer
	next, size int
}

// Take returns n zero bytes, aligned for any number. n is from 1 to MaxShared.
func (b *Blocks) Take(n int) mem.Pointer {
	return b.takeOr((n+7)&^7, (*Blocks).takeNew)
}

// takeOr takes its slow path as an argument, which keeps it cheap enough to inline.
func (b *Blocks) takeOr(n int, slow func(*Blocks, int) mem.Pointer) mem.Pointer {
	if n > b.size-b.next {
		return slow(b, n)
	}
	b.next += n
	return mem.Add(b.base, b.next-n)
}

func (b *Blocks) takeNew(n int) mem.Pointer {
	// Nothing says how much will follow, so blocks start small and grow fast.
	const least, growth = 32, 4
	size := min(max(n, least, growth*b.size), BlockSize)
	*b = Blocks{mem.Data(make([]uint64, size/8)), n, size}
	if mem.Checked {
		mem.Declare("block", b.base, size)
	}
	return b.base
}

// Clone returns a copy of src that is not nil, and is aligned as numbers of its size need.
func (b *Blocks) Clone(src []byte) []byte {
	if uint(len(src)-1) >= MaxShared {
		return clone(src)
	}
	own := mem.Bytes(b.Take(len(src)), 0, len(src))
	copy(own, src)
	return own
}
