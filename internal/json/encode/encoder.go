// Package encode turns Go values into JSON, with the results of encoding/json. A strict
// call has those of encoding/json/v2.
//
// A type is compiled once to a plan, whose function writes one value. The length
// of the output is passed along and returned, so that it stays in a register.
package encode

import (
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/output"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/slab"
)

// failed is the length that ends encoding; Encoder.err says why.
const failed = -1

// Encoder is the pooled state of one call.
type Encoder struct {
	output.Buffer
	// SkipMethods keeps users' methods from being called: see [Hole]. Release clears it.
	SkipMethods bool

	flags settings.Flags
	strictState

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

	// For [Encoder.adopt]:
	trusted int   // the length of the last output, if it is still there, valid and compact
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

// lenientFlags are those of encoding/json that an Encoder looks at.
const lenientFlags = settings.SortsMaps | settings.NilSliceIsNull | settings.NilMapIsNull

func (e *Encoder) isStrict() bool { return dialect.HasMarshalJSONTo && e.flags.Has(settings.V2) }

var pool = sync.Pool{New: func() any {
	e := &Encoder{flags: lenientFlags}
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
	if e.prefersReference(v) {
		return marshalByReference(v)
	}
	out, isRepaired, err := e.encode(v, htmlStyle)
	if err != nil {
		return nil, err
	}
	// No other call is trusted, since a user's Writer may see its buffer.
	if isRepaired && len(e.Bytes) <= bufpool.MaxHeld {
		e.trusted = len(out)
	}
	own := make([]byte, len(out))
	copy(own, out)
	return own, nil
}

// Encode returns the JSON for v, in memory that belongs to e and has room for one more byte.
func (e *Encoder) Encode(v any, escapeHTML bool) ([]byte, error) {
	style := plainStyle
	if escapeHTML {
		style = htmlStyle
	}
	if e.prefersReference(v) {
		return e.encodeByReference(v, style)
	}
	out, _, err := e.encode(v, style)
	return out, err
}

// encode also reports whether all of the output has been through repair.
func (e *Encoder) encode(v any, style *style) (out []byte, isRepaired bool, err error) {
	if e.trusted = 0; e.style != style || e.escapes != style.ascii { // storing a pointer has its cost while the collector runs
		e.style, e.escapes = style, style.ascii
	}
	n := e.any(v, 0)
	if dialect.ErrorsGivePosition && (e.trail.at > 0 || len(e.mirror.gaps) > 0 || e.mirror.isOpen) {
		n = e.closeMirror(n)
		e.trail.reset()
	}
	if n >= 0 && e.escapes == e.style.text {
		n = e.repair(e.firstHigh, n)
	}
	if isRepaired = e.verbatim == nil && len(e.mirror.gaps) == 0; !isRepaired {
		e.verbatim, e.mirror.gaps = nil, kept(e.mirror.gaps)
	}
	if e.word != nil {
		e.word = nil
	}
	if e.open != nil || e.target != nil {
		e.leaveDeep()
	}
	if n < 0 {
		err = e.err
		e.err, e.depth, e.place = nil, 0, 0
		return nil, false, err
	}
	e.Needed(n)
	return e.Bytes[:n], isRepaired, nil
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

// nilAs writes a nil slice or map: as null if that flag is set, and otherwise as the pair empty.
func (e *Encoder) nilAs(n int, isNull settings.Flags, empty string) int {
	if !dialect.HasMarshalJSONTo || e.flags.Has(isNull) {
		return e.Null(n)
	}
	return e.Pair(n, empty[0], empty[1])
}

// keepScratch keeps the memory of b for the next use, unless it is large.
func (e *Encoder) keepScratch(b []byte) {
	if cap(b) <= bufpool.MaxHeld {
		e.scratch = b
	}
}
