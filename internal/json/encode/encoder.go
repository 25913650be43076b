// Package encode turns Go values into JSON, with the results of encoding/json.
//
// A type is compiled once to a plan, whose function writes one value. The length
// of the output is passed along and returned, so that it stays in a register.
package encode

import (
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/output"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/slab"
)

// failed is the length that ends encoding; Encoder.err says why.
const failed = -1

// After one check against the limit, the output may grow by Leeway before a
// value starts. Writing a value touches at most MaxBounded bytes more before it checks again.
const (
	Leeway     = output.Slack - 2*MaxBounded
	MaxBounded = 64
)

// Encoder is the pooled state of one call.
type Encoder struct {
	output.Buffer
	// SkipMethods keeps users' methods from being called: see [Hole]. Release clears it.
	SkipMethods bool

	style *style
	// escapes is the style's ascii until a string has a high byte, at firstHigh.
	escapes   *simd.Escapes
	firstHigh int
	verbatim  []span // raw JSON that repair would change
	err       error

	depth  int                // see maxDepth
	beyond int                // how many more pointers, slices and maps are open
	open   map[visit]struct{} // those that are checked for a cycle
	trail  trail
	mirror mirror

	isMarshal bool
	result    []byte // of Marshal, if encoding/json has written all of it

	vouched int   // the length of the last output, if it is still there and fit to adopt
	misses  uint8 // results of MarshalJSON since one was adopted
	adopted bool  // this call has looked at the Encoder of an inner one, and found it

	values   slab.Group // copies of the values of the open maps
	entries  entries
	shapes   *shapes
	unshaped int         // maps met before there were shapes
	place    uint32      // stands for the key that the current value is under
	word     any         // gives an address to a map in an interface
	target   mem.Pointer // gives an address to a pointer
	text     scan.Text   // checks what MarshalJSON returns
	indenter scan.Indenter
	scratch  []byte
	appended [64]byte // lent to AppendText

	// Room for the key that reflect reads from a map.
	stringKey  string
	integerKey uint64
}

var pool = sync.Pool{New: func() any {
	e := new(Encoder)
	e.values.Init(false)
	e.Shrink()
	return e
}}

// Get returns an Encoder. If user code panics, it must not be released.
func Get() *Encoder { return pool.Get().(*Encoder) }

// Release returns e to the pool, and ends the life of its output.
func (e *Encoder) Release() {
	e.SkipMethods = false
	e.Shrink()
	e.indenter.Release()
	e.entries.trim()
	if e.shapes != nil && e.shapes.full() {
		e.shapes.forget()
	}
	if e.adopted {
		e.putFirst()
	} else {
		pool.Put(e)
	}
}

// Marshal returns the JSON for v in memory of its own, with no spare capacity.
func (e *Encoder) Marshal(v any) ([]byte, error) {
	e.isMarshal = true
	out, err := e.Encode(v, true)
	if e.isMarshal = false; err != nil {
		return nil, err
	}
	if whole := e.result; whole != nil {
		e.result = nil
		return whole[:len(whole):len(whole)], nil
	}
	own := make([]byte, len(out))
	copy(own, out)
	return own, nil
}

// Encode returns the JSON for v, in memory that belongs to e and has room for one more byte.
func (e *Encoder) Encode(v any, escapeHTML bool) ([]byte, error) {
	e.style = plainStyle
	if escapeHTML {
		e.style = htmlStyle
	}
	e.escapes = e.style.ascii
	n := e.any(v, 0)
	if dialect.ErrorsGivePosition && (e.trail.at > 0 || len(e.mirror.gaps) > 0 || e.mirror.isOpen) {
		n = e.closeMirror(n)
		e.trail.reset()
	}
	if n >= 0 && e.escapes == e.style.text {
		n = e.repair(e.firstHigh, n)
	}
	if e.vouched = n; len(e.Bytes) > bufpool.MaxHeld || e.verbatim != nil || len(e.mirror.gaps) > 0 {
		e.vouched, e.verbatim, e.mirror.gaps = 0, nil, kept(e.mirror.gaps)
	}
	if e.word = nil; e.open != nil || e.target != nil {
		e.leaveDeep()
	}
	if n < 0 {
		err := e.err
		e.err, e.depth, e.place = nil, 0, 0
		return nil, err
	}
	e.Needed(n)
	return e.Bytes[:n], nil
}

// writeByte needs no room to have been made.
func (e *Encoder) writeByte(n int, b byte) int {
	e.Reserve(n, 0)
	mem.Store8(e.Base, n, b)
	return n + 1
}

// Null writes null.
func (e *Encoder) Null(n int) int {
	mem.Store32(e.Base, n, scan.Null)
	return n + len("null")
}

// keepScratch keeps the memory of b for the next use, unless it is large.
func (e *Encoder) keepScratch(b []byte) {
	if cap(b) <= bufpool.MaxHeld {
		e.scratch = b
	}
}
