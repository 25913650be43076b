package proto

import (
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/proto/decode"
	"github.com/taut/taut/internal/switchover"
)

// Arena decodes messages into memory that it reuses, for services that decode,
// use and drop. The zero Arena is ready. It must not be copied after use, nor used
// by two goroutines at once.
//
// After [Arena.Reset], later calls reuse the memory of the sub-messages, lists,
// oneofs, optional values, bytes and maps of all that was decoded before. A string
// itself is never reused, so one that was copied out of a message never changes.
// Using any of the rest after Reset may see, or spoil, other data from that Arena,
// but memory is only reused as the same type, so Go's memory safety holds.
//
// Until it is dropped, an Arena keeps up to four times the memory of each type that
// it ever needed between two Resets.
type Arena struct {
	_     [0]sync.Mutex // makes go vet report copies
	arena decode.Arena
}

// Unmarshal is like the function [Unmarshal]. m itself is not part of the Arena.
func (a *Arena) Unmarshal(b []byte, m Message) error {
	if switchover.Diverts() {
		return UnmarshalOptions{}.divert("proto.Arena.Unmarshal", b, m, a.arena.Unmarshal)
	}
	return a.arena.Unmarshal(b, m, nil)
}

// UnmarshalWith is like [UnmarshalOptions.Unmarshal].
func (a *Arena) UnmarshalWith(o UnmarshalOptions, b []byte, m Message) error {
	if switchover.Diverts() {
		return o.divert("proto.Arena.Unmarshal", b, m, a.arena.Unmarshal)
	}
	return a.arena.Unmarshal(b, m, (*proto.UnmarshalOptions)(&o))
}

// Reset ends the life of all that the Arena has decoded.
func (a *Arena) Reset() { a.arena.Reset() }
