// Package decode turns Hessian 2 into Go values.
//
// The methods of [Decoder] take the index at which a value starts, and return the
// index after it or wire.Failed. The memory that they decode into is zero.
package decode

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// Decoder is the pooled state of one call, or that of an arena.
type Decoder struct {
	tables
	source source // has no reader if all the input is at hand
	set    *plan.Set
	// depth counts containers, and indirections pointers and methods.
	depth, indirections int
	replay
	firstBuilt int  // the lowest number of a container that this call has built
	stale      bool // a value that was shared has been withdrawn
	// tentative has what has been built within the methods under way, whose attempts may fail.
	tentative []otherKey

	failure wire.Failure
	// broken is set if the failure lies in the input alone, so that no other target can get past it.
	broken bool

	slabs      *slab.Group // owned, or outside methods the arena
	owned      slab.Group
	arena      *slab.Group // if this is the decoder of one
	copied     []byte      // the input of an arena
	valueStart int         // in a stream
	isSmall    bool        // the input has too few numbers to pay for a block of them
	hasMore    bool        // other values of this call follow the one at hand
	result     any         // of a Message, here to spare an allocation
	window     slab.Window
	cells      plan.Cells
	entry      [2]scalar // of the map at hand
	scratch    []byte    // text that had to be converted, in one of scratches
	scratches  bufpool.Growing
	chunks     [][]byte // of the string or binary at hand
	tree
}

var pool = sync.Pool{New: func() any { return newDecoder(false) }}

func newDecoder(isArena bool) *Decoder {
	d := new(Decoder)
	d.scratch, d.slabs = d.scratches.Reset(), &d.owned
	if d.owned.Init(false); isArena {
		d.arena = new(slab.Group)
		d.arena.Init(true)
		d.slabs = d.arena
	}
	return d
}

// Unmarshal decodes the one value in data into what v points to.
func Unmarshal(data []byte, v any) error { return unmarshal(data, v, false) }

func unmarshal(data []byte, v any, wantTree bool) error {
	set := plan.Current()
	pl, p, err := targetOf(set, v)
	if err != nil || pl.Elem.IsFlat && inputOf(data).flat(pl.Elem, p) {
		return err
	}
	d := pool.Get().(*Decoder)
	err = d.unmarshal(set, data, pl, p, wantTree)
	pool.Put(d)
	return err
}

// unmarshal decodes all of data to p, a pointer of pl.
func (d *Decoder) unmarshal(set *plan.Set, data []byte, pl *plan.Plan, p mem.Pointer, wantTree bool) (err error) {
	d.wantTree = wantTree
	d.load(set, data)
	end := d.root(pl, p, 0)
	if end >= 0 && end < len(data) {
		end = d.malformed(end, "more input follows the value")
	}
	if end < 0 {
		pl.Elem.Zero(p)
		err = d.failure.Err()
	}
	d.finish()
	return err
}

// targetOf returns the plan and the address of the pointer v.
func targetOf(set *plan.Set, v any) (*plan.Plan, mem.Pointer, error) {
	if _, p := mem.Unpack(v); p != nil {
		if pl := set.Of(v); pl.Decode == plan.Pointer {
			return pl, p, nil
		}
	}
	return nil, nil, &wire.Error{Offset: -1, Err: fmt.Errorf("the target must be a pointer that is not nil, but is of type %v", reflect.TypeOf(v))}
}

func (d *Decoder) start(set *plan.Set, size int) {
	d.set, d.depth, d.indirections, d.replay = set, 0, 0, replay{referenced: -1}
	d.firstBuilt, d.stale, d.hasMore = d.next, false, false
	d.owned.Start(size)
	const small = 512
	d.isSmall = len(d.in) <= small && d.arena == nil
}

func (d *Decoder) finish() {
	d.owned.Finish()
	d.window, d.tree = slab.Window{}, tree{}
	d.reset()
	if d.failure.Cause != nil {
		d.failure, d.broken = wire.Failure{}, false
	}
	if d.scratches.IsLarge() {
		d.scratch = d.scratches.Reset()
	}
	if cap(d.tentative) > maxKept {
		d.tentative = nil
	}
}

// root decodes into the caller's memory at p, to which references within the value can point.
func (d *Decoder) root(pl *plan.Plan, p mem.Pointer, i int) int {
	if !mem.IsZero(p, pl.Elem.Size) {
		pl.Elem.Zero(p)
	}
	if i = d.definitions(i); i < 0 {
		return i
	}
	if !d.isShareable(pl, i) {
		return d.value(pl.Elem, p, i)
	}
	k := d.next
	d.remember(k, i, built{plan: pl.ID, value: p})
	end := d.common(pl.Elem, p, i)
	d.withdraw(d.find(k, pl.ID)) // the caller may reuse its memory for the next value
	return end
}

// need reports whether the input reaches end. If not, it notes the failure.
func (d *Decoder) need(end int) bool { return end <= len(d.in) || d.fill(end) }

// inputLeft returns how much input from i on may be copied to a block. In a stream that is
// in proportion to what the value has taken so far, since the rest may belong to others.
func (d *Decoder) inputLeft(i int) int {
	if d.source.reader == nil {
		return len(d.in) - i
	}
	const least = 32
	return min(len(d.in)-i, least+4*min(max(i-d.valueStart, 0), slab.BlockSize))
}

// head returns the number in the head at i, whose code is within the input.
func (d *Decoder) head(i int) (v int64, next int) {
	form := &wire.Forms[d.in[i]]
	if next = i + int(form.Size); !d.need(next) {
		return 0, wire.Failed
	}
	if next >= 8 {
		return form.Number(mem.Data(d.in), next), next
	}
	var padded [8]byte
	if len(d.in) >= 8 { // one store, since a load that spans several must wait for them
		mem.Store64(mem.Pointer(&padded), 0, mem.Load64(mem.Data(d.in), 0)<<(64-8*next))
	} else {
		copy(padded[8-next:], d.in)
	}
	return form.Number(mem.Pointer(&padded), 8), next
}

// kindAt returns the kind of the code at i, which is within the input.
func (d *Decoder) kindAt(i int) wire.Kind { return wire.Forms[d.in[i]].Kind }

// count reads an int that is a length, or a number below limit in a table.
func (d *Decoder) count(i, limit int, what string) (n, next int) {
	if !d.need(i + 1) {
		return 0, wire.Failed
	}
	if kind := d.kindAt(i); kind != wire.Int {
		return 0, d.malformed(i, "found %v where %s must be", kind, what)
	}
	v, next := d.head(i)
	if next >= 0 && (v < 0 || v >= int64(limit)) {
		return 0, d.malformed(i, "%d is out of range for %s", v, what)
	}
	return int(v), next
}

// fail notes that the value at i does not suit its target.
func (d *Decoder) fail(i int, format string, args ...any) int {
	return d.failWith(i, fmt.Errorf(format, args...))
}

func (d *Decoder) failWith(i int, cause error) int {
	d.failure = wire.Failure{Cause: cause, Offset: d.dropped + int64(i)}
	return wire.Failed
}

func (d *Decoder) tooDeep(i int) int {
	d.broken = true
	return d.failWith(i, wire.ErrTooDeep)
}

// malformed notes a fault in the input at i.
func (d *Decoder) malformed(i int, format string, args ...any) int {
	d.broken = true
	return d.fail(i, format, args...)
}
