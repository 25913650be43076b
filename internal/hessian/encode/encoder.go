// Package encode writes Go values as Hessian 2.
//
// The methods of [Encoder] take the number of bytes written so far, and return the
// new one or wire.Failed.
package encode

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
)

// Encoder is the pooled state of one call.
type Encoder struct {
	out bufpool.Output
	// depth counts containers, and indirections pointers and methods.
	depth, indirections int
	// itemDepth is the depth of the innermost list's or map's items, or -1 if there is none.
	itemDepth int
	set       *plan.Set
	tables
	cells   plan.Cells
	visitor entryVisitor // of the innermost map
	failure wire.Failure
}

var pool = sync.Pool{New: func() any {
	e := new(Encoder)
	e.out.Shrink()
	return e
}}

// Marshal returns the encoding of v.
func Marshal(v any) ([]byte, error) {
	e := pool.Get().(*Encoder)
	out, err := e.encodeAlone(v)
	var own []byte
	if err == nil {
		own = make([]byte, len(out))
		copy(own, out) // next to make, this spares zeroing
	}
	e.release(len(out))
	return own, err
}

// Append appends the encoding of v to dst.
func Append(dst []byte, v any) ([]byte, error) {
	e := pool.Get().(*Encoder)
	out, err := e.encodeAlone(v)
	dst = append(dst, out...)
	e.release(len(out))
	return dst, err
}

// Stream holds the tables that the values of one stream share.
type Stream struct {
	tables tables
	err    error // is final
}

var errUnfinished = errors.New("hessian: an earlier call on this Encoder has not returned")

// Reset starts a new stream, in the same memory.
func (s *Stream) Reset() {
	s.tables.reset()
	s.err = nil
}

// Encode writes v to w.
func (s *Stream) Encode(w io.Writer, v any) error {
	if s.err != nil {
		return s.err
	}
	e := pool.Get().(*Encoder)
	lent := e.borrow(&s.tables)
	s.err = errUnfinished // stays if a user's method panics
	before := e.mark()
	out, err := e.encode(v)
	if err != nil {
		e.undo(before)
	}
	e.giveBack(&s.tables, lent)
	if s.err = nil; err == nil {
		// After a failed write the reader's tables would no longer be ours.
		_, s.err = w.Write(out)
		err = s.err
	}
	e.release(len(out))
	return err
}

func (e *Encoder) start() { e.set, e.depth, e.indirections, e.itemDepth = plan.Current(), 0, 0, -1 }

// encode returns the output for one value of a stream, which belongs to e.
func (e *Encoder) encode(v any) ([]byte, error) {
	e.start()
	return e.result(e.dynamic(0, v), v)
}

// encodeAlone is encode for the only value of its stream.
func (e *Encoder) encodeAlone(v any) ([]byte, error) {
	if e.start(); v == nil {
		return e.result(e.null(0), v)
	}
	pl := e.set.Of(v)
	_, word := mem.Unpack(v)
	switch {
	case pl.Encode == plan.Pointer && pl.Elem.IsFlat && word != nil:
		return e.result(e.onlyObject(pl.Elem, word), v)
	case pl.IsFlat && !pl.Direct:
		return e.result(e.onlyObject(pl, word), v)
	}
	return e.result(e.boxed(0, pl, word), v)
}

// result returns the n bytes that have been written for v, or the failure.
func (e *Encoder) result(n int, v any) ([]byte, error) {
	runtime.KeepAlive(v) // and with it the addresses in the tables
	if n < 0 {
		return nil, e.takeError()
	}
	return mem.Bytes(e.out.Base, 0, n), nil
}

// takeError returns the failure, and clears it.
func (e *Encoder) takeError() error {
	err := e.failure.Err()
	e.failure = wire.Failure{}
	return err
}

func (e *Encoder) release(size int) {
	e.reset()
	e.out.Needed(size)
	e.out.Shrink()
	pool.Put(e)
}

func (e *Encoder) fail(format string, args ...any) int {
	return e.failWith(fmt.Errorf(format, args...))
}

func (e *Encoder) failWith(cause error) int {
	e.failure = wire.Failure{Cause: cause, Offset: -1}
	return wire.Failed
}
