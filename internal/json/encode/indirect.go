package encode

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

func encodePointer(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	return e.pointer(pl, *(*mem.Pointer)(p), n)
}

func (e *Encoder) pointer(pl *plan, target mem.Pointer, n int) int {
	if target == nil {
		return e.Null(n)
	}
	if e.depth >= maxDepth {
		e.target = target // read before anything within it is encoded
		return e.deep(pl, mem.Pointer(&e.target), n)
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
	for k := range planners {
		planners[k].flags = settings.Flags(k)
	}
	anyListPlan, anyMapPlan = planners[0].dynamic([]any{}).plan, planners[0].dynamic(map[string]any{}).plan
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

	d := plannerFor(e.flags).dynamic(v)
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
	if dialect.OutputDepthLimited && d.nests {
		return e.count(d.plan, data, n)
	}
	return d.plan.encode(e, d.plan, data, n)
}

// encodeInterface encodes the content of an interface that has methods.
func encodeInterface(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	v := pl.ref.Value(p)
	if dialect.DynamicMethods && holdsNil(v) {
		if wrapper := nilReceiver(v); wrapper != nil {
			return e.any(wrapper, n)
		} else if hasMarshalJSONTo(pl.typ) {
			return encodeStreamed(e, pl.elem, p, n)
		}
	}
	return e.any(v.Interface(), n)
}

func holdsNil(v reflect.Value) bool {
	return v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil()
}

// nilReceiver returns what Go 1.27 encodes for v if that is one of the marshal interfaces
// itself and holds a nil pointer, whose method is still called. Otherwise it returns nil.
func nilReceiver(v reflect.Value) any {
	if !holdsNil(v) {
		return nil
	}
	switch v.Type() {
	case marshalerType:
		return struct{ json.Marshaler }{v.Interface().(json.Marshaler)}
	case textAppenderType:
		return struct{ encoding.TextAppender }{v.Interface().(encoding.TextAppender)}
	case textMarshalerType:
		return struct{ encoding.TextMarshaler }{v.Interface().(encoding.TextMarshaler)}
	}
	return nil
}
