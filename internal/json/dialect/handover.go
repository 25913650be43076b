package dialect

import (
	"errors"
	"sync/atomic"
)

// ErrLeft ends a trial of shadow mode where a call of json/v2 would be handed over, in whole or part.
var ErrLeft = errors.New("json: left to the reference")

var handOvers atomic.Uint64

// HandOver must precede every call into encoding/json, so that tests can show
// that ordinary work causes none.
func HandOver() { handOvers.Add(1) }

// HandOvers returns the number of calls into encoding/json so far.
func HandOvers() uint64 { return handOvers.Load() }
