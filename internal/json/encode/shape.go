package encode

import (
	"slices"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/keysort"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// Most maps stand for records, and have the same keys as one met before in the
// same place. Looking up those keys, which are already sorted and quoted, takes
// half the time of iterating and sorting. If a map of the same length has every
// one of them, it has no others.

const (
	maxShapeKeys, maxShapeKeyLen = 128, 128
	// Once the shapes hold this much, they are forgotten at the end of the call.
	maxShapeText, maxShapeTotal = 48 << 10, 4 << 10
	// Where most maps match no shape, only one in patience is tried and learned from.
	patience = 16
	// An Encoder gets its shapes after this many maps, so that each call of a deep chain does not.
	maxUnshaped = 4
)

// shapes remembers the keys of maps. It holds copies, never the user's strings.
type shapes struct {
	slots [256]shapeSlot
	keys  []shapeKey
	text  []byte
}

// shapeSlot holds the shapes for one length of map in one place, the latest first.
type shapeSlot struct {
	known [3][]shapeKey
	// debt rises with each miss and falls with each hit. From patience on, it counts maps.
	debt int
}

// resting reports whether the current map is one to pass over.
func (s *shapeSlot) resting() bool { return s.debt > patience && s.debt%patience != 0 }

type shapeKey struct {
	text  mem.Pointer // ,"name": and then at least maxText readable bytes
	size  int32       // of the name
	place uint32      // of the value
}

// placeOf names the place of the value under key.
func placeOf(key string) uint32 {
	if key == "" {
		return 0
	}
	return uint32(len(key)) | uint32(key[0])<<8 | uint32(key[len(key)/2])<<16 | uint32(key[len(key)-1])<<24
}

// noShapes matches no map, and is never written.
var noShapes shapeSlot

// slot returns the slot for a map of count entries in the current place.
func (e *Encoder) slot(count int) *shapeSlot {
	if e.shapes == nil {
		return &noShapes
	}
	return &e.shapes.slots[(e.place*31+uint32(count))*0x9E3779B1>>24]
}

func (s *shapes) full() bool { return len(s.text) > maxShapeText || len(s.keys) > maxShapeTotal }

func (s *shapes) forget() {
	clear(s.slots[:])
	s.keys, s.text = s.keys[:0], s.text[:0]
}

// learn may remember the keys of a map that matched no shape. It uses the output after n as scratch.
func (e *Encoder) learn(keys []string, order []uint64, n int) {
	if e.shapes == nil {
		if e.unshaped++; e.unshaped <= maxUnshaped {
			return
		}
		e.shapes = new(shapes)
	}
	slot := e.slot(len(keys))
	s := e.shapes
	resting := slot.resting()
	if slot.debt++; slot.debt > 2*patience {
		slot.debt -= patience
	}
	if resting || s.full() {
		return
	}
	size := maxText
	for _, key := range keys {
		if len(key) > maxShapeKeyLen || simd.CheckUTF8(key) != 0 {
			return
		}
		if end, _ := e.escape(n, key, htmlStyle.text); end != n+len(key) {
			return
		}
		size += len(`,"":`) + len(key)
	}
	s.text = slices.Grow(s.text, size)
	first := len(s.keys)
	for _, k := range order {
		key, at := keys[k], len(s.text)
		s.text = append(append(append(s.text, `,"`...), key...), `":`...)
		s.keys = append(s.keys, shapeKey{mem.Data(s.text[at:]), int32(len(key)), placeOf(key)})
	}
	copy(slot.known[1:], slot.known[:])
	slot.known[0] = s.keys[first:]
}

// byShape writes m if it is small or its keys are those of a known shape, and otherwise returns 0.
func byShape[V any](e *Encoder, m map[string]V, write func(*Encoder, V, int) int, n int) int {
	switch count := len(m); {
	case count == 0 || e.depth >= maxDepth:
		return 0
	case dialect.HasMarshalJSONTo && !e.flags.Has(settings.SortsMaps):
		return unsorted(e, m, write, n)
	case count <= 8:
		return byShapeIn[V, [8]V](e, m, write, n)
	case count <= 32:
		return byShapeIn[V, [32]V](e, m, write, n)
	case count <= maxShapeKeys:
		return byShapeIn[V, [maxShapeKeys]V](e, m, write, n)
	}
	return 0
}

func byShapeIn[V any, Room [8]V | [32]V | [maxShapeKeys]V](e *Encoder, m map[string]V, write func(*Encoder, V, int) int, start int) int {
	var values Room // on the stack, where they cost no write barriers
	slot := e.slot(len(m))
	if slot.resting() {
		return smallMap(e, m, write, start)
	}
candidates:
	for way := range slot.known {
		keys := slot.known[way]
		if len(keys) != len(m) {
			continue
		}
		for k := range keys {
			value, ok := m[mem.TrustedString(mem.Add(keys[k].text, len(`,"`)), int(keys[k].size))]
			if !ok {
				continue candidates
			}
			values[k] = value
		}
		if way > 0 {
			slot.known[0], slot.known[way] = keys, slot.known[0]
		}
		slot.debt = max(min(slot.debt, patience)-1, 0)

		n, place := start, e.place
		e.depth++
		for k := range keys {
			size := int(keys[k].size) + len(`,"":`)
			if size <= maxText && n <= e.Limit {
				mem.Copy32(mem.Add(e.Base, n), keys[k].text)
				n += size
			} else {
				n = e.Write(n, mem.String(keys[k].text, 0, size))
			}
			e.place = keys[k].place
			if n = write(e, values[k], n); n < 0 {
				return n
			}
		}
		e.depth--
		e.place = place
		return e.Enclose(start, n, '{')
	}
	return smallMap(e, m, write, start)
}

// smallMap writes m if its entries fit on the stack, and otherwise returns 0.
func smallMap[V any](e *Encoder, m map[string]V, write func(*Encoder, V, int) int, start int) int {
	const most = 24
	if len(m) > most {
		return 0
	}
	var (
		keys         [most]string
		values       [most]V
		order, spare [most]uint64
	)
	count := 0
	for keys[count], values[count] = range m {
		count++
	}
	keysort.Order(keys[:count], order[:count], spare[:count])
	e.learn(keys[:count], order[:count], start)
	n, place := start, e.place
	e.depth++
	for _, k := range order[:count] {
		if n = write(e, values[k], e.key(keys[k], n)); n < 0 {
			return n
		}
	}
	e.depth--
	e.place = place
	return e.Enclose(start, n, '{')
}

// unsorted writes m in the order that it comes in.
func unsorted[V any](e *Encoder, m map[string]V, write func(*Encoder, V, int) int, start int) int {
	n := start
	e.depth++
	for key, value := range m {
		if n = write(e, value, e.key(key, n)); n < 0 {
			return n
		}
	}
	e.depth--
	return e.Enclose(start, n, '{')
}
