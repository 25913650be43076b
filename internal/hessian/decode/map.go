package decode

import (
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// mapHead reads the type, if any, of the map at i.
func (d *Decoder) mapHead(i int) (typ *definition, next int) {
	if d.in[i] == 'M' {
		return d.typeAt(i + 1)
	}
	return nil, i + 1
}

// anyMap decodes a map into whatever can take one.
func (d *Decoder) anyMap(pl *plan.Plan, p mem.Pointer, i int) int {
	switch pl.Decode {
	case plan.Map:
		return d.mapOf(pl, p, i)
	case plan.Struct:
		return d.structFromMap(pl, p, i)
	}
	return d.mismatch(pl, i)
}

// mapOf decodes a map, or the fields of an object, into the map at p.
func (d *Decoder) mapOf(pl *plan.Plan, p mem.Pointer, start int) int {
	if b := d.existing(pl); b != nil {
		if *(*mem.Pointer)(p) = b.value; d.methods > 0 && !d.lend(start, pl.Access.Len(p)) {
			return wire.Failed
		}
		return d.pass(start)
	}
	var class *definition
	var i, size int
	if d.kindAt(start) == wire.Map {
		_, i = d.mapHead(start)
	} else if pl.Key.Decode != plan.String && pl.Key.Decode != plan.Any {
		return d.mismatch(pl, start)
	} else if class, i = d.classAt(start); i >= 0 {
		// Each such map repeats the names, and takes its room before any value is read.
		if size = len(class.fields); !d.charge(start, len(class.raw)+size) {
			return wire.Failed
		}
	}
	if i < 0 {
		return i
	}
	k := d.open(start)
	if k < 0 {
		return k
	}
	if class == nil && pl.Key.Decode <= plan.Time && pl.Elem.Decode <= plan.Time {
		// Scalars are quicker to count than a map is to grow.
		values, end := d.skipToEnd(i, true)
		if end < 0 {
			return end
		}
		d.jump(end, i)
		size, d.next = values/2, k+1
	}
	size = min(size, len(d.in)-i)
	d.slabs.MakeMap(pl.Access, p, size)
	d.remember(k, start, built{plan: pl.ID, value: *(*mem.Pointer)(p)})
	if i = d.entries(pl, p, class, i); i < 0 {
		d.withdraw(d.find(k, pl.ID))
		return i
	}
	if b := d.find(k, pl.ID); !b.shared && b.value != nil {
		pl.Access.Fit(p, size)
		b.value = *(*mem.Pointer)(p)
	}
	return d.close(k, i)
}

// entries adds to the map at p: the fields of class, or if that is nil, pairs up to their end.
func (d *Decoder) entries(pl *plan.Plan, p mem.Pointer, class *definition, i int) int {
	key, value := d.cells.Take(pl.Key), d.cells.Take(pl.Elem)
	for n := 0; ; n++ {
		switch {
		case class == nil && !d.need(i+1):
			return wire.Failed
		case class == nil && d.in[i] == 'Z':
			i++
			fallthrough
		case class != nil && n == len(class.fields):
			d.cells.Free(pl.Elem, value)
			d.cells.Free(pl.Key, key)
			return i
		case class != nil && pl.Key.Decode == plan.String:
			*(*string)(key) = class.fields[n]
		case class != nil:
			*(*any)(key) = mem.Pack(d.set.String.Word, mem.Pointer(&class.fields[n]))
		default:
			if i = d.key(pl.Key, key, i); i < 0 {
				return d.failure.InKey()
			}
		}
		if i = d.common(pl.Elem, value, i); i < 0 {
			if class != nil {
				return d.failure.InField(class.fields[n])
			}
			return d.failure.InEntry(pl.Key.Ref.Value(key).Interface())
		}
		pl.Access.Put(p, key, value)
		key, value = d.cells.Next(pl.Key, key), d.cells.Next(pl.Elem, value)
	}
}

// key decodes the key of a map, and checks that it can be hashed.
func (d *Decoder) key(pl *plan.Plan, p mem.Pointer, i int) int {
	end := d.common(pl, p, i)
	if end < 0 || pl.Decode <= plan.String || pl.Decode == plan.Any && d.kindAt(i) >= wire.Bool && d.kindAt(i) <= wire.String {
		return end
	}
	if key := pl.Ref.Value(p); !key.Comparable() {
		return d.fail(i, "a %T cannot be the key of a Go map", key.Interface())
	}
	return end
}

// structFromMap decodes a map whose keys name fields.
func (d *Decoder) structFromMap(pl *plan.Plan, p mem.Pointer, start int) int {
	typ, i := d.mapHead(start)
	if i < 0 {
		return i
	}
	k := d.open(start)
	if k < 0 || typ != nil && pl.ClassField != nil && !d.setClass(pl, p, typ, start) {
		return wire.Failed
	}
	for key := new(string); d.need(i + 1); *key = "" {
		if d.in[i] == 'Z' {
			return d.close(k, i+1)
		}
		if i = d.value(d.set.String, mem.Pointer(key), i); i < 0 {
			return d.failure.InKey()
		}
		f := pl.Field(*key)
		if f != nil && f.In(p) != nil {
			f.Plan.Zero(f.In(p)) // a key can come twice
		}
		if i = d.field(pl, p, f, *key, i); i < 0 {
			return d.failure.InField(*key)
		}
	}
	return wire.Failed
}
