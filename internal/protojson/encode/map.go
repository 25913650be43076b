package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/plan"
)

// entriesOf writes the map at m, in the order of its keys.
func (e *encoder) entriesOf(pl *plan.Map, m mem.Pointer, start int) int {
	order, keys, entries := e.sorter.Push(pl.Source, m)
	n := start
	for _, k := range order {
		e.Reserve(n, 0)
		mem.Store8(e.Base, n, ',')
		key := n + 1
		switch number := mem.Pointer(&entries[k].Key); pl.Key.Kind {
		case plan.String:
			n = e.quote(&pl.Key, keys[k], key)
		case plan.Int64, plan.Uint64:
			n = e.value(&pl.Key, number, key)
		default:
			n = e.quotes(key, e.value(&pl.Key, number, key+1))
		}
		if n < 0 {
			break
		}
		colon := n
		mem.Store8(e.Base, colon, ':')
		if n = e.value(&pl.Value, mem.Add(mem.Pointer(&entries[k].Value), pl.Value.Offset-layout.ValueOffset), colon+1); n < 0 {
			e.err.InMap(e.Bytes[key:colon])
			break
		}
	}
	e.sorter.Pop(len(order))
	if n < 0 {
		return failed
	}
	return e.Enclose(start, n, '{')
}
