package decode

import (
	"reflect"
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// standsFor reports whether an object of in's class decodes into pl as the value that it stands for. in may be nil.
func standsFor(in *plan.StandIn, pl *plan.Plan) bool {
	switch {
	case in == nil:
		return false
	case in.Form == plan.Scalar:
		return pl.Decode == plan.String || isNumber(pl)
	case in.Form == plan.Duration:
		return pl.Type == reflect.TypeFor[time.Duration]()
	}
	return true
}

// standIn decodes the value that the object at i stands for.
func (d *Decoder) standIn(pl *plan.Plan, p mem.Pointer, class *definition, i int) int {
	switch in := class.standIn; {
	case in.Form == plan.Lost:
		return d.fail(i, "Java has sent a %.200s, which does not list its contents; copy it to an ArrayList, HashSet or HashMap there", class.name)
	case in.Form == plan.Wrapped, in.Form == plan.Scalar, in.Form == plan.Counted && pl.TakesList():
		return d.object(d.set.Holder(pl, in), p, i)
	case in.Form == plan.Duration:
		return d.duration(d.set.Holder(pl, in), (*time.Duration)(p), i)
	case pl.Decode == plan.Map:
		return d.mapOfLists(pl, p, in, i)
	case in.Form == plan.Counted && (pl.Decode == plan.Slice || pl.Decode == plan.Bytes && pl.Type.Kind() == reflect.Slice):
		return d.counted(pl, p, in, i)
	}
	return d.wrongClass(pl, class, i)
}

func (d *Decoder) duration(holder *plan.Plan, p *time.Duration, i int) int {
	var parts struct {
		seconds int64
		nanos   int32
	}
	end := d.object(holder, mem.Pointer(&parts), i)
	if end < 0 {
		return end
	}
	var fits bool
	if *p, fits = plan.DurationOf(parts.seconds, parts.nanos); !fits {
		return d.refuse(i, end, "%d seconds and %d nanoseconds do not fit time.Duration", parts.seconds, parts.nanos)
	}
	return end
}

// lists is the holder of two slices.
type lists struct{ first, second mem.Slice }

// mapOfLists decodes the keys and values of a stand-in into the map at p, or if in is nil, a list into a set.
func (d *Decoder) mapOfLists(pl *plan.Plan, p mem.Pointer, in *plan.StandIn, start int) int {
	if b := d.existing(pl); b != nil {
		return d.sharedMap(pl, p, b, start)
	}
	k := d.next
	d.slabs.MakeMap(pl.Access, p, 0) // before its entries, which may refer to it
	d.remember(k, start, built{plan: pl.ID, value: *(*mem.Pointer)(p)})
	var l lists
	end := d.value(d.set.Holder(pl, in), mem.Pointer(&l), start)
	switch {
	case end < 0:
	case in != nil && l.first.Len != l.second.Len:
		end = d.refuse(start, end, "a map has %d keys and %d values", l.first.Len, l.second.Len)
	case !d.charge(start, entryCost*int64(l.first.Len)):
		end = wire.Failed
	}
	member := true // is the value in a set, of which a struct{} takes nothing
	for n := 0; n < l.first.Len && end >= 0; n++ {
		key, value := mem.Add(l.first.Data, n*pl.Key.Size), mem.Pointer(&member)
		if in != nil {
			value = mem.Add(l.second.Data, n*pl.Elem.Size)
		}
		if end = d.checkKey(pl.Key, key, start, end); end >= 0 {
			pl.Access.Put(p, key, value)
		}
	}
	if end < 0 {
		d.withdraw(d.find(k, pl.ID))
	}
	return end
}

// counted decodes a multiset into the slice at p, where each item stands as often as it counts.
func (d *Decoder) counted(pl *plan.Plan, p mem.Pointer, in *plan.StandIn, start int) int {
	var l lists
	end := d.object(d.set.Holder(pl, in), mem.Pointer(&l), start)
	if end < 0 {
		return end
	}
	if l.first.Len != l.second.Len {
		return d.refuse(start, end, "a multiset has %d items and %d counts", l.first.Len, l.second.Len)
	}
	counts, total := mem.Elements[int32](l.second.Data, l.second.Len), 0
	for _, count := range counts {
		if count < 0 {
			return d.refuse(start, end, "an item of a multiset occurs %d times", count)
		}
		if total += int(count); !d.charge(start, 1+memoryCost(pl.Elem, int(count))) {
			return wire.Failed
		}
	}
	all, at := reflect.MakeSlice(pl.Type, total, total), 0
	for n, count := range counts {
		for range count {
			all.Index(at).Set(pl.Elem.Ref.Value(mem.Add(l.first.Data, n*pl.Elem.Size)))
			at++
		}
	}
	pl.Ref.Value(p).Set(all)
	return end
}
