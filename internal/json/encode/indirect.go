package encode

import (
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
)

func encodePointer(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	target := *(*mem.Pointer)(p)
	if target == nil {
		return e.null(n)
	}
	if e.depth >= maxDepth {
		return e.tooDeep(pl, p, n)
	}
	e.depth++
	n = pl.elem.encode(e, pl.elem, target, n)
	e.depth--
	return n
}

// The plans of what decoding puts into an any, which spare looking them up.
var anyListPlan, anyMapPlan *plan

func init() {
	anyListPlan = plans.Get([]any{}, compileDynamic).plan
	anyMapPlan = plans.Get(map[string]any{}, compileDynamic).plan
}

func encodeAny(e *Encoder, _ *plan, p mem.Pointer, n int) int {
	v := *(*any)(p)
	_, data := mem.Unpack(v)
	if s, ok := v.(string); ok {
		return e.quote(n, s)
	} else if f, ok := v.(float64); ok {
		if end := number.PutFloat64(e.base, n, f); end >= 0 {
			return end
		}
	} else if _, ok := v.(map[string]any); ok {
		return encodeMap(e, anyMapPlan, mem.DataWord(p), n)
	} else if _, ok := v.([]any); ok {
		return encodeSlice(e, anyListPlan, data, n)
	} else if b, ok := v.(bool); ok {
		return e.bool(n, b)
	}
	return e.dynamic(v, p, n)
}

// encodeInterface encodes the content of an interface that has methods.
func encodeInterface(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	v := pl.ref.Value(p)
	if held := v.Elem(); dialect.DynamicMethods && held.Kind() == reflect.Pointer && held.IsNil() {
		return e.handOver(v.Addr(), n) // the interface's own method may still be called
	}
	return e.dynamic(v.Interface(), p, n)
}

// dynamic encodes v, the content of the interface at p.
func (e *Encoder) dynamic(v any, p mem.Pointer, n int) int {
	if v == nil {
		return e.null(n)
	}
	d := plans.Get(v, compileDynamic)
	_, data := mem.Unpack(v)
	if d.direct {
		data = mem.DataWord(p)
	}
	return d.plan.encode(e, d.plan, data, n)
}
