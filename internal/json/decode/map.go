package decode

import (
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
	"github.com/taut/taut/internal/kernel/slab"
)

// keyed is the part of a plan that is particular to maps. Entries are collected
// first, so that the map is made at its final size.
type keyed struct {
	key         *plan
	entry       *plan // a struct of a key and a value
	valueOffset int
	store       storeFunc
	maps        *slab.MapKind
}

// storeFunc puts the first n of entries into the map at p, and zeroes all of them.
type storeFunc func(d *Decoder, pl *plan, p mem.Pointer, entries *slab.Slab, n int)

// member is an entry of a map with string keys.
type member[V any] struct {
	key   string
	value V
}

// typedStores spares the most common maps the cost of reflect.
var typedStores = map[reflect.Type]storeFunc{
	reflect.TypeFor[map[string]any]():      storeTyped[any],
	reflect.TypeFor[map[string]string]():   storeTyped[string],
	reflect.TypeFor[map[string][]string](): storeTyped[[]string],
	reflect.TypeFor[map[string]bool]():     storeTyped[bool],
	reflect.TypeFor[map[string]int]():      storeTyped[int],
	reflect.TypeFor[map[string]int64]():    storeTyped[int64],
	reflect.TypeFor[map[string]float64]():  storeTyped[float64],
}

func (c *compiler) compileMap(pl *plan) {
	key, m := pl.typ.Key(), &pl.keyed
	if pl.nullClears, m.key = true, c.compileKey(key); m.key == nil {
		return
	}
	entry := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: key}, {Name: "Value", Type: pl.typ.Elem()}})
	m.entry, m.valueOffset = newPlan(entry), int(entry.Field(1).Offset)
	if m.store = typedStores[reflect.MapOf(key, pl.typ.Elem())]; m.store == nil {
		m.store = storeReflected
	}
	pl.decode, pl.elem = decodeMap, c.inPlace(pl.typ.Elem())
	m.maps, pl.kind = slab.NewMapKind(pl.typ, mapaccess.To(reflect.MapOf(key, pl.typ.Elem()))), slab.NewUnsharedKind(entry)
	c.later = append(c.later, func() {
		pl.holdsPinned = m.key.pinned() || pl.elem.pinned()
		m.maps.Unshared = pl.holdsPinned || pl.elem.typ == timeType || pl.elem.typ == rawType
	})
}

// compileKey returns the plan that reads a key of type t from its string, or nil if a map cannot have one.
func (c *compiler) compileKey(t reflect.Type) *plan {
	pl := newPlan(t)
	switch kind := t.Kind(); {
	case c.isStrict() && model.IsInteger(kind):
		pl = c.strictQuoted(c.compile(t, noMethod))
		if pl.isQuoted {
			pl.op = opOf(t)
		}
	case reflect.PointerTo(t).Implements(textUnmarshalerType):
		if dialect.KeysPreferJSON {
			return c.compile(t, jsonMethod)
		}
		return c.compile(t, textMethod)
	case kind == reflect.String:
		pl.op, pl.decode = opString, decodeString
	case !dialect.KeysOfAnyType && !model.IsInteger(kind):
		return nil
	case !dialect.KeysOfAnyType:
		pl.op, pl.decode = opOf(t), decodeIntegerKey
	case kind >= reflect.Int && kind <= reflect.Float64:
		pl.op, pl.decode, pl.elem = opOf(t), decodeQuotedScalar, c.compile(t, noMethod)
	case kind == reflect.Pointer && t.Name() == "": // a named one may point to itself
		pl.decode, pl.elem = decodePointer, c.compileKey(t.Elem())
		c.addKind(pl)
	default:
		return c.compile(t, noMethod)
	}
	return pl
}

// decodeIntegerKey is such a key in v1.
func decodeIntegerKey(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	text, end := d.Unquote(i)
	if !parseNumber(pl.ref.Value(p), mem.StringOf(text)) && d.isFirstFault() {
		d.setTypeErrorAt(pl.typ, "number "+string(text), nil, i, i+1)
	}
	return end
}

func decodeMap(d *Decoder, pl *plan, p mem.Pointer, start int) int {
	if d.Byte(start) != '{' {
		return d.unexpected(pl, p, start)
	}
	if pl.holdsPinned {
		return d.pinnedMap(pl, p, start)
	}
	entries, n := d.slabs.List(pl.kind), 0
	var entry mem.Pointer // stays set if its key is refused
	i, more := d.Open(start, '}')
	names := new(scan.Names)
	for ; more; i, more = d.Next(i, '}') {
		if entry == nil {
			if entries.Full() {
				entries.Extend()
			}
			entry = entries.Take()
		}
		var ok bool
		if i, ok = d.entry(pl, names, entry, i); ok {
			entry, n = nil, n+1
		} else {
			pl.keyed.entry.clear(entry)
		}
	}
	d.CloseNames(names)
	pl.keyed.store(d, pl, p, entries, n)
	entries.Discard()
	return i
}

// pinnedMap is decodeMap for entries whose addresses users' methods get, and may keep.
func (d *Decoder) pinnedMap(pl *plan, p mem.Pointer, start int) int {
	m, cells := &pl.keyed, d.slabs.Slab(pl.kind)
	if *(*mem.Pointer)(p) == nil {
		m.maps.Make(p, 0)
	}
	i, more := d.Open(start, '}')
	names := new(scan.Names)
	for ; more; i, more = d.Next(i, '}') {
		var ok bool
		entry := cells.New()
		if i, ok = d.entry(pl, names, entry, i); ok {
			m.maps.Put(p, entry, mem.Add(entry, m.valueOffset))
		}
	}
	d.CloseNames(names)
	return i
}

