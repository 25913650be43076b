package decode

import (
	"slices"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// tables is the input and what has been learnt from it.
type tables struct {
	in      input
	dropped int64 // bytes of a stream before in

	classes, types []*definition
	containers     []container
	next           int // the number of the next container, which is not a new one in a replay
	// others has what containers have become beyond their first Go type.
	others map[otherKey]*built

	frontier       int   // definitions and lengths before it have been counted
	declared       int   // the sum of the lengths of lists
	spent, recalls int64 // see limits.go
}

// container is a list, map or object.
type container struct {
	start, end int // end is 0 until it has been reached
	after      int // the number of the container that follows it
	built
}

// built is the pointer, map or slice that a container has become.
type built struct {
	value  mem.Pointer // nil if it cannot be shared
	plan   uint32
	length int32
	shared bool
}

func (b *built) slice() mem.Slice {
	return mem.Slice{Data: b.value, Len: int(b.length), Cap: int(b.length)}
}

type otherKey struct {
	number int
	plan   uint32
}

// maxKept is how many entries a pooled decoder keeps room for once small calls follow.
const maxKept = 1 << 10

func (t *tables) reset() {
	empty(&t.classes)
	empty(&t.types)
	empty(&t.containers)
	t.in, t.dropped, t.next, t.others, t.frontier, t.declared, t.spent, t.recalls = nil, 0, 0, nil, 0, 0, 0, 0
}

// empty clears a table, and keeps its room unless that is far too large.
func empty[T any](table *[]T) {
	const few = 8 // up to which stores beat a call
	var zero T
	switch s := *table; {
	case cap(s) > maxKept && cap(s) > 64*len(s):
		*table = nil
		return
	case len(s) > few:
		clear(s)
	default:
		for k := len(s) - 1; k >= 0; k-- {
			s[k] = zero
		}
	}
	*table = (*table)[:0]
}

// isUnused reports whether a stream has no entries yet, and no room from before a reset.
func (t *tables) isUnused() bool { return cap(t.containers)+len(t.classes) == 0 }

// isNew reports whether the definition or length at i is met for the first time.
func (t *tables) isNew(i int) bool {
	if i < t.frontier {
		return false
	}
	t.frontier = i + 1
	return true
}

// add appends the container at i. Unused room is zero, so only its start is written.
func (t *tables) add(i int) *container {
	k := len(t.containers)
	if k == cap(t.containers) {
		t.containers = slices.Grow(t.containers, k+4)
	}
	t.containers = t.containers[:k+1]
	t.containers[k].start = i
	return &t.containers[k]
}

// open enters the container at i, and returns its number.
func (d *Decoder) open(i int) int {
	if d.depth++; d.depth > wire.MaxDepth {
		return d.tooDeep(i)
	}
	if d.next == len(d.containers) {
		d.add(i)
	}
	d.next++
	return d.next - 1
}

// close leaves the kth container, and returns its end.
func (d *Decoder) close(k, end int) int {
	d.depth--
	c := &d.containers[k]
	c.end, c.after = end, d.next
	return end
}

// find returns what the kth container has become under the plan of that ID, or nil. It is valid until another is added.
func (t *tables) find(k int, id uint32) *built {
	if c := &t.containers[k]; c.plan == id {
		return &c.built
	}
	return t.others[otherKey{k, id}]
}

// remember notes what the kth container, which is at i, is becoming.
func (d *Decoder) remember(k, i int, b built) {
	if d.methods > 0 {
		d.tentative = append(d.tentative, otherKey{k, b.plan})
	}
	if d.firstBuilt = min(d.firstBuilt, k); k == len(d.containers) {
		d.add(i).built = b
	} else if c := &d.containers[k]; c.plan == 0 || c.plan == b.plan {
		c.built = b
	} else {
		if d.others == nil {
			d.others = map[otherKey]*built{}
		}
		d.others[otherKey{k, b.plan}] = new(b)
	}
}

// withdraw stops b, which has failed or is about to change, from being shared.
func (d *Decoder) withdraw(b *built) { b.value, d.stale = nil, d.stale || b.shared }

// forgetStale does the same for all that this call has built, if that may lead to a
// withdrawn value. No value may be under way.
func (d *Decoder) forgetStale() {
	for k := d.firstBuilt; d.stale && k < len(d.containers); k++ {
		d.containers[k].built, d.others = built{}, nil
		d.spent++
	}
}

// forgetAttempt is forgetStale for what a method's attempt has built, from the given
// place in d.tentative on. The values around the attempt are still under way.
func (d *Decoder) forgetAttempt(from int) {
	for _, key := range d.tentative[from:] {
		d.find(key.number, key.plan).value = nil
	}
	d.tentative = d.tentative[:from]
}

// existing returns what the next container has already become under pl, or nil.
func (d *Decoder) existing(pl *plan.Plan) *built {
	if d.next < len(d.containers) {
		return d.share(d.find(d.next, pl.ID))
	}
	return nil
}

// share returns b, for one more use, or nil if it cannot be shared.
func (d *Decoder) share(b *built) *built {
	if b == nil || b.value == nil {
		return nil
	}
	if b.shared = true; d.methods > 0 && d.arena != nil {
		d.arena.Abandon() // the method may keep it
	}
	return b
}
