package protojson

import (
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/protojson/decode"
	"github.com/taut/taut/internal/switchover"
)

// Arena decodes messages into memory that it reuses, for services that decode,
// use and drop. The zero Arena is ready. It must not be copied after use, nor used
// by two goroutines at once.
//
// After [Arena.Reset], later calls reuse the memory of the sub-messages, lists, oneofs,
// optional values and maps of all that was decoded before, but never that of a string.
// Using any of the rest after Reset may see, or spoil, other data from that Arena.
type Arena struct {
	_     [0]sync.Mutex // makes go vet report copies
	arena decode.Arena
}

// Unmarshal is like the function [Unmarshal]. m itself is not part of the Arena.
func (a *Arena) Unmarshal(b []byte, m proto.Message) error {
	return a.UnmarshalWith(UnmarshalOptions{}, b, m)
}

// UnmarshalWith is like [UnmarshalOptions.Unmarshal].
func (a *Arena) UnmarshalWith(o UnmarshalOptions, b []byte, m proto.Message) error {
	if switchover.Diverts() {
		return o.divert("protojson.Arena.Unmarshal", b, m, a.arena.Unmarshal)
	}
	return a.arena.Unmarshal(b, m, (*protojson.UnmarshalOptions)(&o))
}

// Reset ends the life of all that the Arena has decoded.
func (a *Arena) Reset() { a.arena.Reset() }
