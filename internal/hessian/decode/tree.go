package decode

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/hessian/plan"
)

// UnmarshalTree is [Unmarshal] for a value that may go on to a format without
// references. It refuses a cycle, and references that are too large when written out.
func UnmarshalTree(data []byte, v any) error { return unmarshal(data, v, true) }

// tree is the state of [UnmarshalTree].
type tree struct {
	wantTree bool
	unfolded []unfolding // one for each reference so far
}

// unfolding is the size of all that the references up to the one at an index stand for.
type unfolding struct {
	at    int
	total int64
}

func (t *tree) unfoldedBefore(i int) int64 {
	n, _ := slices.BinarySearchFunc(t.unfolded, i, func(u unfolding, i int) int { return cmp.Compare(u.at, i) })
	if n == 0 {
		return 0
	}
	return t.unfolded[n-1].total
}

// encloses reports whether the reference at i, which is to c, lies within c.
func (c *container) encloses(i int) bool { return c.end == 0 || i < c.end }

// isCause reports whether pl is that of an exception's cause, which Java sets to the
// exception itself if there is none.
func (d *Decoder) isCause(pl *plan.Plan) bool { return pl == d.set.Registered("java.lang.Throwable") }

// referent returns the number of the container that the reference at i names.
func (d *Decoder) referent(i int) (k, end int) {
	k, end = d.count(i+1, d.next, "the number of a reference")
	if d.wantTree && end >= 0 && !d.unfold(i, &d.containers[k]) {
		return 0, d.malformed(i, "references make the input more than %d times larger", maxExpansion)
	}
	return k, end
}

// unfold counts the reference at i to c, and reports whether all are within the limit.
// One that is skipped counts too, since a later one may lead to it.
func (d *Decoder) unfold(i int, c *container) bool {
	var last unfolding
	if n := len(d.unfolded); n > 0 {
		last = d.unfolded[n-1]
	}
	if i <= last.at || c.encloses(i) { // counted before, or refused if it is ever decoded
		return true
	}
	total := last.total + int64(c.end-c.start) + d.unfoldedBefore(c.end) - d.unfoldedBefore(c.start)
	d.unfolded = append(d.unfolded, unfolding{i, total})
	return total <= maxExpansion*int64(len(d.in))+freeExpansion
}
