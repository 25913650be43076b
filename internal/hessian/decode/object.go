package decode

import (
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// anyObject decodes an object into whatever can take one.
func (d *Decoder) anyObject(pl *plan.Plan, p mem.Pointer, i int) int {
	switch pl.Decode {
	case plan.Struct:
		return d.object(pl, p, i)
	case plan.IntEnum, plan.StringEnum:
		return d.enum(pl, p, i)
	}
	class, next := d.classAt(i)
	switch {
	case next < 0:
		return next
	case standsFor(class.standIn, pl):
		return d.standIn(pl, p, class, i)
	case pl.Decode == plan.Map && !pl.IsSet: // which would take the names of the fields for its members
		return d.mapOf(pl, p, i)
	case pl.Decode == plan.Time && class.meaningIn(d.set).registered != nil:
		v := new(any)
		end := d.dynamic(v, i, false)
		if timed, ok := (*v).(interface{ Time() time.Time }); ok && end >= 0 {
			*(*time.Time)(p) = timed.Time()
			return end
		} else if end < 0 {
			return end
		}
		d.jump(end, i)
	}
	return d.wrongClass(pl, class, i)
}

func (d *Decoder) wrongClass(pl *plan.Plan, class *definition, i int) int {
	return d.fail(i, "cannot decode a %.200s into %v%s", class.name, pl.Type, pl.Advice)
}

// object decodes an object into the struct at p.
func (d *Decoder) object(pl *plan.Plan, p mem.Pointer, start int) int {
	class, i := d.classAt(start)
	if i < 0 {
		return i
	}
	k := d.open(start)
	if k < 0 || pl.ClassField != nil && !d.setClass(pl, p, class, start) {
		return wire.Failed
	}
	if i = d.fields(class.bindingTo(pl), p, i); i < 0 {
		return i
	}
	return d.close(k, i)
}

// fields decodes the values of an object, which start at i.
func (d *Decoder) fields(b *binding, p mem.Pointer, i int) int {
	if b.holdsNothing {
		const most = 5
		return d.fail(i, "%v has none of the fields of a %.200s, such as %.40q%s",
			b.plan.Type, b.class.name, b.class.fields[:min(len(b.class.fields), most)], b.plan.Advice)
	}
	for n := 0; n < len(b.steps); n++ {
		if n, i = d.in.plainFields(&d.window, b.steps, n, p, i); n == len(b.steps) {
			break
		}
		switch s := &b.steps[n]; { // the first cases spare two or more calls
		case s.kind == plan.String && d.in.has(i, wire.String):
			i = d.text(mem.At[string](p, s.offset), i)
		case s.kind == plan.Pointer && d.in.hasObject(i):
			i = d.newObject(s.field.Plan, mem.At[mem.Pointer](p, s.offset), i)
		case s.kind == plan.Slice && d.in.has(i, wire.List):
			i = d.list(s.field.Plan, mem.Add(p, s.offset), i)
		case s.kind == plan.Map && d.in.has(i, wire.Map):
			i = d.mapOf(s.field.Plan, mem.Add(p, s.offset), i)
		default:
			i = d.step(b, n, p, i)
		}
		if i < 0 {
			return d.failure.InField(b.class.fields[n])
		}
	}
	return i
}

// step decodes the nth value of an object.
func (d *Decoder) step(b *binding, n int, p mem.Pointer, i int) int {
	switch s := &b.steps[n]; {
	case s.kind != plan.Unsupported:
		return d.common(s.field.Plan, mem.Add(p, s.offset), i)
	case s.hidden:
		return d.skip(i)
	default:
		return d.field(b.plan, p, s.field, b.class.fields[n], i)
	}
}

func (d *Decoder) setClass(pl *plan.Plan, p mem.Pointer, class *definition, i int) bool {
	*(*string)(pl.ClassField.Reach(p)) = class.name
	return d.charge(i, nameCost(class.name))
}

// field decodes the value of the given name into the struct at p. f is its field, if it has one.
func (d *Decoder) field(pl *plan.Plan, p mem.Pointer, f *plan.Field, name string, i int) int {
	switch {
	case !d.need(i + 1):
		return wire.Failed
	case f != nil && d.in[i] == 'N':
		return i + 1 // and an embedded pointer stays nil
	case f != nil:
		return d.value(f.Plan, f.Reach(p), i)
	case pl.RestField == nil:
		return d.skip(i)
	case !d.charge(i, nameCost(name)), d.referring > 0 && !d.charge(i, entryCost):
		return wire.Failed
	}
	value := new(any)
	if i = d.value(d.set.Any, mem.Pointer(value), i); i >= 0 {
		rest := (*map[string]any)(pl.RestField.Reach(p))
		if *rest == nil {
			*rest = map[string]any{}
		}
		(*rest)[name] = *value
	}
	return i
}

// enum decodes an object that has a name.
func (d *Decoder) enum(pl *plan.Plan, p mem.Pointer, i int) int {
	if class, next := d.classAt(i); next >= 0 && class.bindingTo(pl.Elem).holdsNothing {
		return d.wrongClass(pl, class, i)
	}
	cell := (*string)(d.cells.Take(pl.Elem))
	end := d.object(pl.Elem, mem.Pointer(cell), i)
	name := *cell
	*cell = ""
	d.cells.Free(pl.Elem, mem.Pointer(cell))
	switch {
	case end < 0:
	case name == "":
		return d.refuse(i, end, "cannot decode an object without a name into %v", pl.Type)
	case pl.Decode == plan.StringEnum:
		*(*string)(p) = name
	case !pl.SetEnum(p, name):
		return d.refuse(i, end, "%.100q is not a constant of %v", name, pl.Type)
	}
	return end
}
