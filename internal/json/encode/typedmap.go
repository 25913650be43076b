package encode

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/slab"
)

// typedCollectors spares the most common maps the cost of reflect.
var typedCollectors map[reflect.Type]collector

// initCollectors is apart from the declaration, which would be a cycle.
func initCollectors() {
	typedCollectors = map[reflect.Type]collector{
		reflect.TypeFor[map[string]any]():             shapedCollector((*Encoder).any),
		reflect.TypeFor[map[string]string]():          shapedCollector((*Encoder).Quote),
		reflect.TypeFor[map[string][]string]():        shapedCollector((*Encoder).strings),
		reflect.TypeFor[map[string]bool]():            shapedCollector(func(e *Encoder, v bool, n int) int { return e.Bool(n, v) }),
		reflect.TypeFor[map[string]int]():             shapedCollector(putInteger[int]),
		reflect.TypeFor[map[string]int64]():           shapedCollector(putInteger[int64]),
		reflect.TypeFor[map[string]float64]():         shapedCollector((*Encoder).float),
		reflect.TypeFor[map[string]json.RawMessage](): typedCollector[json.RawMessage](),
	}
}

func putInteger[T int | int64](e *Encoder, v T, n int) int { return number.PutInt(e.Base, n, int64(v)) }

func (e *Encoder) float(v float64, n int) int {
	if end := number.PutFloat64(e.Base, n, v); end >= 0 {
		return end
	}
	return e.notFinite(float64Type, v, n)
}

func (e *Encoder) strings(v []string, n int) int {
	if v == nil {
		return e.nilAs(n, settings.NilSliceIsNull, "[]")
	}
	start := n
	for _, s := range v {
		n = e.Quote(s, e.writeByte(n, ','))
	}
	return e.Enclose(start, n, '[')
}

func shapedCollector[V any](write func(*Encoder, V, int) int) collector {
	c := typedCollector[V]()
	c.encode = func(e *Encoder, pl *plan, p mem.Pointer, n int) int {
		if end := byShape(e, *(*map[string]V)(p), write, n); end != 0 {
			return end
		}
		return encodeMap(e, pl, p, n)
	}
	return c
}

func typedCollector[V any]() collector {
	return collector{
		collect: func(e *Encoder, _ *plan, p mem.Pointer, copies *slab.Slab) bool {
			for key, value := range *(*map[string]V)(p) {
				*(*V)(e.entries.push(key, copies)) = value
			}
			return true
		},
		wipe: func(_ *plan, values []mem.Pointer) {
			var zero V
			for _, p := range values {
				*(*V)(p) = zero
			}
		},
	}
}
