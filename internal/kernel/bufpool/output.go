package bufpool

import "github.com/taut/taut/internal/kernel/mem"

// Slack is the room past [Output.Limit]. After one check against the limit there is
// room for a run of keys and values of bounded size, written in whole words.
const Slack = 384

// Output is the buffer of an encoder that writes front to back. The encoder keeps the
// length itself, in a register, and passes it as n. Call [Output.Shrink] before its first use.
type Output struct {
	// Base is the first of Bytes. Both change when the buffer grows.
	Base  mem.Pointer
	Limit int
	Bytes []byte

	pooled Growing
}

// Shrink ends the life of the output, and gives back a large buffer.
func (o *Output) Shrink() {
	if o.pooled.IsLarge() || o.Base == nil {
		o.reset()
	}
}

// Trim is [Output.Shrink] down to the smallest buffer there is.
func (o *Output) Trim() { o.use(o.pooled.Trim()) }

func (o *Output) reset() { o.use(o.pooled.Reset()) }

func (o *Output) use(bytes []byte) {
	o.Bytes, o.Base, o.Limit = bytes, mem.Data(bytes), len(bytes)-Slack
}

// Needed notes the length of a whole output, as a guess at the next large one.
func (o *Output) Needed(n int) { o.pooled.Needed(n + Slack) }

// Reserve makes room for extra bytes, and Slack, after the first n.
func (o *Output) Reserve(n, extra int) {
	if extra > o.Limit-n {
		o.Grow(n, extra)
	}
}

// Grow is [Output.Reserve] for a caller that has found too little room.
func (o *Output) Grow(n, extra int) {
	o.pooled.Grow(n+max(extra+Slack, n/2), func(bytes []byte) {
		copy(bytes, o.Bytes[:n])
		o.use(bytes)
	})
}

// Write appends text of any length.
func (o *Output) Write(n int, text string) int {
	o.Reserve(n, len(text))
	return n + copy(o.Bytes[n:], text)
}
