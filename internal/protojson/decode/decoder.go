// Package decode turns ProtoJSON into generated messages, with the results of
// protobuf-go's protojson.
//
// Methods take the index of a token, past any white space, and return the index
// after the value, or failed. Every target starts out zero, and is written once.
package decode

import (
	"cmp"
	"fmt"
	"math"
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// failed is the index that ends decoding; decoder.err says why.
const failed = scan.Bad

// guessSlots is the size of a decoder's guesses. Places that share a slot only guess worse.
const guessSlots = 1 << 12

// decoder is the pooled state of one call.
type decoder struct {
	scan.Text
	slabs slab.Group
	call

	entries []*layout.Entry // free ones
	opened  []container     // skip's stack
	wire    []byte          // room to encode the content of an Any

	// guesses remembers which name last came at each place in an object. It is not in
	// the plans, which all cores share.
	guesses [guessSlots]uint16
}

// call is the part of a decoder that no other call may see.
type call struct {
	options protojson.UnmarshalOptions
	levels  int // of messages, that may still be entered
	budget  plan.AnyBudget
	// dropped is set when a value turns out to be a name of an enum that is to be discarded.
	dropped bool
	// doubt is the first object that may lack a required field.
	doubt doubt
	err   *fault.Error
}

type doubt struct {
	found bool
	at    int
	cause string // if it is known
}

var pool = sync.Pool{New: func() any { return newDecoder(false) }}

func newDecoder(isArena bool) *decoder {
	d := new(decoder)
	d.slabs.Init(isArena)
	return d
}

// Unmarshal is protojson.UnmarshalOptions.Unmarshal.
func Unmarshal(b []byte, m proto.Message, options *protojson.UnmarshalOptions) error {
	d := pool.Get().(*decoder) // which is not put back if a Resolver panics
	err := d.unmarshal(b, m, options)
	pool.Put(d)
	return err
}

func (d *decoder) unmarshal(b []byte, m proto.Message, options *protojson.UnmarshalOptions) error {
	pl, p := plan.Of(m)
	// The first word is protobuf-go's own, and says nothing about the content.
	if p == nil || pl.Form == plan.Foreign || !mem.IsZero(mem.Add(p, mem.WordSize), pl.Size-mem.WordSize) {
		proto.Reset(m)
	}
	d.start(b, options)
	var end int
	if i := d.SkipSpace(0); pl.Form == plan.Foreign {
		end = d.handOver(m, i, d.levels)
	} else {
		end = d.message(pl, p, i)
	}
	if end >= 0 && !d.IsEnd(end) {
		d.unexpected(end)
	} else if end >= 0 && d.doubt.found && !options.AllowPartial {
		if err := proto.CheckInitialized(m); err != nil {
			d.fail(d.doubt.at, "%s", cmp.Or(d.doubt.cause, fault.CauseOf(err)))
		}
	}
	err := d.err
	d.finish()
	if err != nil {
		return err.In(m)
	}
	return nil
}

func (d *decoder) start(b []byte, options *protojson.UnmarshalOptions) {
	d.Load(b)
	d.Depth = math.MinInt32 / 2 // the limit is on messages, and not on brackets
	d.slabs.Start(len(b))
	d.options, d.budget = *options, plan.FreeAnyBytes
	d.budget.Grant(len(b))
	d.levels = min(cmp.Or(options.RecursionLimit, protowire.DefaultRecursionLimit), math.MaxInt32/4)
	if options.Resolver == nil {
		d.options.Resolver = protoregistry.GlobalTypes
	}
}

func (d *decoder) finish() {
	d.slabs.Finish()
	d.Release()
	d.call = call{}
}

// fail ends decoding because of the token at i.
func (d *decoder) fail(i int, format string, args ...any) int {
	d.err = &fault.Error{Where: fault.Position(d.Bytes(0, d.End), i), Cause: fmt.Sprintf(format, args...)}
	return failed
}

// invalid fails because the value at i does not suit f.
func (d *decoder) invalid(f *plan.Field, i int) int {
	if c := d.Byte(i); c != '{' && c != '[' && d.scalarEnd(i) < 0 {
		return d.unexpected(i)
	}
	return d.fail(i, "invalid value for %v field %s: %s", f.Desc.Kind(), f.Desc.JSONName(), d.token(i))
}
