//go:build goexperiment.jsonv2

package decode

import (
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// maxRereads bounds how often Resume goes over the whole input, to undo setAside or to
// say where an error is. That keeps the time of a call linear.
const maxRereads = 6

// Resume is json/v2's UnmarshalDecode, if tokens is the follower of a call of taut's
// and the value is worth coming back for. Otherwise it does nothing.
func Resume(tokens *v2names.Decoder, v any) (isDone bool, err error) {
	d := lentDecoders.Find(tokens)
	if d == nil || d.follower.rereads >= maxRereads || tokens.PeekKind()|0x20 != '{' {
		return false, nil
	}
	// An arena must not reuse what a method has made.
	t := d.planner().targetOf(v)
	if t.plan == nil || t.foreign || t.plan.elem.method != noMethod || d.slabs.IsArena() || !d.hasItsOptions() {
		return false, nil
	}
	before := int(tokens.InputOffset())
	if d.aside > 0 && before < d.asideAt+d.aside && before >= d.TokenBefore(d.asideAt) {
		d.follower.rereads++
		d.restore()
	}
	i := d.SkipSpace(d.index(before))
	if d.Byte(i)|0x20 != '{' {
		i = d.SkipSpace(i + len(","))
	}
	return true, d.resume(t.plan, v, i)
}

// resume decodes the array or object at i, before which the follower stands, into the pointer v of plan pl.
func (d *Decoder) resume(pl *plan, v any, i int) (err error) {
	f, outer, depth, hasReturned := &d.follower, d.failure, d.Depth, false
	before, wasSmall := f.tokens.InputOffset(), f.withinSmall
	if outer.err != nil { // which is still to be placed
		f.rereads++
	}
	d.failure, d.Depth = failure{}, d.depth+f.tokens.StackDepth()
	f.resumed++
	defer func() {
		d.failure, d.Depth, f.withinSmall = outer, depth, wasSmall
		if f.resumed--; !hasReturned {
			// The method may recover. The lists that the panic left open must not show up in later ones.
			d.slabs = slab.Group{}
			d.slabs.Init(false)
			d.boxes.init(&d.slabs)
		}
	}()
	_, p := mem.Unpack(v)
	end := pl.elem.decode(d, pl.elem, p, i)
	switch hasReturned = true; {
	case d.Strict && end < 0:
		end = max(d.failure.at, d.TokenBefore(d.Repeated))
		err = d.strictError()
		d.catchUp(end)
	case end >= 0 && f.tokens.InputOffset() == before:
		d.blank(i, end)
		if _, err := f.tokens.ReadValue(); err != nil {
			d.abort(failure{err: err})
		}
	case end >= 0:
		d.catchUp(end)
	}
	if err == nil && d.failure.err != nil {
		err = d.report(pl)
	}
	if err != nil {
		f.rereads++
	}
	return err
}

// hasItsOptions reports whether the follower has the options that it began with. A method may have added some.
func (d *Decoder) hasItsOptions() bool {
	now, first := settings.Of(d.follower.tokens.Options()).Flags, d.flags
	if !d.Strict {
		first = settings.Of(d.referenceOptions()).Flags
	}
	return now == first && !now.Has(settings.Unknown)
}

// passIfResumed has the follower read the value at i, if a method is waiting to go on with it.
func (d *Decoder) passIfResumed(i int) bool {
	if d.follower.resumed > 0 && d.follow(i) != nil {
		_, _ = d.follower.tokens.ReadValue() // a fault would come again at the next token
	}
	return d.follower.resumed > 0
}
