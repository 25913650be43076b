package decode

import (
	"errors"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

var errLateDecode = errors.New("hessian: decode was called after UnmarshalHessian had returned")

// custom lets a type decode itself.
func (d *Decoder) custom(pl *plan.Plan, p mem.Pointer, i int) int {
	call := &customCall{decoder: d, start: i, first: d.next, depth: d.depth, end: wire.Failed, referenced: d.referenced}
	if d.indirections++; d.indirections > wire.MaxIndirections { // a method can decode into its own type
		return d.tooDeep(i)
	}
	if d.replays > 0 && !d.recall(i) {
		return wire.Failed
	}
	if d.methods++; d.arena != nil {
		d.slabs = &d.owned // the method may keep what it decodes
	}
	err := pl.Unmarshal(p, call.decode)
	if d.methods--; d.methods == 0 {
		if d.tentative = d.tentative[:0]; d.arena != nil {
			d.slabs = d.arena
		}
	}
	d.indirections--
	call.decoder = nil
	switch {
	case d.broken, err != nil && err == call.err: //nolint:errorlint // only our own error, as it is, already has its place
		return wire.Failed
	case err != nil:
		d.jump(call.end, i)
		return d.failWith(i, err)
	case call.end >= 0:
		return call.end
	}
	d.next, d.depth, d.referenced, d.mark = call.first, call.depth, call.referenced, i
	return d.pass(i)
}

// customCall is a call of UnmarshalHessian.
type customCall struct {
	decoder                  *Decoder
	start, end               int
	first, depth, referenced int
	called                   bool
	err                      error
}

func (c *customCall) decode(v any) error {
	d := c.decoder
	if d == nil {
		return errLateDecode
	}
	if d.broken {
		return c.err
	}
	pl, p, err := targetOf(d.set, v)
	if err != nil {
		return err
	}
	pl.Elem.Zero(p)
	stale, before := d.stale, len(d.tentative)
	d.stale = false
	if d.next, d.depth, d.referenced = c.first, c.depth, c.referenced; c.called {
		d.jump(max(c.end, c.start), c.start)
		c.end = d.again(pl.Elem, p, c.start)
	} else {
		if c.called, c.end = true, d.value(pl.Elem, p, c.start); c.end < 0 && d.replays > 0 {
			d.jump(d.failedAt(), d.failedAt()) // which charges for what it has read
		}
	}
	if d.stale {
		d.forgetAttempt(before)
	}
	d.stale = stale
	if c.err = nil; c.end < 0 {
		c.err = d.failure.Err()
	}
	return c.err
}
