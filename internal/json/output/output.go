// Package output is the buffer that the encoders of JSON and ProtoJSON write to.
// They keep its length themselves, in a register, and pass it as n.
package output

import (
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
)

// Slack is the room past [Buffer.Limit]. After one check against the limit there is
// room for a run of keys and values of bounded size, written in whole words.
const Slack = 384

// Buffer grows as it is written. Call [Buffer.Shrink] before its first use.
type Buffer struct {
	// Base is the first of Bytes. Both change when the buffer grows.
	Base  mem.Pointer
	Limit int
	Bytes []byte

	pooled bufpool.Growing
}

// Shrink ends the life of the output, and gives back a large buffer.
func (b *Buffer) Shrink() {
	if b.pooled.IsLarge() || b.Base == nil {
		b.reset()
	}
}

// Trim is [Buffer.Shrink] down to the smallest buffer there is.
func (b *Buffer) Trim() { b.use(b.pooled.Trim()) }

func (b *Buffer) reset() { b.use(b.pooled.Reset()) }

func (b *Buffer) use(bytes []byte) {
	b.Bytes, b.Base, b.Limit = bytes, mem.Data(bytes), len(bytes)-Slack
}

// Needed notes the length of a whole output, as a guess at the next large one.
func (b *Buffer) Needed(n int) { b.pooled.Needed(n + Slack) }

// Reserve makes room for extra bytes, and Slack, after the first n.
func (b *Buffer) Reserve(n, extra int) {
	if extra > b.Limit-n {
		b.Grow(n, extra)
	}
}

// Grow is [Buffer.Reserve] for a caller that has found too little room.
func (b *Buffer) Grow(n, extra int) {
	b.pooled.Grow(n+max(extra+Slack, n/2), func(bytes []byte) {
		copy(bytes, b.Bytes[:n])
		b.use(bytes)
	})
}

// Write appends text of any length.
func (b *Buffer) Write(n int, text string) int {
	b.Reserve(n, len(text))
	return n + copy(b.Bytes[n:], text)
}

// Enclose ends an array or object whose elements, from start on, each begin with a comma.
func (b *Buffer) Enclose(start, n int, opener byte) int {
	if n > b.Limit {
		b.Grow(n, 0)
	}
	n = max(n, start+1)
	mem.Store8(b.Base, start, opener)
	mem.Store8(b.Base, n, opener+2)
	return n + 1
}
