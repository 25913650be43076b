// Package encode turns generated messages into Protobuf's wire format.
//
// Output is written backwards, last field first, so that a length is known when it
// is needed and no pass for sizes comes before. The exported methods of [Encoder]
// serve both the interpreter of a [Plan] and generated code. They take the number
// of bytes written so far, and return the new one. They write whole words, and
// may overwrite what lies before the output.
package encode

import (
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
	"github.com/taut/taut/internal/proto/wire"
)

const (
	// MaxRun is how many numbers may be written after [Encoder.Reserve].
	MaxRun = 12
	// slack is the room past Encoder.limit: for a short string and its header, and MaxRun numbers.
	slack = 384
	// padding lies after the output, so that its end is within the buffer. It is half a
	// page, since a stack starts at the end of one: stores to the output stall loads from
	// the stack whose addresses have the same low 12 bits, by a third of a small call.
	padding = 2 << 10
	// lookAhead lets short text near the end be checked by vector.
	lookAhead = 32
	// maxUnchecked is how many strings wait for their check.
	maxUnchecked = 32
)

// Encoder is the pooled state of one call.
type Encoder struct {
	end   mem.Pointer // of the output
	limit int
	room  int // what limit is, unless it has been lowered to force a check

	deterministic bool
	incomplete    bool // a required field may be missing
	failed        bool

	unchecked      [maxUnchecked]span // strings whose UTF-8 is still to be checked, the last in the output first
	uncheckedCount uint

	gaps   []gap // the last in the output first
	pieces [][]byte

	buffers bufpool.Growing
	entries []*entry // free ones
	sorter  layout.MapSorter
}

// span is a string in the output, by its distances from the end.
type span struct{ start, end int }

var pool = sync.Pool{New: func() any {
	e := new(Encoder)
	e.use(e.buffers.Reset())
	return e
}}

func (e *Encoder) use(buffer []byte) {
	e.end, e.limit = mem.Add(mem.Data(buffer), len(buffer)-padding), len(buffer)-padding-slack
	e.room = e.limit
}

// Marshal is proto.MarshalOptions.Marshal.
func Marshal(m proto.Message, options *proto.MarshalOptions) ([]byte, error) {
	return output(nil, m, options, true)
}

// Append is proto.MarshalOptions.MarshalAppend.
func Append(dst []byte, m proto.Message, options *proto.MarshalOptions) ([]byte, error) {
	return output(dst, m, options, false)
}

// output is [Marshal] if isNew is set, and otherwise [Append]. It is one function, since each call
// on the way costs a small message several percent.
func output(dst []byte, m proto.Message, options *proto.MarshalOptions, isNew bool) ([]byte, error) {
	typ, p := mem.Unpack(m)
	found := plans.Quick(typ)
	if found == nil {
		if m == nil {
			return dst, nil
		}
		found = plans.Get(m, compileRoot)
	}
	pl := *found
	if pl == nil || p == nil {
		return handOver(dst, m, options, isNew)
	}
	if pl.flat != nil {
		if out := pl.flat(pl, dst, p, isNew); out != nil {
			return out, nil
		}
	}

	e := pool.Get().(*Encoder)
	e.deterministic, e.incomplete, e.failed = options.Deterministic, false, false
	var n int
	if pl.interpreted { // which spares a small message a call
		n = e.run(pl, []mem.Pointer{p}, noTag, 0)
	} else {
		n = pl.encode(e, pl, p, 0)
	}
	if e.uncheckedCount > 0 {
		e.checkText()
	}
	ok := !e.failed && (!e.incomplete || options.AllowPartial || proto.CheckInitialized(m) == nil)
	switch {
	case !ok:
	case len(e.gaps) == 0:
		dst = deliver(dst, mem.Bytes(e.end, -n, n), isNew)
	case isNew:
		dst = e.cloneFilled(n)
	default:
		dst = e.appendFilled(dst, n)
	}
	if len(e.gaps) > 0 || e.buffers.IsLarge() {
		e.trim(n)
	}
	if pool.Put(e); !ok {
		return handOver(dst, m, options, isNew)
	}
	return dst, nil
}

// deliver returns a copy of out if isNew is set, and otherwise appends it to dst.
func deliver(dst, out []byte, isNew bool) []byte {
	if !isNew {
		return append(dst, out...)
	}
	own := make([]byte, len(out))
	copy(own, out) // next to make, this spares zeroing
	return own
}

// handOver leaves a call to protobuf-go: the message is not of a known layout, or is in error.
func handOver(dst []byte, m proto.Message, options *proto.MarshalOptions, isNew bool) ([]byte, error) {
	if isNew {
		out, err := reference.Marshal(forReference(*options), m)
		return slices.Clip(out), located(err, m)
	}
	out, err := reference.MarshalAppend(forReference(*options), dst, m)
	return out, located(err, m)
}

// trim lets go of what only a call with an output of that size needed.
func (e *Encoder) trim(size int) {
	e.dropGaps()
	if e.buffers.IsLarge() {
		e.buffers.Needed(size + padding + slack)
		e.use(e.buffers.Reset())
	}
}

// Reserve makes room for [MaxRun] numbers.
func (e *Encoder) Reserve(n int) {
	if n > e.limit {
		e.grow(n, 0)
	}
}

// reserve makes room for extra bytes, and then for the header of a field and MaxRun numbers.
func (e *Encoder) reserve(n, extra int) {
	if extra > e.limit-n {
		e.grow(n, extra)
	}
}

func (e *Encoder) grow(n, extra int) {
	if e.uncheckedCount > 0 {
		if e.checkText(); extra <= e.limit-n {
			return
		}
	}
	old := mem.Bytes(e.end, -n, n)
	e.buffers.Grow(n+max(extra, n/2)+padding+slack, func(buffer []byte) {
		e.use(buffer)
		copy(mem.Bytes(e.end, -n, n), old)
	})
}

// checkText checks the strings that are waiting for it.
func (e *Encoder) checkText() {
	waiting := e.unchecked[:e.uncheckedCount]
	e.uncheckedCount, e.limit = 0, e.room
	// The checker goes front to back, and may look a little past the last string.
	first := waiting[len(waiting)-1].start
	base, limit := mem.Add(e.end, -first), first-waiting[0].end+lookAhead
	var checker wire.TextChecker
	for k := len(waiting) - 1; k >= 0; k-- {
		if end := first - waiting[k].end; !checker.Covers(base, end) && !checker.Check(base, first-waiting[k].start, end, limit) {
			e.failed = true
		}
	}
}

// forReference counts a hand-over, and returns the options for it.
func forReference(options proto.MarshalOptions) proto.MarshalOptions {
	layout.HandOver()
	options.UseCachedSize = false // Size leaves nothing in the cache
	return options
}

// located adds the path of the field to protobuf-go's error about UTF-8 in m.
func located(err error, m proto.Message) error {
	if err != nil {
		if path := pathOfBadText(m.ProtoReflect()); path != "" {
			return &wire.Error{Cause: wire.BadText, Where: "in " + string(proto.MessageName(m)) + path}
		}
	}
	return err
}
