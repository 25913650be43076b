package encode

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
)

// fallback returns how to write the members that f holds, each after a comma. f has the embed option of Go 1.27.
func (c *compiler) fallback(f fields.Field) member {
	t := model.Reflect(f.Declared().Type)
	hops, offset := f.Location()
	if t.Kind() == reflect.Pointer {
		hops, offset, t = append(hops, fields.Hop{Offset: offset}), 0, t.Elem()
	}
	m := member{plan: &plan{encode: encodeRawMembers}, offset: offset}
	if t.Kind() == reflect.Map {
		// This plan is its own, since the map's methods do not count and it is never written whole.
		object := newPlan(t, false)
		c.compileMap(object)
		object.elem = counted(object.elem)
		m.plan.encode, m.plan.elem = encodeMapMembers, object
	}
	if hops != nil {
		m.guard, m.plan, m.offset = behindPointers(hops, guard{}, m.plan, offset)
	}
	return m
}

func encodeMapMembers(e *Encoder, pl *plan, p mem.Pointer, start int) int {
	if *(*mem.Pointer)(p) == nil {
		return start
	}
	// The map is no value in the output, and encoding/json does not look for it in a cycle.
	depth := e.depth
	e.depth = min(depth, maxDepth-1)
	n := pl.elem.encode(e, pl.elem, p, start)
	switch e.depth = depth; {
	case n < 0:
		return n
	case n == start+len("{}"):
		return start
	}
	mem.Store8(e.Base, start, ',')
	return n - len("}")
}

func encodeRawMembers(e *Encoder, _ *plan, p mem.Pointer, n int) int {
	raw := *(*[]byte)(p)
	if len(raw) == 0 {
		return n
	}
	defer e.text.Release()
	switch object, ok := e.text.Compact(raw, 0); {
	case !ok || object[0] != '{':
		return e.fail(refusal(rawMembers{raw}))
	case len(object) > len("{}") && e.isStrict():
		return e.shortest(object[1:len(object)-1], e.writeByte(n, ','))
	case len(object) > len("{}"):
		return e.raw(e.writeByte(n, ','), mem.StringOf(object[1:len(object)-1]))
	}
	return n
}

// rawMembers has encoding/json refuse raw JSON in the words for the embed option.
type rawMembers struct {
	Raw json.RawMessage `json:",embed"`
}
