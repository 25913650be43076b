// Package decode turns JSON into Go values, with the results of encoding/json. A strict
// call has those of encoding/json/v2.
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
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// ErrSyntax means that the input is invalid or incomplete. The target is then as
// it was, and no user's method has been called.
var ErrSyntax = errors.New("json: invalid input")

// stop is the index that ends decoding, with a failure that is not of syntax.
const stop = scan.Stop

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
	flags  settings.Flags // of a strict call
	slabs  slab.Group
	boxes  boxes
	newMap mem.Pointer // where an arena puts a map on its way to a variable

	start       int  // index of the value
	depth       int  // Depth at the value
	expectedEnd int  // where the value is thought to end, to size blocks by
	whole       bool // nothing but white space may follow the value
	checkedEnd  int  // index after the value once it is known to be valid, or 0
	source
	failure  failure
	faults   int // so far, whether or not they were recorded
	follower follower

	// leaps remembers, for each field, which one last came in its place. It is not
	// in the plans, which all cores share. It is made when first needed, since nested calls have a Decoder each.
	leaps *[leapSlots]uint16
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
	d.reset()
	pool.Put(d)
}

func (d *Decoder) reset() {
	d.Text.Release()
	d.Options, d.flags = Options{}, 0
}

// Unmarshal decodes all of data into v.
func Unmarshal(data []byte, v any) error { return UnmarshalWith(data, v, Options{}) }

// UnmarshalWith is [Unmarshal] with options.
func UnmarshalWith(data []byte, v any, options Options) error {
	t := lenient.targetOf(v)
	if t.prefersReference(len(data)) && options == (Options{}) {
		return unmarshalByReference(data, v)
	}
	d := Get()
	d.Options = options
	err := d.unmarshal(data, t, v)
	d.Release()
	return err
}

func unmarshalByReference(data []byte, v any) error {
	dialect.HandOver()
	return reference.Unmarshal(data, v)
}

func (d *Decoder) unmarshal(data []byte, t *target, v any) error {
	d.Load(data)
	d.whole, d.input = true, data
	start := d.SkipSpace(0)
	if startsNumber(d.Byte(start)) {
		mem.Store8(d.Base, d.End, ' ') // which tells the kernels that no digit is still to come
	}
	_, err := d.decode(t, v, start, len(data), 0)
	d.input = nil
	if err == ErrSyntax { //nolint:errorlint // a user's error may wrap anything
		return unmarshalByReference(data, v) // which words the error, and does nothing else
	}
	return err
}

// Value decodes the value at start into v, and returns the index after it. size is a guess at
// its length, or if isChecked, its length. origin is the index that offsets in errors count from.
func (d *Decoder) Value(v any, start, size, origin int, isChecked bool) (end int, err error) {
	if d.whole, d.origin = false, origin; isChecked {
		end = start + size
	}
	end, err = d.decode(lenient.targetOf(v), v, start, size, end)
	d.origin = 0
	return end, err
}

func (d *Decoder) decode(t *target, v any, start, size, checkedEnd int) (end int, err error) {
	d.start, d.depth, d.expectedEnd, d.checkedEnd = start, d.Depth, start+size, checkedEnd
	_, p := mem.Unpack(v)
	if t.plan == nil {
		if !d.check() {
			return 0, ErrSyntax
		}
		return d.checkedEnd, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	if checkedEnd == 0 && !t.canUndo(p) && !d.check() {
		return 0, ErrSyntax
	}

	d.slabs.Start(size)
	end = d.into(t, p, start)
	d.slabs.Finish()
	if d.Depth = d.depth; end == stop {
		end = d.checkedEnd
	}
	switch {
	case end < 0 || d.whole && !d.IsEnd(end):
		t.undo(p)
		d.failure, err = failure{}, ErrSyntax
	case d.failure.err != nil:
		err = d.report(t.plan)
	}
	d.finishFollowing()
	return end, err
}

func (d *Decoder) finishFollowing() {
	if d.aside = 0; d.lasting != nil {
		d.lasting = nil
		d.follower.finish(&d.Options)
	}
}

// into decodes the value at i into the target at p.
func (d *Decoder) into(t *target, p mem.Pointer, i int) int {
	pl := t.plan.elem
	if t.foreign {
		return decodeForeign(d, pl, p, i)
	}
	return pl.decode(d, pl, p, i)
}

// check makes sure that the whole input is valid. It must precede anything that
// [target.undo] would not undo.
func (d *Decoder) check() bool {
	if d.Strict {
		return d.checkStrictly()
	}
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
	return d.mismatch(pl, i)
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
