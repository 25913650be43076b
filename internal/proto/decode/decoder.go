// Package decode turns Protobuf's wire format into generated messages.
//
// Its kernels, the exported methods of [Decoder], serve both the interpreter of a
// [Plan] and generated code. They take the index after a field's tag, which is
// within the input, and return the index after its value. A failure is an index
// past any end, so loops stop without testing for it. A value may overrun its
// message, but never the input; the message's caller then sees the wrong end.
package decode

import (
	"math"
	"reflect"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoiface"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
	"github.com/taut/taut/internal/proto/wire"
)

// failed is the index that ends decoding. Small amounts can be added to it.
const failed = math.MaxInt - 1<<8

// Decoder is the state of one call, or of an arena.
type Decoder struct {
	base mem.Pointer
	size int

	window  slab.Window
	text    wire.TextChecker
	quickTo int // how far text is both checked and in the window

	depth   int // levels left
	options proto.UnmarshalOptions
	// incomplete is set if a required field may be missing.
	incomplete bool
	merging    bool // into a message that held data
	borrows    bool // strings and bytes point into the input
	failure    failure

	slabs                 slab.Group
	words, bools, strings *slab.Slab          // of the values that fields point to
	spare                 map[mem.Pointer]int // the hidden capacity, in bytes, of lists that grew
	entries               []*layout.Entry     // free ones
}

var stringKind = slab.NewKind(reflect.TypeFor[string]())

func newDecoder(isArena bool) *Decoder {
	d := new(Decoder)
	d.slabs.Init(isArena)
	d.words, d.bools, d.strings = d.slabs.Slab(slab.Words), d.slabs.Slab(slab.Bools), d.slabs.Slab(stringKind)
	return d
}

var pool = sync.Pool{New: func() any { return newDecoder(false) }}

// Unmarshal is proto.UnmarshalOptions.Unmarshal. options may be nil.
func Unmarshal(b []byte, m proto.Message, options *proto.UnmarshalOptions) error {
	return unmarshal(b, m, options, nil, false)
}

// Borrow is [Unmarshal] for a message that is only read, and dropped before b changes.
// Its strings and bytes point into b.
func Borrow(b []byte, m proto.Message, options *proto.UnmarshalOptions) error {
	return unmarshal(b, m, options, nil, true)
}

// unmarshal decodes b into m, with the decoder of an arena if that is not nil.
func unmarshal(b []byte, m proto.Message, options *proto.UnmarshalOptions, arena *Decoder, borrows bool) error {
	if options == nil {
		options = &defaults
	}
	typ, p := mem.Unpack(m)
	if p == nil {
		return handOver(b, m, options)
	}
	target := plans.Quick(typ)
	if target == nil {
		target = plans.Get(m, compileTarget)
	}
	pl := target.plan
	if pl == nil {
		return handOver(b, m, options)
	}
	// The first word is protobuf-go's own, and says nothing about the content.
	merging := !mem.IsZero(mem.Add(p, mem.WordSize), pl.size-mem.WordSize)
	if merging && !options.Merge {
		proto.Reset(m)
		merging = false
	}

	var start flatStart
	if len(b) <= maxFlatInput && arena == nil && !borrows && options.RecursionLimit >= 0 {
		if start.decode(pl, p, b); start.at == len(b) && pl.required == nil {
			return nil
		}
	}
	d := arena
	if arena == nil {
		d = pool.Get().(*Decoder)
		d.borrows, d.window = borrows, start.window
		d.slabs.Start(len(b))
	}
	d.merging = merging
	var err error
	if !d.decode(b, start.at, pl, p, options) {
		err = d.explain(b, m, options)
	} else if d.incomplete && target.mayBeIncomplete && !options.AllowPartial {
		err = checkRequired(b, m, *options)
	}
	if arena == nil {
		d.slabs.Finish()
		pool.Put(d)
	}
	return err
}

// checkRequired returns the error for a required field that m, decoded from b, lacks.
func checkRequired(b []byte, m proto.Message, options proto.UnmarshalOptions) error {
	err := proto.CheckInitialized(m)
	if err == nil {
		return nil
	}
	// protobuf-go checks only if it doubts the input, and overlooks some missing fields.
	layout.HandOver()
	options.AllowPartial, options.NoLazyDecoding = true, true
	// A merge into the clone knows the same extensions as that into m did.
	out, refused := reference.UnmarshalState(options, protoiface.UnmarshalInput{Buf: b, Message: reference.Clone(m).ProtoReflect()})
	if refused == nil && out.Flags&protoiface.UnmarshalInitialized != 0 {
		return nil
	}
	return err
}

var defaults proto.UnmarshalOptions

// decode merges the fields of b, from the index from on, into the message at p.
func (d *Decoder) decode(b []byte, from int, pl *Plan, p mem.Pointer, options *proto.UnmarshalOptions) (ok bool) {
	d.base, d.size, d.incomplete = mem.Data(b), len(b), false
	if mem.Checked && !d.borrows { // a copy at each level of nested Anys would take quadratic time
		d.base = mem.Data(mem.Input(b))
	}
	if d.depth = options.RecursionLimit; d.depth == 0 {
		d.depth = protowire.DefaultRecursionLimit
	}
	if d.borrows {
		d.window.Borrow(b)
	}
	if options != &defaults {
		d.options = *options
	}
	ok = d.enter(pl, p, from, len(b)) == len(b)
	d.base, d.window, d.quickTo, d.text.ValidTo = nil, slab.Window{}, 0, 0
	if len(d.spare) > 0 {
		d.forgetSpare()
	}
	if options != &defaults {
		d.options = defaults
	}
	return ok
}

// handOver leaves a whole call to protobuf-go.
func handOver(b []byte, m proto.Message, options *proto.UnmarshalOptions) error {
	layout.HandOver()
	return reference.Unmarshal(*options, b, m)
}
