package encode

import (
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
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

// weight is a rough count of the parts of a value, by who must write them.
type weight struct{ mirrored, own int }

const (
	// Leading the mirror to a value takes about as long as encoding/json takes for this many fields.
	mirrorCost = 4
	// unbounded is the weight of a part that may be of any size.
	unbounded = 100
)

func (w weight) plus(v weight) weight {
	return weight{min(w.mirrored+v.mirrored, unbounded), min(w.own+v.own, unbounded*mirrorCost+1)}
}

// isDense reports whether encoding/json is quicker at the whole value than at its parts one by one.
func (w weight) isDense() bool { return w.mirrored > 0 && w.own <= w.mirrored*mirrorCost }

// weigh sets the weight of a struct, list or map whose parts have theirs.
func (pl *plan) weigh(parts weight) {
	if pl.weight = parts; parts.mirrored == 0 && pl.typ.Kind() != reflect.Struct {
		pl.weight.own = unbounded
	}
	if native := pl.encode; parts.isDense() {
		pl.op, pl.encode = opCall, func(e *Encoder, pl *plan, p mem.Pointer, n int) int {
			if e.SkipMethods {
				return native(e, pl, p, n)
			}
			return encodeStreamed(e, pl, p, n)
		}
	}
}
