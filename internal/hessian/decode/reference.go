package decode

import (
	"math"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// A reference is decoded by going back to its container and reading that again: a
// replay. Where that meets a container that has already become the wanted pointer,
// map or slice, it shares that and jumps to the end. So one rule serves cycles,
// values that were skipped, second Go types, and structs that are held by value.

// replay is the state of the replays under way.
type replay struct {
	replays    int
	referring  int // how many of those a reference has started
	mark       int // since where input has been read without being charged
	methods    int // calls of UnmarshalHessian under way
	referenced int // the start of a container whose end nobody needs, or -1
}

// jump notes that reading goes on at to rather than at from.
func (d *Decoder) jump(from, to int) {
	if d.replays > 0 {
		d.spent += int64(max(from-d.mark, 0))
	}
	d.mark = to
}

// failedAt returns the index of the failure. Whatever was read beyond it has been charged by a jump.
func (d *Decoder) failedAt() int { return int(d.failure.Offset - d.dropped) }

// refuse is fail for a value that has been read up to end.
func (d *Decoder) refuse(i, end int, format string, args ...any) int {
	d.jump(end, i)
	return d.fail(i, format, args...)
}

func (d *Decoder) reference(pl *plan.Plan, p mem.Pointer, i int) int {
	k, end := d.referent(i)
	if end < 0 {
		return end
	}
	c := &d.containers[k]
	if d.wantTree && c.encloses(i) && !d.isCause(pl) {
		return d.malformed(i, "a value contains itself")
	}
	if c.plan == pl.ID && c.value != nil && d.methods == 0 {
		switch pl.Decode {
		case plan.Pointer, plan.Map:
			*(*mem.Pointer)(p), c.shared = c.value, true
			return end
		case plan.Slice:
			*(*mem.Slice)(p), c.shared = c.slice(), true
			return end
		}
	}
	next, start := d.next, c.start
	d.jump(end, start)
	d.next, d.referenced = k, start
	d.referring++
	stop := d.again(pl, p, start)
	d.referring--
	if d.next, d.referenced, d.mark = next, -1, end; stop < 0 {
		return stop
	}
	return end
}

// again decodes the value at i as a replay.
func (d *Decoder) again(pl *plan.Plan, p mem.Pointer, i int) int {
	if !d.charge(i, 0) {
		return wire.Failed
	}
	d.mark = i
	d.replays++
	end := d.value(pl, p, i)
	d.replays--
	reached := end
	if end < 0 {
		reached = d.failedAt()
	}
	if !d.charge(i, int64(reached-d.mark)) {
		return wire.Failed
	}
	d.mark = reached
	return end
}

// pass is skip for a container that has been shared.
func (d *Decoder) pass(i int) int {
	if i == d.referenced {
		return i
	}
	return d.skip(i)
}

// skip passes over a value, and fills the tables on the way.
func (d *Decoder) skip(i int) int {
	if i = d.definitions(i); i < 0 {
		return i
	}
	switch kind := d.kindAt(i); kind {
	case wire.Invalid, wire.End:
		return d.notAValue(i)
	case wire.Reference:
		_, end := d.referent(i)
		return end
	case wire.String, wire.StringChunk:
		if code := d.in[i]; code < wire.ShortBinary {
			if end, left := wire.Plain(mem.Data(d.in), i+1, len(d.in), int(code)); left == 0 {
				return end
			}
		}
		return d.convertText(i, false)
	case wire.Binary, wire.BinaryChunk:
		_, end := d.measureBinary(i)
		return end
	case wire.List, wire.Map, wire.Object:
		return d.skipContainer(i, kind)
	}
	_, end := d.head(i)
	return end
}

func (d *Decoder) notAValue(i int) int {
	return d.malformed(i, "found %v, %#02x, where a value must be", d.kindAt(i), d.in[i])
}

func (d *Decoder) skipContainer(i int, kind wire.Kind) int {
	if d.next < len(d.containers) && d.containers[d.next].end != 0 {
		c := &d.containers[d.next]
		d.jump(i, c.end)
		d.next = c.after
		return c.end
	}
	k, length := d.open(i), openEnded
	switch {
	case k < 0:
		return k
	case kind == wire.List:
		_, length, i = d.listHead(i)
	case kind == wire.Map:
		_, i = d.mapHead(i)
	default:
		var class *definition
		if class, i = d.classAt(i); i >= 0 {
			length = len(class.fields)
		}
	}
	if length == openEnded && i >= 0 {
		_, i = d.skipToEnd(i, kind == wire.Map)
	}
	for ; length > 0 && i >= 0; length-- {
		i = d.skip(i)
	}
	if i < 0 {
		return i
	}
	return d.close(k, i)
}

// skipToEnd passes over values and the code that ends them, and counts them.
func (d *Decoder) skipToEnd(i int, inPairs bool) (n, end int) {
	for ; i >= 0 && d.need(i+1); n++ {
		if d.in[i] == 'Z' && (!inPairs || n%2 == 0) {
			return n, i + 1
		}
		if n == math.MaxInt32 {
			return 0, d.malformed(i, "a list or map is too long")
		}
		if plain, end := d.in.skipPlain(i, math.MaxInt32-n); plain > 0 {
			n, i = n+plain-1, end
		} else {
			i = d.skip(i)
		}
	}
	return 0, wire.Failed
}
