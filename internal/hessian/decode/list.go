package decode

import (
	"math"
	"math/bits"
	"reflect"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// openEnded is the length of a list that ends with a code.
const openEnded = -1

// listHead reads the type, if any, and the length of the list at i.
func (d *Decoder) listHead(i int) (typ *definition, length, next int) {
	code := d.in[i]
	if next = i + 1; code == 'U' || code == 'V' || code&^7 == wire.ShortTypedList {
		if typ, next = d.typeAt(next); next < 0 {
			return nil, 0, next
		}
	}
	switch code {
	case 'U', 'W':
		return typ, openEnded, next
	case 'V', 'X':
		at := next
		if length, next = d.count(at, math.MaxInt32, "a length"); next < 0 {
			return nil, 0, next
		}
		// Each item has a byte of its own, which also bounds the lengths of nested lists together.
		if d.isNew(at) {
			if length > math.MaxInt-max(next, d.declared) {
				return nil, 0, d.malformed(at, "a list of %d items is too long", length)
			}
			if d.declared += length; !d.need(max(next+length, d.declared)) {
				return nil, 0, wire.Failed
			}
		}
		return typ, length, next
	}
	return typ, int(code & 7), next
}

// openList enters the list at i. It counts the items of an open-ended one, and then
// returns the length of its last code as tail.
func (d *Decoder) openList(i int) (k, length, first, tail int) {
	if k = d.open(i); k < 0 {
		return k, 0, wire.Failed, 0
	}
	if _, length, first = d.listHead(i); length != openEnded {
		return k, length, first, 0
	}
	length, end := d.skipToEnd(first, false)
	if end < 0 {
		return k, 0, end, 0
	}
	d.jump(end, first)
	d.next = k + 1
	return k, length, first, 1
}

// list decodes a list into the slice or array at p.
func (d *Decoder) list(pl *plan.Plan, p mem.Pointer, start int) int {
	if pl.Decode != plan.Slice && pl.Decode != plan.Array && pl.Decode != plan.Bytes {
		if pl.TakesList() {
			return d.mapOfLists(pl, p, nil, start)
		}
		return d.mismatch(pl, start)
	}
	// Bytes are not shared, since they would be written in full each time.
	if b := d.existing(pl); b != nil && pl.Decode != plan.Bytes {
		if !d.lend(start, int(b.length)) {
			return wire.Failed
		}
		*(*mem.Slice)(p) = b.slice()
		return d.pass(start)
	}
	k, length, i, tail := d.openList(start)
	switch {
	case i < 0:
	case pl.Decode != plan.Slice && pl.Type.Kind() == reflect.Array:
		if length > pl.Type.Len() {
			return d.fail(start, "%d items do not fit %v", length, pl.Type)
		}
		i = d.items(pl.Elem, p, length, i)
	case length == 0:
		*(*mem.Slice)(p) = mem.EmptySlice()
	case pl.Elem.Size > 0 && length > math.MaxInt/pl.Elem.Size:
		return d.fail(start, "%d items do not fit %v", length, pl.Type)
	case d.replays > 0 && d.find(k, pl.ID) != nil && !d.charge(start, memoryCost(pl.Elem, length)): // it has been made before
		return wire.Failed
	default:
		data := d.slabs.Slab(pl.Elem.Slab).Array(length)
		d.remember(k, start, built{plan: pl.ID, value: data, length: int32(length)})
		if i = d.items(pl.Elem, data, length, i); i < 0 {
			d.withdraw(d.find(k, pl.ID))
		} else {
			*(*mem.Slice)(p) = mem.Slice{Data: data, Len: length, Cap: length}
		}
	}
	if i < 0 {
		return i
	}
	return d.close(k, i+tail)
}

// items decodes length values to the array at p.
func (d *Decoder) items(pl *plan.Plan, p mem.Pointer, length, i int) int {
	for n := 0; n < length; n++ {
		if isNumber(pl) {
			if n, i = d.numbers(pl.Decode, p, n, length, i); n == length {
				break
			}
		}
		switch q := mem.Add(p, n*pl.Size); {
		case pl.Decode == plan.Pointer && d.in.hasObject(i):
			i = d.newObject(pl, (*mem.Pointer)(q), i)
		case pl.Decode == plan.String && d.in.has(i, wire.String):
			i = d.text((*string)(q), i)
		default:
			i = d.common(pl, q, i)
		}
		if i < 0 {
			return d.failure.InItem(n)
		}
	}
	return i
}

// numbers decodes items from the nth on, while they need no conversion.
func (d *Decoder) numbers(target plan.Kind, p mem.Pointer, n, length, i int) (done, next int) {
	for base, last := mem.Data(d.in), len(d.in)-wire.MaxHead; n < length && i <= last && i >= 8; n++ {
		code := mem.Load8(base, i)
		// The two long forms of a double get a branch, so that the next item need not wait for a size from the table.
		switch {
		case target == plan.Float64 && code == 'D':
			*mem.At[float64](p, 8*n) = math.Float64frombits(bits.ReverseBytes64(mem.Load64(base, i+1)))
			i += 1 + 8
			continue
		case target == plan.Float64 && code == wire.Thousandths:
			*mem.At[float64](p, 8*n) = wire.DoubleOf(wire.Thousandths, int64(int32(bits.ReverseBytes32(mem.Load32(base, i+1)))))
			i += 1 + 4
			continue
		}
		form := &wire.Forms[code]
		next := i + int(form.Size)
		switch v := form.Number(base, next); {
		case target == plan.Float64 && form.Kind == wire.Double:
			*mem.At[float64](p, 8*n) = wire.DoubleOf(code, v)
		case target == plan.Int64 && form.Kind == wire.Long:
			*mem.At[int64](p, 8*n) = v
		case target == plan.Int32 && form.Kind == wire.Int:
			*mem.At[int32](p, 4*n) = int32(v)
		default:
			return n, i
		}
		i = next
	}
	return n, i
}