// entry decodes the member at i, and reports whether it goes in the map.
func (d *Decoder) entry(pl *plan, names *scan.Names, entry mem.Pointer, i int) (next int, ok bool) {
	key, keyEnd := pl.keyed.key, 0
	switch {
	case d.Byte(i) != '"':
		return scan.Bad, false
	case d.Strict:
		if keyEnd = d.strictKey(key, names, entry, i); keyEnd < 0 {
			return keyEnd, false
		}
	case key.op == opString:
		*(*string)(entry), keyEnd = d.string(i)
	case key.op == opInt64:
		keyEnd = d.quotedInteger(entry, i)
	}
	if keyEnd == 0 && !dialect.KeyBeforeValue {
		if next = d.mapValue(pl, entry, d.SkipString(i)); next < 0 {
			return next, false
		}
		if keyEnd, ok = d.key(key, entry, i); keyEnd < 0 {
			return keyEnd, false
		}
		return next, ok
	}
	if keyEnd == 0 {
		if keyEnd, ok = d.key(key, entry, i); !ok {
			if next = d.Colon(keyEnd); next >= 0 {
				next = d.Skip(next)
			}
			return next, false
		}
	}
	next = d.mapValue(pl, entry, keyEnd)
	return next, next >= 0 || next == stop && dialect.KeyBeforeValue
}

// strictKey decodes the key at i, a string or an integer, to p. It must be new to names.
func (d *Decoder) strictKey(pl *plan, names *scan.Names, p mem.Pointer, i int) (next int) {
	if end := d.HopPlain(i + 1); pl.op == opString && d.Byte(end) == '"' && d.slabs.HasRoom() {
		if *(*string)(p) = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1); d.AddName(names, d.Bytes(i+1, end), i) {
			return end + 1
		}
		return stop
	} else if pl.op == opString {
		*(*string)(p), next = d.longKey(names, i)
		return next
	}
	if next = pl.decode(d, pl, p, i); next < 0 {
		return next
	}
	if mem.IsZero(p, pl.size) { // "-0" is the same key as "0", and any spelling of either ends in that digit
		if !d.AddName(names, d.Bytes(next-2, next-1), next-3) {
			d.Repeated = i
			return stop
		}
		return next
	}
	return d.NewKey(names, i)
}

// key decodes the key at i to p, and reports whether it may be used.
func (d *Decoder) key(pl *plan, p mem.Pointer, i int) (next int, ok bool) {
	faults := d.faults
	next = pl.decode(d, pl, p, i)
	return next, next >= 0 && d.faults == faults
}

// mapValue decodes the value of an entry whose key ends at i.
func (d *Decoder) mapValue(pl *plan, entry mem.Pointer, i int) int {
	if i >= 0 && d.Byte(i) == ':' {
		if i++; d.Byte(i) == ' ' {
			i++
		}
	} else if i = d.Colon(i); i < 0 {
		return i
	}
	return pl.elem.decode(d, pl.elem, mem.Add(entry, pl.keyed.valueOffset), i)
}

func storeTyped[V any](d *Decoder, pl *plan, p mem.Pointer, entries *slab.Slab, n int) {
	m := (*map[string]V)(p)
	if *m != nil {
		insert(*m, entries, n)
		return
	}
	made := makeMap[V](d, pl.keyed.maps, n)
	insert(made, entries, n)
	*m = fitted(made, pl.keyed.maps, n)
}

// makeMap is [slab.Group.MakeMap] for a map in a variable, which must not escape.
func makeMap[V any](d *Decoder, kind *slab.MapKind, n int) map[string]V {
	if !d.slabs.IsArena() {
		return make(map[string]V, n)
	}
	d.slabs.MakeMap(kind, mem.Pointer(&d.newMap), n)
	m := *(*map[string]V)(mem.Pointer(&d.newMap))
	d.newMap = nil
	return m
}

// fitted is [slab.MapKind.Fit] for such a map.
func fitted[V any](m map[string]V, kind *slab.MapKind, n int) map[string]V {
	if len(m) < n {
		repeated := m
		kind.Fit(mem.Pointer(&repeated), n)
		return repeated
	}
	return m
}

// insert moves the first n of entries into m.
func insert[V any](m map[string]V, entries *slab.Slab, n int) {
	for first, count := range entries.Runs() {
		run := mem.Elements[member[V]](first, min(count, n))
		for k := range run {
			m[run[k].key] = run[k].value
		}
		clear(run)
		n -= len(run)
	}
}

func storeReflected(d *Decoder, pl *plan, p mem.Pointer, entries *slab.Slab, n int) {
	m, isNew := &pl.keyed, *(*mem.Pointer)(p) == nil
	if isNew {
		d.slabs.MakeMap(m.maps, p, n)
	}
	left := n
	for first, count := range entries.Runs() {
		for k := range min(count, left) {
			entry := mem.Add(first, k*m.entry.size)
			m.maps.Put(p, entry, mem.Add(entry, m.valueOffset))
		}
		entries.Clear(first, count)
		left -= count
	}
	if isNew {
		m.maps.Fit(p, n)
	}
}
