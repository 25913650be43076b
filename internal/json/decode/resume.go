//go:build goexperiment.jsonv2

package decode

import (
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// maxRestored bounds how often a call loads its input again, and so keeps its time linear.
const maxRestored = 4

// Resume is json/v2's UnmarshalDecode, if tokens is the follower of a call of taut's
// and the value is worth coming back for. Otherwise it does nothing.
func Resume(tokens *v2names.Decoder, v any) (isDone bool, err error) {
	d := lentDecoders.Find(tokens)
	if d == nil || tokens.PeekKind()|0x20 != '{' {
		return false, nil
	}
	// An arena must not reuse what a method has made.
	t := d.planner().targetOf(v)
	if t.plan == nil || t.foreign || t.plan.elem.method != noMethod || d.slabs.IsArena() || !d.hasItsOptions() {
		return false, nil
	}
	before := int(tokens.InputOffset())
	if d.aside > 0 && before < d.asideAt+d.aside && before >= d.TokenBefore(d.asideAt) {
		if d.follower.restored == maxRestored {
			return false, nil
		}
		d.follower.restored++
		d.restore()
	}
	i := d.SkipSpace(d.index(before))
	if d.Byte(i)|0x20 != '{' {
		i = d.SkipSpace(i + len(","))
	}

	_, p := mem.Unpack(v)
	outer, depth := d.failure, d.Depth
	d.failure, d.Depth = failure{}, d.depth+tokens.StackDepth()
	d.follower.resumed++
	end := t.plan.elem.decode(d, t.plan.elem, p, i)
	d.follower.resumed--
	switch {
	case d.Strict && end < 0:
		end = max(d.failure.at, d.TokenBefore(d.Repeated))
		err = d.strictError()
		d.catchUp(end)
	case end >= 0 && int(tokens.InputOffset()) == before:
		d.pass(i, end)
	case end >= 0:
		d.catchUp(end)
	}
	if err == nil && d.failure.err != nil {
		err = d.report(t.plan)
	}
	d.failure, d.Depth = outer, depth
	return true, err
}

// hasItsOptions reports whether the follower has the options that it began with. A method may have added some.
func (d *Decoder) hasItsOptions() bool {
	now, first := settings.Of(d.follower.tokens.Options()).Flags, d.flags
	if !d.Strict {
		first = settings.Of(d.referenceOptions()).Flags
	}
	return now == first && !now.Has(settings.Unknown)
}

// pass has the follower read the array or object from i to end, which is done with.
func (d *Decoder) pass(i, end int) {
	// White space is read several times as fast, but another call may need a copy that is on loan.
	if mem.Data(d.lasting) != mem.Data(d.input) {
		for inner := d.lasting[d.offset(i)+1 : d.offset(end)-1]; len(inner) > 0; {
			inner = inner[copy(inner, blanks):]
		}
	}
	if _, err := d.follower.tokens.ReadValue(); err != nil {
		d.abort(failure{err: err})
	}
}

// passIfResumed has the follower read the value at i, if a method is waiting to go on with it.
func (d *Decoder) passIfResumed(i int) bool {
	if d.follower.resumed > 0 && d.follow(i) != nil {
		_, _ = d.follower.tokens.ReadValue() // a fault would come again at the next token
	}
	return d.follower.resumed > 0
}

const blanks = "                                                                "
