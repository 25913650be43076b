package json

import (
	"sync"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/switchover"
)

// Arena decodes values into memory that it reuses, for services that decode,
// use and drop. The zero Arena is ready. It must not be copied after use, nor used
// by two goroutines at once.
//
// After [Arena.Reset], later calls reuse the memory behind the pointers, slices, maps and
// interfaces of all that was decoded before, but never that of a string, nor of a value
// that has its own unmarshal method. Using any of the rest after Reset may see, or
// spoil, other data from that Arena.
type Arena struct {
	_     [0]sync.Mutex // makes go vet report copies
	arena decode.Arena
}

// Unmarshal is like the function [Unmarshal]. What v points to is not itself part of the Arena.
func (a *Arena) Unmarshal(data []byte, v any) error {
	if switchover.Diverts() {
		return divertUnmarshal("json.Arena.Unmarshal", data, v, a.arena.UnmarshalWith)
	}
	return a.arena.Unmarshal(data, v)
}

// Reset ends the life of all that the Arena has decoded.
func (a *Arena) Reset() { a.arena.Reset() }
