package decode

import (
	"math"
	"reflect"
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// common is value with short cuts for the commonest cases.
func (d *Decoder) common(pl *plan.Plan, p mem.Pointer, i int) int {
	if i < len(d.in) {
		switch code := d.in[i]; {
		case pl.Decode == plan.String && wire.Forms[code].Kind == wire.String:
			return d.text((*string)(p), i)
		case pl.Decode == plan.Any && wire.Forms[code].Kind > wire.Reference:
			return d.dynamic((*any)(p), i, false)
		case pl.Decode == plan.Slice && wire.Forms[code].Kind == wire.List:
			return d.list(pl, p, i)
		case pl.Decode == plan.Struct && d.in.hasObject(i):
			return d.object(pl, p, i)
		case pl.Decode == plan.Pointer && d.in.hasObject(i):
			return d.newObject(pl, (*mem.Pointer)(p), i)
		}
	}
	return d.value(pl, p, i)
}

// value decodes the value at i, after any classes, to p.
func (d *Decoder) value(pl *plan.Plan, p mem.Pointer, i int) int {
	if i >= len(d.in) || d.in[i] == 'C' {
		if i = d.definitions(i); i < 0 {
			return i
		}
	}
	kind := d.kindAt(i)
	if kind <= wire.Reference {
		switch kind {
		case wire.Null:
			return i + 1
		case wire.Reference:
			return d.reference(pl, p, i)
		}
		return d.notAValue(i)
	}
	switch pl.Decode {
	case plan.Any:
		return d.dynamic((*any)(p), i, false)
	case plan.AnyKey:
		return d.anyKey((*any)(p), i)
	case plan.Interface:
		return d.implementation(pl, p, i)
	case plan.Pointer:
		return d.pointer(pl, (*mem.Pointer)(p), i)
	case plan.Custom:
		return d.custom(pl, p, i)
	}
	switch kind {
	case wire.Object:
		return d.anyObject(pl, p, i)
	case wire.List:
		return d.list(pl, p, i)
	case wire.Map:
		return d.anyMap(pl, p, i)
	case wire.Binary, wire.BinaryChunk:
		return d.binary(pl, p, i)
	}
	v, next := d.head(i)
	switch target := pl.Decode; {
	case next < 0:
	case kind == wire.String && target == plan.String:
		return d.text((*string)(p), i)
	case kind == wire.Double && target == plan.Float64:
		*(*float64)(p) = wire.DoubleOf(d.in[i], v)
	case kind == wire.Date && target == plan.Time:
		*(*time.Time)(p) = time.UnixMilli(wire.MillisOf(d.in[i], v))
	case kind == wire.Int && target == plan.Int32:
		*(*int32)(p) = int32(v)
	case (kind == wire.Int || kind == wire.Long) && target == plan.Int64:
		*(*int64)(p) = v
	case kind == wire.Bool && target == plan.Bool:
		*(*bool)(p) = v != 0
	case kind == wire.StringChunk && target == plan.String:
		return d.convertedText((*string)(p), i)
	case kind < wire.Int || kind > wire.Double || !isNumber(pl):
		return d.mismatch(pl, i)
	case kind == wire.Double:
		if f := wire.DoubleOf(d.in[i], v); !setFromDouble(pl, p, f) {
			return d.fail(i, "%v does not fit %v", f, pl.Type)
		}
	case !setFromInteger(pl, p, v):
		return d.fail(i, "%d does not fit %v", v, pl.Type)
	}
	return next
}

func (d *Decoder) mismatch(pl *plan.Plan, i int) int {
	return d.fail(i, "cannot decode %v into %v%s", d.kindAt(i), pl.Type, pl.Advice)
}

func isNumber(pl *plan.Plan) bool { return pl.Decode >= plan.Int32 && pl.Decode <= plan.Float64 }

// setFromInteger sets the number at p, and reports whether v fits it exactly.
func setFromInteger(pl *plan.Plan, p mem.Pointer, v int64) bool {
	f := float64(v)
	switch pl.Decode {
	case plan.Float64:
		*(*float64)(p) = f
	case plan.Float32:
		*(*float32)(p), f = float32(v), float64(float32(v))
	default:
		return pl.SetInteger(p, v)
	}
	return f < 1<<63 && int64(f) == v
}

// setFromDouble sets the float32 or integer at p, and reports whether f fits it.
func setFromDouble(pl *plan.Plan, p mem.Pointer, f float64) bool {
	if pl.Decode == plan.Float32 {
		*(*float32)(p) = float32(f)
		return math.IsInf(f, 0) || !math.IsInf(float64(float32(f)), 0)
	}
	return f >= -1<<63 && f < 1<<63 && f == math.Trunc(f) && pl.SetInteger(p, int64(f))
}

func (d *Decoder) binary(pl *plan.Plan, p mem.Pointer, i int) int {
	isListOfBytes := (pl.Decode == plan.Slice || pl.Decode == plan.Array) && pl.Elem.Decode == plan.Integer && pl.Elem.Size == 1
	if pl.Decode != plan.Bytes && !isListOfBytes {
		return d.mismatch(pl, i)
	}
	if pl.Type.Kind() == reflect.Slice && d.kindAt(i) == wire.BinaryChunk && !d.slabs.IsArena() {
		if joined, end := d.joinChunks(i, wire.Binary); end != 0 {
			*(*[]byte)(p) = joined
			return end
		}
	}
	size, end := d.measureBinary(i)
	switch {
	case end < 0:
	case pl.Type.Kind() == reflect.Slice && d.kindAt(i) == wire.Binary && !d.slabs.IsArena():
		*(*[]byte)(p) = d.slabs.Clone(d.in[end-size:end], d.inputLeft(i))
	case pl.Type.Kind() == reflect.Slice:
		*(*[]byte)(p) = d.slabs.Bytes(size, d.inputLeft(i))
		d.copyBinary(*(*[]byte)(p), i)
	case size > pl.Size:
		return d.refuse(i, end, "%d bytes do not fit %v", size, pl.Type)
	default:
		d.copyBinary(mem.Bytes(p, 0, size), i)
	}
	return end
}

// isShareable reports whether pointers of the type pl to the value at i should be equal.
func (d *Decoder) isShareable(pl *plan.Plan, i int) bool {
	return (pl.Elem.Decode == plan.Struct || pl.Elem.Decode == plan.Custom) && d.kindAt(i) >= wire.List
}

func (d *Decoder) pointer(pl *plan.Plan, p *mem.Pointer, i int) (end int) {
	if !d.isShareable(pl, i) {
		if d.indirections++; d.indirections > wire.MaxIndirections { // a pointer type can point to itself
			return d.tooDeep(i)
		}
		*p, end = d.allocate(pl.Elem, i)
		d.indirections--
		return end
	}
	if b := d.existing(pl); b != nil {
		*p = b.value
		return d.pass(i)
	}
	k, q := d.next, d.slabs.Slab(pl.Elem.Slab).New()
	d.remember(k, i, built{plan: pl.ID, value: q})
	if end = d.value(pl.Elem, q, i); end < 0 {
		d.withdraw(d.find(k, pl.ID))
	} else {
		*p = q
	}
	return end
}

// newObject is pointer for an object of one of the first classes. Where that is met for
// the first time, it does the work of all the layers down to the fields.
func (d *Decoder) newObject(pl *plan.Plan, p *mem.Pointer, i int) int {
	k, class := d.next, int(d.in[i])-wire.ShortObject
	if class >= len(d.classes) || k != len(d.containers) || d.methods > 0 || d.depth >= wire.MaxDepth ||
		pl.Elem.Decode != plan.Struct || pl.Elem.ClassField != nil {
		return d.pointer(pl, p, i)
	}
	b, q := d.classes[class].bindingTo(pl.Elem), d.slabs.Slab(pl.Elem.Slab).New()
	c := d.add(i)
	c.plan, c.value = pl.ID, q
	d.depth++
	d.next++
	end := d.fields(b, q, i+1)
	if end < 0 {
		d.withdraw(&d.containers[k].built)
		return end
	}
	*p = q
	return d.close(k, end)
}

// allocate decodes into new memory that no reference shares.
func (d *Decoder) allocate(pl *plan.Plan, i int) (p mem.Pointer, end int) {
	if d.isSmall && pl.Decode <= plan.Float64 && pl.Decode != plan.Unsupported {
		p = d.newWord()
	} else {
		p = d.slabs.Slab(pl.Slab).New()
	}
	return p, d.common(pl, p, i)
}
