package proto

import (
	"github.com/taut/taut/internal/proto/clone"
	"github.com/taut/taut/internal/switchover"
)

// Clone returns a deep copy of m. That of a nil pointer is a nil pointer of the same type.
func Clone(m Message) Message {
	if m == nil {
		return nil
	}
	if switchover.Diverts() {
		return divertClone(m)
	}
	return clone.Clone(m)
}

// CloneOf returns a deep copy of m, of the same type.
func CloneOf[M Message](m M) M { return Clone(m).(M) }

// Merge copies the fields that are set in src to dst, which must have the same descriptor.
// It appends to lists, replaces the entries of maps, and merges messages.
func Merge(dst, src Message) {
	if switchover.Diverts() {
		divertMerge(dst, src)
		return
	}
	clone.Merge(dst, src)
}
