package encode

import (
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/mem"
)

// In Go 1.27 some values are written by encoding/json, once, in a mirror of the output.

// encodeForeign writes a value that only encoding/json has rules or words for.
func encodeForeign(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	dialect.HandOver()
	return encodeStreamed(e, pl, p, n)
}

// encodeStreamed writes a value that has MarshalJSONTo.
func encodeStreamed(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	switch {
	case e.SkipMethods:
		return e.Write(n, Hole)
	case pl.addressable && pl.typ.Kind() != reflect.Pointer:
		return e.inMirror(pl.ref.Pointer(p), pl.quoted, n)
	}
	return e.inMirror(pl.ref.Value(p).Interface(), pl.quoted, n)
}

// prefersReference reports whether encoding/json would write all of v, so that no mirror is needed.
func (e *Encoder) prefersReference(v any) bool {
	return dialect.HasMarshalJSONTo && v != nil && planners[0].dynamic(v).isDense && !e.SkipMethods
}

// weight is a rough count of the parts of a value: those that encoding/json must write in
// the mirror, and those that taut can write on its own.
type weight struct {
	mirrored, own int
	isOpen        bool // a part that counts as one may be of any size
}

// unknown is the weight of a value whose type does not tell its size.
var unknown = weight{own: 1, isOpen: true}

// Leading the mirror to a value takes about as long as encoding/json takes for this many fields.
const mirrorCost = 7

func (w weight) plus(v weight) weight {
	const most = 1 << 10 // types that share their parts would overflow the counts
	return weight{min(w.mirrored+v.mirrored, most), min(w.own+v.own, most*mirrorCost+1), w.isOpen || v.isOpen}
}

// isDense reports whether encoding/json is quicker at the whole value than at its parts one by one.
func (w weight) isDense() bool { return w.mirrored > 0 && w.own <= w.mirrored*mirrorCost && !w.isOpen }

// weigh sets the weight of a struct, list or map whose parts have theirs.
func (pl *plan) weigh(parts weight) {
	switch {
	case pl.typ.Kind() == reflect.Struct:
	case parts.mirrored == 0:
		parts = unknown
	default:
		// The mirror costs its time for each element, so a list does not count on large ones.
		parts.isOpen = parts.own > parts.mirrored*mirrorCost
	}
	pl.weight = parts
	switch native := pl.encode; {
	case parts.isDense():
		pl.op, pl.encode = opCall, func(e *Encoder, pl *plan, p mem.Pointer, n int) int {
			if e.SkipMethods || e.isStrict() && e.needsApart(n) {
				return native(e, pl, p, n)
			}
			return encodeStreamed(e, pl, p, n)
		}
	case parts.mirrored > 0 && pl.typ.Kind() == reflect.Struct:
		pl.encode = func(e *Encoder, pl *plan, p mem.Pointer, start int) int {
			end := native(e, pl, p, start)
			if end >= 0 {
				e.trail.leave(start, end)
			}
			return end
		}
	}
}
