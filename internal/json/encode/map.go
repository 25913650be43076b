package encode

import (
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/keysort"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// entries is a stack of the entries of the open maps.
type entries struct {
	keys   []string
	values []mem.Pointer // copies, in a scratch slab
	order  []uint64
	digits []byte // the text of integer keys
	most   int    // entries at once, in this call
}

// trim drops a large stack once a call has had little use for it.
func (s *entries) trim() {
	const maxKept = 4 << 10
	if cap(s.keys) > maxKept && cap(s.keys) > 64*s.most {
		*s = entries{}
	}
	s.most = 0
}

// push adds an entry, and returns the memory for its value.
func (s *entries) push(key string, copies *slab.Slab) mem.Pointer {
	if copies.Full() {
		copies.Extend()
	}
	p := copies.Take()
	s.keys, s.values = append(s.keys, key), append(s.values, p)
	return p
}

// collector copies the entries of one type of map.
type collector struct {
	// collect pushes the entries of the map at p, and reports whether it got every key.
	collect func(e *Encoder, pl *plan, p mem.Pointer, copies *slab.Slab) bool
	// wipe zeroes the copies of the values.
	wipe func(pl *plan, values []mem.Pointer)
	key  *keyPlan
	kind *slab.Kind
	// encode, if set, first tries a map by shape.
	encode encodeFunc
}

func (c *compiler) compileMap(pl *plan) {
	key := compileKey(pl.typ.Key())
	if key == nil {
		return
	}
	key.repaired = key.repaired && !c.isStrict()
	var ok bool
	if pl.collector, ok = typedCollectors[reflect.MapOf(key.typ, pl.typ.Elem())]; !ok {
		pl.collector = collector{collect: collectReflected, wipe: wipeReflected}
	}
	pl.collector.key, pl.collector.kind = key, slab.NewUnsharedKind(pl.typ.Elem())
	pl.encode, pl.op = encodeMap, c.nilableOp()
	if pl.collector.encode != nil {
		pl.encode = pl.collector.encode
	}
	pl.elem = c.compile(pl.typ.Elem(), false)
}

func collectReflected(e *Encoder, pl *plan, p mem.Pointer, copies *slab.Slab) bool {
	keyPlan := pl.collector.key
	var key reflect.Value
	switch {
	case keyPlan.typ.Kind() == reflect.String:
		key = keyPlan.ref.Value(mem.Pointer(&e.stringKey))
	case keyPlan.isPlain:
		key = keyPlan.ref.Value(mem.Pointer(&e.integerKey))
	default:
		key = reflect.New(keyPlan.typ).Elem()
	}
	var iter reflect.MapIter
	for iter.Reset(pl.ref.Value(p)); iter.Next(); {
		key.SetIterKey(&iter)
		name, ok := e.keyName(pl, key)
		if !ok {
			return false
		}
		if keyPlan.repaired && !utf8.ValidString(name) {
			name = string([]rune(name))
		}
		pl.elem.ref.Value(e.entries.push(name, copies)).SetIterValue(&iter)
	}
	e.stringKey = ""
	return true
}

func wipeReflected(pl *plan, values []mem.Pointer) {
	for _, p := range values {
		pl.elem.ref.Value(p).SetZero()
	}
}

func encodeMap(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	if *(*mem.Pointer)(p) == nil {
		return e.nilAs(n, settings.NilMapIsNull, "{}")
	}
	if e.depth >= maxDepth {
		return e.deep(pl, p, n)
	}
	s := &e.entries
	first, firstOrder, firstDigit := len(s.keys), len(s.order), len(s.digits)
	copies := e.values.List(pl.collector.kind)
	if pl.collector.collect(e, pl, p, copies) {
		count := len(s.keys) - first
		s.most = max(s.most, len(s.keys))
		s.order = slices.Grow(s.order, 2*count)[:firstOrder+count]
		order := s.order[firstOrder:]
		if e.flags.Has(settings.SortsMaps) {
			keysort.Order(s.keys[first:], order, order[count:2*count])
			if pl.collector.encode != nil && count > 0 && count <= maxShapeKeys {
				e.learn(s.keys[first:], order, n)
			}
		} else {
			for k := range order {
				order[k] = uint64(k)
			}
		}
		e.depth++
		n = e.members(pl.elem, first, order, n)
		e.depth--
	} else {
		n = e.keyFailed(n)
	}
	pl.collector.wipe(pl, s.values[first:])
	copies.Discard()
	clear(s.keys[first:])
	clear(s.values[first:])
	s.keys, s.values, s.order, s.digits = s.keys[:first], s.values[:first], s.order[:firstOrder], s.digits[:firstDigit]
	return n
}

// keyFailed ends the map that starts at n, whose keys could not be collected.
func (e *Encoder) keyFailed(n int) int {
	switch e.err.(type) { //nolint:errorlint // never wrapped, and a user's error must not be asked
	case skippedKeyError:
		e.err = nil
		return e.Write(n, Hole)
	case noNameError:
		return e.refuseName(n)
	}
	return failed
}

// members writes the entries from first on as an object.
func (e *Encoder) members(elem *plan, first int, order []uint64, start int) int {
	n, place := start, e.place
	for _, k := range order {
		n = e.key(e.entries.keys[first+int(k)], n)
		if n = elem.encode(e, elem, e.entries.values[first+int(k)], n); n < 0 {
			return n
		}
	}
	e.place = place
	return e.Enclose(start, n, '{')
}

// key starts a member of a map.
func (e *Encoder) key(key string, n int) int {
	mem.Store8(e.Base, n, ',')
	n = e.Quote(key, n+1)
	mem.Store8(e.Base, n, ':')
	e.place = placeOf(key)
	return n + 1
}
