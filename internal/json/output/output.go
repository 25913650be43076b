// Package output is the buffer that the encoders of JSON and ProtoJSON write to.
// They keep its length themselves, in a register, and pass it as n.
package output

import (
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
)

// Slack is the room past the buffer's Limit.
const Slack = bufpool.Slack

// Buffer adds JSON's brackets to the buffer that Hessian uses too.
type Buffer struct{ bufpool.Output }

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
