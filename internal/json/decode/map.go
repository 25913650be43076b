package decode

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mapaccess"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/model"
	"github.com/taut/taut/internal/number"
	"github.com/taut/taut/internal/slab"
)

// keyed is the part of a plan that is particular to maps. Entries are collected
// first, so that the map is made at its final size.
type keyed struct {
	key         *plan
	form        keyForm
	entry       *plan // a struct of a key and a value
	valueOffset int
	store       storeFunc
	maps        *slab.MapKind
}

// storeFunc puts the first n of entries into the map at p, and zeroes all of them.
type storeFunc func(d *Decoder, pl *plan, p mem.Pointer, entries *slab.Slab, n int)

type keyForm int

const (
	stringKey keyForm = iota
	integerKey
	textKey // has UnmarshalText
	jsonKey // has UnmarshalJSON too, which is preferred
)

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
	pl.takesContainers = true
	switch pointer := reflect.PointerTo(key); {
	case dialect.HasV2Unmarshaler(pointer) && !pointer.Implements(textUnmarshalerType):
		return
	case pointer.Implements(textUnmarshalerType):
		m.form = textKey
		if dialect.KeysPreferJSON && pointer.Implements(unmarshalerType) {
			m.form = jsonKey
		}
	case model.IsInteger(key.Kind()):
		m.form = integerKey
	case key.Kind() != reflect.String:
		return
	}
	entry := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: key}, {Name: "Value", Type: pl.typ.Elem()}})
	m.key, m.entry, m.valueOffset = newPlan(key), newPlan(entry), int(entry.Field(1).Offset)
	if m.store = typedStores[reflect.MapOf(key, pl.typ.Elem())]; m.store == nil {
		m.store = storeReflected
	}
	pl.takesContainers = false
	pl.decode, pl.nullClears, pl.elem = decodeMap, true, c.inPlace(pl.typ.Elem())
	m.maps, pl.kind = slab.NewMapKind(pl.typ, mapaccess.To(reflect.MapOf(key, pl.typ.Elem()))), slab.NewUnsharedKind(entry)
	c.later = append(c.later, func() {
		pl.holdsPinned = m.form >= textKey || pl.elem.pinned()
		m.maps.Unshared = pl.holdsPinned || pl.elem.typ == timeType || pl.elem.typ == rawType
	})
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
	for ; more; i, more = d.Next(i, '}') {
		if entry == nil {
			if entries.Full() {
				entries.Extend()
			}
			entry = entries.Take()
		}
		var ok bool
		if i, ok = d.entry(pl, entry, i, start); ok {
			entry, n = nil, n+1
		} else {
			pl.keyed.entry.clear(entry)
		}
	}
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
	for ; more; i, more = d.Next(i, '}') {
		var ok bool
		entry := cells.New()
		if i, ok = d.entry(pl, entry, i, start); ok {
			m.maps.Put(p, entry, mem.Add(entry, m.valueOffset))
		}
	}
	return i
}

// entry decodes the member at i, of the object at start, and reports whether it goes in the map.
func (d *Decoder) entry(pl *plan, entry mem.Pointer, i, start int) (next int, ok bool) {
	switch {
	case d.Byte(i) != '"':
		return scan.Bad, false
	case pl.keyed.form == stringKey:
		*(*string)(entry), i = d.string(i)
		i = d.mapValue(pl, entry, i)
		return i, i >= 0
	}
	i, ok = d.convertedEntry(pl, entry, i, start)
	return i, ok && i >= 0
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

// convertedEntry decodes an entry whose key, at index key, is not a plain string.
func (d *Decoder) convertedEntry(pl *plan, entry mem.Pointer, key, start int) (next int, ok bool) {
	m := &pl.keyed
	if m.form == integerKey {
		if v, end := number.ParseUint(d.Base, key+1); end > 0 && d.Byte(end) == '"' && v < 1<<63 && m.key.size == 8 {
			*(*uint64)(entry) = v
			return d.mapValue(pl, entry, end+1), true
		}
		if text, end := d.Unquote(key); end >= 0 && setNumber(m.key.ref.Value(entry), mem.StringOf(text)) {
			return d.mapValue(pl, entry, end), true
		}
	}
	if !d.check() {
		return scan.Bad, false
	}
	keyEnd := d.SkipString(key)
	if !dialect.KeyBeforeValue {
		if next = d.mapValue(pl, entry, keyEnd); next < 0 {
			return next, false
		}
	}
	status := keyEnd
	switch m.form {
	case textKey:
		status, ok = d.callText(m.key, entry, key, start)
	case jsonKey:
		status, ok = d.callJSON(m.key, entry, key, start)
	default:
		ok = d.askKey(m.key, entry, key, start)
	}
	switch {
	case status < 0:
		return status, false
	case !dialect.KeyBeforeValue:
		return next, ok
	case ok:
		return d.mapValue(pl, entry, keyEnd), true
	}
	return d.Skip(d.Colon(keyEnd)), false
}

// askKey has encoding/json judge an integer key that strconv refuses.
func (d *Decoder) askKey(key *plan, p mem.Pointer, i, start int) (ok bool) {
	set := reflect.New(reflect.MapOf(key.typ, reflect.TypeFor[struct{}]())).Elem()
	if ok = d.askMember(set, i, []byte("null"), start); ok {
		key.ref.Value(p).Set(slices.Collect(set.Seq())[0])
	}
	return ok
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
