package dialect

import "sync/atomic"

var handOvers atomic.Uint64

// HandOver must precede every call into encoding/json, so that tests can show
// that ordinary work causes none.
func HandOver() { handOvers.Add(1) }

// HandOvers returns the number of calls into encoding/json so far.
func HandOvers() uint64 { return handOvers.Load() }
