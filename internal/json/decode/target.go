package decode

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/mem"
)

// Bad syntax must leave a target as it was. If all that JSON sees of it is zero, zeroing
// that again will do, which saves checking the input first. The rest of a target may be in use
// by other goroutines, and is never read or written.

// target is what a call needs to know of the type that it is given.
type target struct {
	plan *plan // of the pointer; nil for any other type
	// parts are what decoding may change before it has checked the input, by their
	// offsets. spans are the same, joined where only padding lies between them.
	parts       []part
	spans       []span
	checksFirst bool // zeroing the parts might not undo all
	foreign     bool // it can hold a struct that only encoding/json has rules for
	readsTokens bool // it has UnmarshalJSONFrom
	mayStream   bool // it can hold a value that has, and the call is strict
}

type (
	part struct {
		offset int
		plan   *plan
	}
	span struct{ from, to int }
)

// noTarget stands for nil, and for a nil pointer.
var noTarget target

func (pr *planner) targetOf(v any) *target {
	if _, p := mem.Unpack(v); p == nil {
		return &noTarget
	}
	return pr.targets.Get(v, pr.compileTarget)
}

// prefersReference reports whether encoding/json would do all the work on an input of that
// size, or so much of it that a Decoder is not worth setting up.
func (t *target) prefersReference(size int) bool {
	const tiny = 64
	return t.foreign || t.readsTokens && size <= tiny
}

func newTarget(pointer *plan) target {
	t := partsOf(pointer.elem)
	t.plan, t.readsTokens = pointer, pointer.elem.method == fromMethod
	return t
}

func partsOf(pl *plan) (t target) {
	t.add(pl, 0)
	slices.SortFunc(t.parts, func(a, b part) int { return cmp.Compare(a.offset, b.offset) })
	for _, part := range t.parts {
		next := span{part.offset, part.offset + part.plan.size}
		if last := len(t.spans) - 1; last >= 0 && !hasField(pl.typ, span{t.spans[last].to, next.from}) {
			t.spans[last].to = next.to
		} else {
			t.spans = append(t.spans, next)
		}
	}
	return t
}

var anyPointer = newPlan(reflect.TypeFor[mem.Pointer]())

func (t *target) add(pl *plan, offset int) {
	switch kind := pl.typ.Kind(); {
	case pl.callsUser || pl.size == 0 || pl.isUnsupported:
	case kind == reflect.Struct && pl.typ != timeType:
		for f := range pl.object.all() {
			if f.hops != nil {
				t.add(anyPointer, offset+f.hops[0].Offset)
			} else {
				t.add(f.plan, offset+f.offset)
			}
		}
	case kind == reflect.Array && !isAllSeen(pl.elem): // a short input zeroes whole elements
		t.checksFirst = true
	default:
		t.parts = append(t.parts, part{offset, pl})
	}
}

func isAllSeen(pl *plan) bool {
	t := partsOf(pl)
	return !t.checksFirst && len(t.spans) == 1 && t.spans[0].from == 0 && !hasField(pl.typ, span{t.spans[0].to, pl.size})
}

// hasField reports whether more than padding lies in that span of a t.
func hasField(t reflect.Type, s span) bool {
	if max(s.from, 0) >= min(s.to, int(t.Size())) {
		return false
	}
	if t.Kind() != reflect.Struct {
		return true
	}
	for f := range t.Fields() {
		if hasField(f.Type, span{s.from - int(f.Offset), s.to - int(f.Offset)}) {
			return true
		}
	}
	return false
}

// canUndo reports whether [target.undo] would restore the target at p.
func (t *target) canUndo(p mem.Pointer) bool {
	for _, s := range t.spans {
		if !mem.IsZero(mem.Add(p, s.from), s.to-s.from) {
			return false
		}
	}
	return !t.checksFirst
}

func (t *target) undo(p mem.Pointer) {
	for _, part := range t.parts {
		part.plan.clear(mem.Add(p, part.offset))
	}
}

// reaches reports whether pl is, or can hold outside users' methods, a plan that passes test.
func (pl *plan) reaches(test func(*plan) bool, seen map[*plan]bool) bool {
	if pl == nil || seen[pl] {
		return false
	}
	if seen[pl] = true; test(pl) || pl.method != noMethod {
		return test(pl)
	}
	for f := range pl.object.all() {
		if f.plan.reaches(test, seen) {
			return true
		}
	}
	return pl.elem.reaches(test, seen)
}
