package decode

import (
	"fmt"
	"reflect"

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
		return d.sharedMap(pl, p, b, start)
	}
	var class *definition
	var i, size int
	if d.kindAt(start) == wire.Map {
		_, i = d.mapHead(start)
	} else if pl.Key.Decode != plan.String && pl.Key.Decode != plan.Any {
		return d.mismatch(pl, start)
	} else if class, i = d.classAt(start); i >= 0 {
		// Each such map repeats the names, and takes its room before any value is read.
		if size = len(class.fields); !d.charge(start, class.nameCosts+int64(size)) {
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
	if d.replays > 0 && d.find(k, pl.ID) != nil && !d.charge(start, entryCost*int64(size)) { // it has been made before
		return wire.Failed
	}
	d.slabs.MakeMap(pl.Access, p, size)
	d.remember(k, start, built{plan: pl.ID, value: *(*mem.Pointer)(p)})
	if class == nil && pl == d.set.FieldMap {
		i = d.namedEntries(*(*map[string]any)(p), i, nil)
	}
	if i >= 0 && i < len(d.in) && d.in[i] == 'Z' && class == nil {
		i++
	} else if i >= 0 {
		i = d.entries(pl, p, class, i)
	}
	if i < 0 {
		d.withdraw(d.find(k, pl.ID))
		return i
	}
	if b := d.find(k, pl.ID); !b.shared && b.value != nil {
		pl.Access.Fit(p, size)
		b.value = *(*mem.Pointer)(p)
	}
	return d.close(k, i)
}

// sharedMap sets the map at p to b, which the container at start has become before.
func (d *Decoder) sharedMap(pl *plan.Plan, p mem.Pointer, b *built, start int) int {
	if *(*mem.Pointer)(p) = b.value; d.methods > 0 && !d.lend(start, pl.Access.Len(p)) {
		return wire.Failed
	}
	return d.pass(start)
}

// entries adds to the map at p: the fields of class, or if that is nil, pairs up to their end.
func (d *Decoder) entries(pl *plan.Plan, p mem.Pointer, class *definition, i int) int {
	key, value := d.cells.Take(pl.Key), d.cells.Take(pl.Elem)
	isPlain := class == nil && pl.Key.Decode <= plan.String && pl.Elem.Decode <= plan.String
	for n := 0; ; n++ {
		if isPlain {
			i = d.plainEntries(pl, p, i)
		}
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

// scalar is room for a key or a value of a map.
type scalar struct {
	Number int64
	Text   string
}

// stepInto returns the step that reads a scalar of pl into the kth of an array.
func stepInto(pl *plan.Plan, k int) step {
	s := step{kind: pl.Decode, takes: ownKinds[pl.Decode], offset: k * int(reflect.TypeFor[scalar]().Size())}
	if s.kind == plan.String {
		s.offset += 8 // past the number
	}
	return s
}

// plainEntries adds entries to the map at p while their scalars need no conversion, and
// returns where it has stopped. It reads each as a struct of two fields.
func (d *Decoder) plainEntries(pl *plan.Plan, p mem.Pointer, i int) int {
	steps, entry := [...]step{stepInto(pl.Key, 0), stepInto(pl.Elem, 1)}, mem.Pointer(&d.entry)
	for {
		n, end := d.in.plainFields(&d.window, steps[:], 0, entry, i)
		if n < len(steps) {
			d.entry = [2]scalar{}
			return i
		}
		pl.Access.Put(p, mem.Add(entry, steps[0].offset), mem.Add(entry, steps[1].offset))
		i = end
	}
}

// namedEntries adds entries to the commonest type of map while their keys are plain strings, and returns
// where it has stopped. null stands for a null value.
func (d *Decoder) namedEntries(m map[string]any, i int, null any) int {
	for d.in.has(i, wire.String) {
		var key string
		var value any
		if d.in.hasShortText(i, &d.window) && d.in.isASCII(i) {
			key, i = d.in.cut(i, &d.window)
		} else if i = d.text(&key, i); i < 0 {
			return d.failure.InKey()
		}
		if i = d.anyValue(&value, i); i < 0 {
			return d.failure.InEntry(key)
		}
		if value == nil {
			value = null
		}
		m[key] = value
	}
	return i
}

// key decodes the key of a map, whose first code is within the input.
func (d *Decoder) key(pl *plan.Plan, p mem.Pointer, i int) int {
	if kind := d.kindAt(i); pl.Decode == plan.Any && (kind < wire.Bool || kind > wire.String) {
		pl = d.set.AnyKey
	}
	end := d.common(pl, p, i)
	if end < 0 {
		return end
	}
	return d.checkKey(pl, p, i, end)
}

// checkKey returns end if the key at p, which was read from i on, can be hashed.
func (d *Decoder) checkKey(pl *plan.Plan, p mem.Pointer, i, end int) int {
	if pl.Decode <= plan.String || pl.Decode == plan.Any || pl.Decode == plan.AnyKey || pl.Ref.Value(p).Comparable() {
		return end
	}
	return d.refuse(i, end, "a %T cannot be the key of a Go map", pl.Ref.Value(p).Interface())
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
	var hasNumbers, hasKnown, hasValue bool
	var example string // a key whose value is not null
	for key := new(string); d.need(i + 1); *key = "" {
		if d.in[i] == 'Z' {
			if hasValue && !hasKnown && pl.NeedsKnownField() {
				return d.refuse(start, i+1, "%v has none of the keys of a map, such as %.40q%s", pl.Type, example, pl.Advice)
			}
			return d.close(k, i+1)
		}
		at := i
		if kind := d.kindAt(i); pl.RestField != nil && kind >= wire.Bool && kind <= wire.Double {
			i, hasNumbers = d.numberAsName(key, i), true
		} else {
			i = d.value(d.set.String, mem.Pointer(key), i)
		}
		if i < 0 {
			return d.failure.InKey()
		}
		if hasNumbers && hasRest(pl, p, *key) {
			return d.refuse(at, i, "two keys of a map are both spelled %.100q", *key)
		}
		f := pl.Field(*key)
		if f != nil && f.In(p) != nil {
			f.Plan.Zero(f.In(p)) // a key can come twice
		}
		value := i
		if i = d.field(pl, p, f, *key, value); i < 0 {
			return d.failure.InField(*key)
		}
		// Dubbo's generic calls send an object as a map, with its class under this key.
		if hasKnown = hasKnown || f != nil; !hasValue && d.in[value] != 'N' && *key != "class" {
			hasValue, example = true, *key
		}
	}
	return wire.Failed
}

// numberAsName reads a number or boolean as the name of a field.
func (d *Decoder) numberAsName(name *string, i int) int {
	var v any
	i = d.dynamic(&v, i, false)
	*name = fmt.Sprint(v)
	return i
}

// hasRest reports whether the struct at p has an undeclared field of that name.
func hasRest(pl *plan.Plan, p mem.Pointer, name string) bool {
	_, ok := (*(*map[string]any)(pl.RestField.Reach(p)))[name]
	return ok
}
