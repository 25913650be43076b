package decode

import (
	"reflect"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// dynamic decodes the value whose code is at i, which is neither null nor a
// reference, into an interface. hasMethods says that a map will not do.
func (d *Decoder) dynamic(p *any, i int, hasMethods bool) int {
	var pl *plan.Plan
	switch d.kindAt(i) {
	case wire.Bool:
		*p = d.in[i] == 'T'
		return i + 1
	case wire.Int:
		return d.boxInt(p, i)
	case wire.Long, wire.Double:
		return d.boxWord(p, i)
	case wire.Date:
		pl = d.set.Time
	case wire.String, wire.StringChunk:
		return d.boxString(p, i)
	case wire.Binary, wire.BinaryChunk:
		pl = d.set.Bytes
	case wire.List:
		pl = d.listPlan(i)
	case wire.Map:
		pl = d.mapPlan(i)
	default:
		class, next := d.classAt(i)
		if next < 0 {
			return next
		}
		if pl = d.objectPlan(class, hasMethods); pl == d.set.Any {
			return d.standIn(pl, mem.Pointer(p), class, i)
		}
	}
	if pl == nil {
		return wire.Failed
	}
	return d.box(pl, p, i)
}

// box decodes a value of pl into an interface.
func (d *Decoder) box(pl *plan.Plan, p *any, i int) int {
	if pl.Direct {
		*p = mem.Pack(pl.Word, nil)
		return d.common(pl, mem.DataWord(mem.Pointer(p)), i)
	}
	box, end := d.allocate(pl, i)
	*p = mem.Pack(pl.Word, box)
	return end
}

// objectPlan returns what an object becomes in an interface. That is Any if a value that it wraps decides.
func (d *Decoder) objectPlan(class *definition, hasMethods bool) *plan.Plan {
	m := class.meaningIn(d.set)
	switch {
	case m.registered != nil:
		return m.registered
	case m.throwable != nil && (m.hasStack || hasMethods):
		return m.throwable
	case class.standIn == nil:
		return d.set.FieldMap
	}
	switch class.standIn.Form {
	case plan.Wrapped:
		return d.set.Any
	case plan.Pairs:
		return d.set.AnyMap
	case plan.Counted:
		return d.set.AnyList
	case plan.Lost: // a map would pass for an empty collection
		return d.set.Object
	}
	return d.set.FieldMap
}

// anyKey is dynamic for the key of a map. What Go cannot hash goes behind a pointer.
func (d *Decoder) anyKey(p *any, i int) int {
	if d.kindAt(i) == wire.Object {
		if class, next := d.classAt(i); next >= 0 && d.objectPlan(class, false) == d.set.FieldMap {
			return d.box(d.set.Object, p, i)
		}
	}
	end := d.dynamic(p, i, false)
	if key := reflect.ValueOf(*p); end >= 0 && key.IsValid() && !key.Comparable() {
		pointer := reflect.New(key.Type())
		pointer.Elem().Set(key)
		*p = pointer.Interface()
	}
	return end
}

// anyValue decodes any value into an interface, which may lie on the stack.
func (d *Decoder) anyValue(p *any, i int) int {
	if i < len(d.in) {
		switch d.kindAt(i) {
		case wire.Null:
			return i + 1
		case wire.String:
			return d.boxString(p, i)
		case wire.Int:
			return d.boxInt(p, i)
		case wire.Long, wire.Double:
			return d.boxWord(p, i)
		}
	}
	cell := (*any)(d.cells.Take(d.set.Any))
	i = d.common(d.set.Any, mem.Pointer(cell), i)
	*p, *cell = *cell, nil
	d.cells.Free(d.set.Any, mem.Pointer(cell))
	return i
}

// boxString is dynamic for a string.
func (d *Decoder) boxString(p *any, i int) (next int) {
	var s string
	if d.in.hasShortText(i, &d.window) && d.in.isASCII(i) {
		s, next = d.in.cut(i, &d.window)
	} else if d.kindAt(i) == wire.String {
		next = d.text(&s, i)
	} else {
		next = d.convertedText(&s, i)
	}
	*p = mem.Pack(d.set.String.Word, d.slabs.Box(s))
	return next
}

// boxInt is dynamic for an int.
func (d *Decoder) boxInt(p *any, i int) int {
	v, next := d.head(i)
	if d.isSmall {
		*p = int32(v)
		return next
	}
	box := d.slabs.Slab(slab.Halves).New()
	*(*int32)(box) = int32(v)
	*p = mem.Pack(d.set.Int32.Word, box)
	return next
}

// boxWord is dynamic for a long or a double.
func (d *Decoder) boxWord(p *any, i int) int {
	v, next := d.head(i)
	box, pl := d.newWord(), d.set.Int64
	if *(*int64)(box) = v; d.kindAt(i) == wire.Double {
		*(*float64)(box), pl = wire.DoubleOf(d.in[i], v), d.set.Float64
	}
	*p = mem.Pack(pl.Word, box)
	return next
}

// newWord returns room for a long or a double.
func (d *Decoder) newWord() mem.Pointer {
	if d.isSmall {
		return mem.Pointer(new(int64))
	}
	return d.slabs.Slab(slab.Words).New()
}

// implementation decodes into an interface that has methods.
func (d *Decoder) implementation(pl *plan.Plan, p mem.Pointer, i int) int {
	v := new(any)
	end := d.dynamic(v, i, true)
	if end < 0 || *v == nil {
		return end
	}
	value := reflect.ValueOf(*v)
	if !value.Type().Implements(pl.Type) {
		if d.jump(end, i); d.kindAt(i) == wire.Object {
			class, _ := d.classAt(i)
			return d.fail(i, "a %.200s becomes a %T, which is not a %v", class.name, *v, pl.Type)
		}
		return d.mismatch(pl, i)
	}
	pl.Ref.Value(p).Set(value)
	return end
}

// mapPlan returns what the map at i becomes in an interface, or nil after a failure.
func (d *Decoder) mapPlan(i int) *plan.Plan {
	typ, next := d.mapHead(i)
	if next < 0 {
		return nil
	}
	if typ != nil {
		if pl := typ.meaningIn(d.set).registered; pl != nil {
			return pl
		}
	}
	return d.set.AnyMap
}

// listPlan is mapPlan for a list.
func (d *Decoder) listPlan(i int) *plan.Plan {
	typ, _, next := d.listHead(i)
	if next < 0 {
		return nil
	}
	if typ == nil {
		return d.set.AnyList
	}
	m := typ.meaningIn(d.set)
	switch {
	case m.registered != nil:
		return m.registered
	case m.array == nil:
		return d.set.AnyList
	case m.array.Elem.Decode != plan.Pointer || d.existing(m.array) != nil:
		return m.array
	case d.existing(d.set.AnyList) != nil:
		return d.set.AnyList
	}
	return d.arrayPlan(m.array, i)
}

// arrayPlan returns pl, the plan for an array of a registered class, unless the list
// at i holds a subclass, whose own fields that would lose.
func (d *Decoder) arrayPlan(pl *plan.Plan, start int) *plan.Plan {
	k, length, i, _ := d.openList(start)
	for ; length > 0 && i >= 0 && pl != d.set.AnyList; length-- {
		if i = d.definitions(i); i < 0 {
			break
		}
		item := i
		if i = d.skip(item); i < 0 {
			break
		}
		if d.in[item] == 'Q' {
			number, _ := d.head(item + 1)
			item = d.containers[number].start
		}
		if d.kindAt(item) == wire.Object {
			if class, _ := d.classAt(item); class.meaningIn(d.set).registered == pl.Elem {
				continue
			}
		}
		if d.in[item] != 'N' {
			pl = d.set.AnyList
		}
	}
	if i < 0 {
		return nil
	}
	d.jump(i, start)
	d.next = k
	d.depth--
	return pl
}
