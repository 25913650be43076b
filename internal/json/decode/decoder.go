// Package decode turns JSON into Go values, with the results of encoding/json.
//
// A type is compiled once to a plan, whose function reads one value into memory
// of that type. Each such function has a fast path for the token that it expects,
// and leaves all else to [Decoder.unexpected].
package decode

import (
	"encoding/json"
	"errors"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/slab"
)

// ErrSyntax means that the input is invalid or incomplete. The target is then as
// it was, and no user's method has been called.
var ErrSyntax = errors.New("json: invalid input")

// stop is the index that ends decoding, with a failure that is not of syntax.
const stop = scan.Bad - 1

// Options are the settings of a call.
type Options struct {
	UseNumber, DisallowUnknownFields bool
	// SkipMethods passes over the values, and the keys, that a user's method would decode.
	SkipMethods bool
}

// Decoder is the pooled state of one call, or of one stream.
type Decoder struct {
	scan.Text
	Options
	slabs  slab.Group
	boxes  boxes
	newMap mem.Pointer // where an arena puts a map on its way to a variable

	start       int  // index of the value
	depth       int  // Depth at the value
	expectedEnd int  // where the value is thought to end, to size blocks by
	whole       bool // nothing but white space may follow the value
	checkedEnd  int  // index after the value once it is known to be valid, or 0
	failure     failure

	// leaps remembers, for each field, which one last came in its place. It is not
	// in the plans, which all cores share.
	leaps [leapSlots]uint16
	gaps  [gapSlots]uint8
}

var pool = sync.Pool{New: func() any { return newDecoder(false) }}

func newDecoder(isArena bool) *Decoder {
	d := new(Decoder)
	d.slabs.Init(isArena)
	d.boxes.init(&d.slabs)
	return d
}

// Get returns a Decoder. If user code panics, it must not be released.
func Get() *Decoder { return pool.Get().(*Decoder) }

// Release returns d to the pool.
func (d *Decoder) Release() {
	d.Text.Release()
	d.Options = Options{}
	pool.Put(d)
}

// Unmarshal decodes all of data into v.
func Unmarshal(data []byte, v any) error { return UnmarshalWith(data, v, Options{}) }

// UnmarshalWith is [Unmarshal] with options.
func UnmarshalWith(data []byte, v any, options Options) error {
	d := Get()
	d.Options = options
	err := d.unmarshal(data, v)
	d.Release()
	return err
}

func (d *Decoder) unmarshal(data []byte, v any) error {
	d.Load(data)
	d.whole = true
	start := d.SkipSpace(0)
	if startsNumber(d.Byte(start)) {
		mem.Store8(d.Base, d.End, ' ') // which tells the kernels that no digit is still to come
	}
	_, err := d.decode(v, start, len(data), 0)
	if err == ErrSyntax { //nolint:errorlint // a user's error may wrap anything
		dialect.HandOver()
		return json.Unmarshal(data, v) // which words the error, and does nothing else
	}
	return err
}

// Value decodes the value at start into v, and returns the index after it. size
// is a guess at its length, and origin the index that offsets in errors count from.
func (d *Decoder) Value(v any, start, size, origin int) (end int, err error) {
	d.whole = false
	return d.decode(v, start, size, origin)
}

func (d *Decoder) decode(v any, start, size, origin int) (end int, err error) {
	d.start, d.depth, d.expectedEnd, d.checkedEnd = start, d.Depth, start+size, 0
	var pl *plan
	_, p := mem.Unpack(v)
	if p != nil {
		pl = *plans.Get(v, compileTarget)
	}
	if pl == nil {
		if !d.check() {
			return 0, ErrSyntax
		}
		return d.checkedEnd, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	// A zero target can be put back after bad syntax, which saves a pass.
	wasZero := mem.IsZero(p, pl.elem.size)
	if !wasZero && !d.check() {
		return 0, ErrSyntax
	}

	d.slabs.Start(size)
	end = pl.elem.decode(d, pl.elem, p, start)
	d.slabs.Finish()
	d.Depth = d.depth

	if end == stop {
		end = d.checkedEnd
	}
	if end < 0 || d.whole && !d.IsEnd(end) {
		pl.elem.ref.Value(p).SetZero()
		d.failure = failure{}
		return 0, ErrSyntax
	}
	if d.failure.err != nil {
		return end, d.report(pl, origin)
	}
	return end, nil
}

// check makes sure that the whole input is valid. It must precede anything that
// zeroing the target would not undo.
func (d *Decoder) check() bool {
	if d.checkedEnd == 0 && d.whole && scan.Vouches(d.Bytes(0, d.End)) {
		d.checkedEnd = d.End
	} else if d.checkedEnd == 0 {
		depth := d.Depth
		d.Depth = d.depth
		if d.checkedEnd = d.Skip(d.start); d.whole && !d.IsEnd(d.checkedEnd) {
			d.checkedEnd = scan.Bad
		}
		d.Depth, d.expectedEnd = depth, d.checkedEnd
	}
	return d.checkedEnd > 0
}

// inputLeft estimates how much of the value lies at and after i.
func (d *Decoder) inputLeft(i int) int {
	if i < d.expectedEnd {
		return d.expectedEnd - i
	}
	return min(2*(i-d.start), d.End-i)
}

// unexpected takes over when the token at i is not one that pl has a fast path for.
func (d *Decoder) unexpected(pl *plan, p mem.Pointer, i int) int {
	if d.Word(i) == scan.Null {
		if pl.nullClears {
			pl.clear(p)
		}
		return i + len("null")
	}
	if d.Byte(i) <= ' ' || d.Byte(i) == 'n' {
		return d.retry(pl, p, i)
	}
	if d.failure.err != nil && pl.mismatchIsInert {
		return d.Skip(i)
	}
	return d.handOver(pl, p, i)
}

// retry decodes again after white space, or once a literal has all arrived.
func (d *Decoder) retry(pl *plan, p mem.Pointer, i int) int {
	if i = d.settle(i); i < 0 {
		return i
	}
	return pl.decode(d, pl, p, i)
}

// settle returns the index of the token at or after i. If that is a literal, it is whole and valid.
func (d *Decoder) settle(i int) int {
	i = d.SkipSpace(i)
	if c := d.Byte(i); c <= ' ' || (c == 'n' || c == 't' || c == 'f') && d.SkipLiteral(i) < 0 {
		return scan.Bad
	}
	return i
}
