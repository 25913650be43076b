package encode

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

// Encoder.depth counts the open pointers, slices and maps up to maxDepth, and then stays
// there. From then on each of them goes through Encoder.deep, which looks for a cycle just
// where encoding/json does, so that methods run as often before it is found.
const (
	maxDepth = dialect.UncheckedDepth
	// checkedNesting is how many arrays and objects are open before Go 1.27 looks for cycles.
	checkedNesting = 1000
	// lastNesting is from where encoding/json writes the rest, and so words the error for too
	// deep an output. It leaves room for the structs and arrays that nobody counts.
	lastNesting = scan.MaxDepth - 256
)

// visit identifies an open pointer, slice or map.
type visit struct {
	typ    mem.Ref
	data   mem.Pointer
	length int
}

// deep writes the pointer, slice or map at p, which is not nil, unless it is already open.
func (e *Encoder) deep(pl *plan, p mem.Pointer, n int) int {
	isChecked := true
	if dialect.OutputDepthLimited {
		nesting := e.nesting(n)
		if nesting >= lastNesting && !e.goesDeeper(nesting) {
			return e.tooDeep(pl, p, n)
		}
		// A cycle of pointers alone opens nothing, and overflows the stack of encoding/json.
		isChecked = nesting >= checkedNesting || e.beyond > scan.MaxDepth
	}
	var key visit
	if isChecked {
		key = visitOf(pl, p)
		if e.open == nil {
			e.open = visitSets.Get().(map[visit]struct{})
		}
		before := len(e.open)
		if e.open[key] = struct{}{}; len(e.open) == before {
			return e.cycle(pl, p, n)
		}
	}
	e.depth, e.beyond = maxDepth-1, e.beyond+1
	n = pl.encode(e, pl, p, n)
	e.depth, e.beyond = maxDepth, e.beyond-1
	if isChecked {
		delete(e.open, key)
	}
	return n
}

// goesDeeper reports whether a call writes a value past lastNesting itself. A strict one does
// up to the limit, since the replay of its output then finds the place of any fault.
func (e *Encoder) goesDeeper(nesting int) bool {
	e.needsReplay = e.isStrict()
	return e.isStrict() && nesting <= scan.MaxDepth
}

func (e *Encoder) tooDeep(pl *plan, p mem.Pointer, n int) int {
	if e.isStrict() {
		return e.refuse(n, nil, nil)
	}
	return encodeForeign(e, pl, p, n)
}

// visitSets is apart from the Encoders, so that the collector frees a large set that nobody needs.
var visitSets = sync.Pool{New: func() any { return map[visit]struct{}{} }}

// leaveDeep ends a call that has gone past maxDepth.
func (e *Encoder) leaveDeep() {
	if e.open != nil {
		visitSets.Put(e.open)
	}
	e.open, e.target = nil, nil
}

func visitOf(pl *plan, p mem.Pointer) visit {
	key, kind := visit{data: *(*mem.Pointer)(p)}, pl.typ.Kind()
	if kind == reflect.Slice {
		key.length = (*mem.Slice)(p).Len
	}
	if kind == reflect.Pointer || dialect.CyclesByType {
		key.typ = pl.ref
	}
	return key
}

func (e *Encoder) cycle(pl *plan, p mem.Pointer, n int) int {
	if e.isStrict() {
		return e.refuseCycle(n, pl.typ)
	}
	err := &json.UnsupportedValueError{Str: "encountered a cycle via " + pl.typ.String()}
	if dialect.ErrorsHoldCycle {
		err.Value = reflect.ValueOf(pl.ref.Value(p).Interface()) // a copy: p may be pooled
	}
	return e.fail(err)
}

// nesting returns how many arrays and objects are open around the value that starts at n.
func (e *Encoder) nesting(n int) int {
	e.trail.advance(e.Bytes, n)
	return len(e.trail.levels)
}

// nests reports whether values of pl could make the output too deep with no pointer, slice or map
// to count: by lying in an interface, behind an embedded pointer or in an embedded map.
func (pl *plan) nests() bool {
	kind := pl.typ.Kind()
	return dialect.OutputDepthLimited && pl.blamed == nil && (kind == reflect.Struct || kind == reflect.Array)
}

// counted returns the plan for a value in such a place.
func counted(pl *plan) *plan {
	if !pl.nests() {
		return pl
	}
	wrapper := newPlan(pl.typ, pl.addressable)
	wrapper.encode, wrapper.elem, wrapper.weight, wrapper.wraps = encodeCounted, pl, pl.weight, true
	return wrapper
}

func encodeCounted(e *Encoder, pl *plan, p mem.Pointer, n int) int { return e.count(pl.elem, p, n) }

func (e *Encoder) count(pl *plan, p mem.Pointer, n int) int {
	depth := e.depth
	if depth < maxDepth {
		e.depth++
	} else if nesting := e.nesting(n); nesting >= lastNesting && !e.goesDeeper(nesting) {
		return e.tooDeep(pl, p, n)
	}
	n = pl.encode(e, pl, p, n)
	e.depth = depth
	return n
}
