package decode

import (
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/plan"
)

func (d *decoder) list(f *plan.Field, slice *mem.Slice, start int) int {
	i, more := d.open(start, '[')
	if !more {
		return i
	}
	list, n := d.slabs.List(f.Slab), 0
	var element mem.Pointer // stays set if its value is dropped
	for index := 0; ; index++ {
		if element == nil {
			if list.Full() {
				list.Extend()
			}
			element = list.Take()
		}
		if f.Kind == plan.Nested {
			i = d.nested(f.Child, (*mem.Pointer)(element), i)
		} else {
			i = d.value(f, element, i)
		}
		if i < 0 {
			d.err.InList(index)
			n++ // so that what has been built of it leaves the slab
			break
		}
		if d.dropped {
			d.dropped = false
		} else {
			element, n = nil, n+1
		}
		if d.Byte(i) == ',' && d.Byte(i+1) > ' ' {
			i++
		} else if i, more = d.next(i, ']'); !more {
			break
		}
	}
	if n == 0 {
		list.Discard()
	} else {
		*slice = mem.Slice{Data: list.End(n), Len: n, Cap: n}
	}
	return i
}

// entriesOf makes the map at m.
func (d *decoder) entriesOf(pl *plan.Map, m mem.Pointer, start int) int {
	i, more := d.open(start, '{')
	var entry *layout.Entry
	if last := len(d.entries) - 1; last >= 0 {
		entry, d.entries = d.entries[last], d.entries[:last]
	} else {
		entry = new(layout.Entry)
	}
	key, value := mem.Add(mem.Pointer(entry), pl.Key.Offset), mem.Add(mem.Pointer(entry), pl.Value.Offset)
	d.slabs.MakeMap(pl.MapKind, m, 0)

	for n := 0; more; i, more = d.next(i, '}') {
		at := i
		if i = d.mapKey(&pl.Key, key, i); i < 0 {
			break
		}
		if i = d.value(&pl.Value, value, i); i < 0 {
			d.err.InMap([]byte(d.token(at)))
			break
		}
		var duplicate bool
		if d.dropped {
			d.dropped = false
			duplicate = reflect.NewAt(pl.Type, m).Elem().MapIndex(reflect.NewAt(pl.Type.Key(), key).Elem()).IsValid()
		} else {
			pl.Put(m, key, value)
			n++
			duplicate = pl.Len(m) < n
		}
		if duplicate {
			i = d.fail(at, "duplicate map key %s", d.token(at))
		}
	}

	*entry = layout.Entry{}
	const maxFreeEntries = 64
	if len(d.entries) < maxFreeEntries {
		d.entries = append(d.entries, entry)
	}
	return i
}

// mapKey decodes the key at i to v, and returns the index of its value.
func (d *decoder) mapKey(f *plan.Field, v mem.Pointer, i int) int {
	content, next := d.key(i)
	if next < 0 {
		return failed
	}
	var bits uint64
	var err error
	switch text := mem.StringOf(content); f.Kind {
	case plan.String:
		*(*string)(v) = d.slabs.String(content, d.End-i)
		return next
	case plan.Bool:
		if *(*bool)(v) = text == "true"; text == "true" || text == "false" {
			return next
		}
		err = strconv.ErrSyntax
	case plan.Int32, plan.Int64:
		var signed int64
		signed, err = strconv.ParseInt(text, 10, 8*f.Size)
		bits = uint64(signed)
	default:
		bits, err = strconv.ParseUint(text, 10, 8*f.Size)
	}
	if err != nil {
		return d.fail(i, "invalid value for %v key: %s", f.Desc.Kind(), d.token(i))
	}
	storeInteger(f, v, bits)
	return next
}
