package encode

import (
	"math"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// typeName writes the type of a list or map, or its number if it is not new.
func (e *Encoder) typeName(n int, symbol *plan.Symbol) int {
	known := e.symbol(symbol)
	if known.number >= 0 {
		return wire.PutInt(e.out.Base, n, known.number)
	}
	known.number = e.types
	e.types++
	if n = e.Text(n, symbol.Name); n >= 0 {
		e.out.Reserve(n, 0)
	}
	return n
}

func (e *Encoder) slice(n int, pl *plan.Plan, s *mem.Slice) int {
	if s.Data == nil {
		return e.null(n)
	}
	typ := e.listType(pl)
	if s.Len > 0 { // empty slices share addresses by chance
		id := identity{s.Data, int64(s.Len), pl.ID}
		if typ != pl.Class { // one Java object cannot be both an array and a List
			id.extent = -id.extent
		}
		if next := e.repeat(n, id); next != 0 {
			return next
		}
	}
	return e.list(n, pl, typ, s.Data, s.Len)
}

// enterItems notes that the items of the list or map of pl come next, and returns the earlier itemDepth.
func (e *Encoder) enterItems(pl *plan.Plan) (outer int) {
	if outer = e.itemDepth; !pl.KeepsArrays {
		e.itemDepth = e.depth
	}
	return outer
}

// listType returns the type, if any, that a list of pl has in the place at hand.
func (e *Encoder) listType(pl *plan.Plan) *plan.Symbol {
	if e.depth == e.itemDepth {
		return pl.ErasedClass
	}
	return pl.Class
}

func (e *Encoder) listHead(n int, symbol *plan.Symbol, length int) int {
	const maxShort = 7
	code := byte(wire.ShortList + length)
	switch {
	case !e.open():
		return e.failWith(wire.ErrTooDeep)
	case int64(length) > math.MaxInt32:
		return e.fail("a list of %d items is too long", length)
	case symbol != nil && length > maxShort:
		code = 'V'
	case symbol != nil:
		code = byte(wire.ShortTypedList + length)
	case length > maxShort:
		code = 'X'
	}
	if n = wire.PutCode(e.out.Base, n, code); symbol != nil {
		n = e.typeName(n, symbol)
	}
	if length > maxShort && n >= 0 {
		n = wire.PutInt(e.out.Base, n, int32(length))
	}
	return n
}

// list writes the length items at p.
func (e *Encoder) list(n int, pl *plan.Plan, typ *plan.Symbol, p mem.Pointer, length int) int {
	if n = e.listHead(n, typ, length); n < 0 {
		return n
	}
	outer := e.enterItems(pl)
	switch elem := pl.Elem; elem.Encode {
	case plan.Float32:
		isArray := typ != nil && typ.Name == "[float"
		for _, v := range mem.Elements[float32](p, length) {
			if e.out.Reserve(n, 0); isArray { // Java narrows these again, so they need no digits
				n = e.Double(n, float64(v))
			} else {
				n = e.Float(n, v)
			}
		}
	case plan.Float64:
		for _, v := range mem.Elements[float64](p, length) {
			e.out.Reserve(n, 0)
			n = wire.PutDouble(e.out.Base, n, v)
		}
	case plan.Int64:
		for _, v := range mem.Elements[int64](p, length) {
			e.out.Reserve(n, 0)
			n = wire.PutLong(e.out.Base, n, v)
		}
	case plan.Int32:
		for _, v := range mem.Elements[int32](p, length) {
			e.out.Reserve(n, 0)
			n = wire.PutInt(e.out.Base, n, v)
		}
	case plan.String:
		for k, v := range mem.Elements[string](p, length) {
			if n = e.reservedText(n, v); n < 0 {
				return e.failure.InItem(k)
			}
		}
	case plan.Pointer:
		for k, v := range mem.Elements[mem.Pointer](p, length) {
			e.out.Reserve(n, 0)
			if n = e.pointer(n, elem, v); n < 0 {
				return e.failure.InItem(k)
			}
		}
	default:
		for k := range length {
			if n = e.value(n, elem, mem.Add(p, k*elem.Size)); n < 0 {
				return e.failure.InItem(k)
			}
		}
	}
	e.depth, e.itemDepth = e.depth-1, outer
	return n
}

// mapOf writes the map whose one word is m.
func (e *Encoder) mapOf(n int, pl *plan.Plan, m mem.Pointer) int {
	if m == nil {
		return e.null(n)
	}
	if next := e.repeat(n, identity{m, 0, pl.ID}); next != 0 {
		return next
	}
	if pl.IsSet {
		n = e.listHead(n, pl.Class, pl.Ref.Value(mem.Pointer(new(m))).Len())
	} else {
		n = e.mapHead(n, pl.Class)
	}
	if n < 0 {
		return n
	}
	outer := e.enterItems(pl)
	switch entries := mem.Pack(pl.Word, m).(type) {
	case map[string]any:
		n = typedEntries(e, n, entries, (*Encoder).reservedText, (*Encoder).dynamic)
	case map[string]string:
		n = typedEntries(e, n, entries, (*Encoder).reservedText, (*Encoder).reservedText)
	case map[any]any:
		n = typedEntries(e, n, entries, (*Encoder).dynamic, (*Encoder).dynamic)
	default:
		n = e.copiedEntries(n, pl, m)
	}
	if e.depth, e.itemDepth = e.depth-1, outer; pl.IsSet {
		return n
	}
	return e.endMap(n)
}

func (e *Encoder) endMap(n int) int {
	if n < 0 {
		return n
	}
	e.out.Reserve(n, 0)
	return wire.PutCode(e.out.Base, n, 'Z')
}

func (e *Encoder) mapHead(n int, symbol *plan.Symbol) int {
	switch {
	case !e.open():
		return e.failWith(wire.ErrTooDeep)
	case symbol == nil:
		return wire.PutCode(e.out.Base, n, 'H')
	}
	return e.typeName(wire.PutCode(e.out.Base, n, 'M'), symbol)
}

func (e *Encoder) reservedText(n int, s string) int {
	e.out.Reserve(n, 0)
	return e.Text(n, s)
}

func typedEntries[K comparable, V any](e *Encoder, n int, m map[K]V, putKey func(*Encoder, int, K) int, putValue func(*Encoder, int, V) int) int {
	for key, value := range m {
		if n = putKey(e, n, key); n < 0 {
			return e.failure.InKey()
		}
		if n = putValue(e, n, value); n < 0 {
			return e.failure.InEntry(key)
		}
	}
	return n
}

// copiedEntries writes the entries of any map, each from a copy.
func (e *Encoder) copiedEntries(n int, pl *plan.Plan, m mem.Pointer) int {
	outer, key, value := e.visitor, e.cells.Take(pl.Key), e.cells.Take(pl.Elem)
	e.visitor = entryVisitor{e, pl, m, key, value, n}
	pl.Access.Each(mem.Pointer(&e.visitor.m), key, value, &e.visitor)
	n, e.visitor = e.visitor.n, outer
	pl.Key.Zero(key)
	pl.Elem.Zero(value)
	e.cells.Free(pl.Elem, value)
	e.cells.Free(pl.Key, key)
	return n
}

// entryVisitor is the state of copiedEntries.
type entryVisitor struct {
	e             *Encoder
	pl            *plan.Plan
	m, key, value mem.Pointer
	n             int
}

func (v *entryVisitor) Visit() {
	if v.n < 0 {
		return
	}
	e, pl := v.e, v.pl
	if v.n = e.value(v.n, pl.Key, detached(pl.Key, v.key)); v.n < 0 {
		e.failure.InKey()
	} else if pl.IsSet {
		return
	} else if v.n = e.value(v.n, pl.Elem, detached(pl.Elem, v.value)); v.n < 0 {
		e.failure.InEntry(pl.Key.Ref.Value(v.key).Interface())
	}
}
