package encode

import (
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
)

func encodePointer(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	return e.pointer(pl, *(*mem.Pointer)(p), n)
}

func (e *Encoder) pointer(pl *plan, target mem.Pointer, n int) int {
	if target == nil {
		return e.Null(n)
	}
	if e.depth >= maxDepth {
		return e.tooDeep(pl, mem.Pointer(new(target)), n)
	}
	e.depth++
	n = pl.elem.encode(e, pl.elem, target, n)
	e.depth--
	return n
}

// The plans of what decoding puts into an any, which spare looking them up.
var anyListPlan, anyMapPlan *plan

func init() {
	initCollectors()
	anyListPlan = plans.Get([]any{}, compileDynamic).plan
	anyMapPlan = plans.Get(map[string]any{}, compileDynamic).plan
}

func encodeAny(e *Encoder, _ *plan, p mem.Pointer, n int) int { return e.any(*(*any)(p), n) }

func (e *Encoder) any(v any, n int) int {
	_, data := mem.Unpack(v)
	if s, ok := v.(string); ok {
		return e.Quote(s, n)
	} else if f, ok := v.(float64); ok {
		if end := number.PutFloat64(e.Base, n, f); end >= 0 {
			return end
		}
	} else if m, ok := v.(map[string]any); ok {
		if end := byShape(e, m, (*Encoder).any, n); end != 0 {
			return end
		}
		e.word = v
		return encodeMap(e, anyMapPlan, mem.DataWord(mem.Pointer(&e.word)), n)
	} else if _, ok := v.([]any); ok {
		return e.slice(anyListPlan, (*mem.Slice)(data), n)
	} else if b, ok := v.(bool); ok {
		return e.Bool(n, b)
	} else if v == nil {
		return e.Null(n)
	}

	d := plans.Get(v, compileDynamic)
	switch d.held {
	case asPointer:
		return e.pointer(d.plan, data, n)
	case asMap:
		// A map's plan reads its address before it encodes anything within it.
		e.word = v
		data = mem.DataWord(mem.Pointer(&e.word))
	case asWrapper:
		data = mem.Pointer(new(data))
	}
	if e.depth >= maxDepth {
		return e.tooDeep(d.plan, data, n)
	}
	e.depth++
	n = d.plan.encode(e, d.plan, data, n)
	e.depth--
	return n
}

// encodeInterface encodes the content of an interface that has methods.
func encodeInterface(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	v := pl.ref.Value(p)
	if held := v.Elem(); dialect.DynamicMethods && held.Kind() == reflect.Pointer && held.IsNil() {
		return e.handOver(v.Addr(), n) // the interface's own method may still be called
	}
	return e.any(v.Interface(), n)
}
