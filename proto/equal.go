package proto

import (
	"github.com/taut/taut/internal/proto/equal"
	"github.com/taut/taut/internal/switchover"
)

// Equal reports whether two messages have the same descriptor, and the same values in their
// known, extension and unknown fields. A NaN equals any other, and empty bytes equal nil ones.
// A nil x or y does not equal an empty message.
func Equal(x, y Message) bool {
	if switchover.Diverts() {
		return divertEqual(x, y)
	}
	return equal.Equal(x, y)
}
