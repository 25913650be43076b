package decode

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/slab"
)

// boxes are the slabs for the values that an any points to, and for its lists.
type boxes struct{ floats, slices, shortLists, longLists, members *slab.Slab }

var (
	sliceKind     = slab.NewKind(reflect.TypeFor[[]any]())
	shortListKind = slab.NewKind(reflect.TypeFor[any]())
	longListKind  = slab.NewKind(reflect.TypeFor[any]())
	memberKind    = slab.NewUnsharedKind(reflect.TypeFor[member[any]]())
	objectKind    = slab.NewMapKind(reflect.TypeFor[map[string]any](), mapaccess.Typed[string, any]())

	stringWord = mem.TypeOf(reflect.TypeFor[string]())
	numberWord = mem.TypeOf(reflect.TypeFor[json.Number]())
	floatWord  = mem.TypeOf(reflect.TypeFor[float64]())
	sliceWord  = mem.TypeOf(reflect.TypeFor[[]any]())

	// emptyList can be shared, since nothing can be written through it.
	emptyList any = []any{}
)

func (b *boxes) init(g *slab.Group) {
	*b = boxes{g.Slab(slab.Words), g.Slab(sliceKind), g.Slab(shortListKind), g.Slab(longListKind), g.Slab(memberKind)}
}

// box returns v, whose type word is typ, in the memory at p.
func box[T any](p mem.Pointer, typ mem.Type, v T) any {
	*(*T)(p) = v
	return mem.Pack(typ, p)
}

func decodeAny(d *Decoder, pl *plan, p mem.Pointer, i int) (next int) {
	target := (*any)(p)
	switch (*target).(type) {
	case nil:
	case string, float64, bool, []any, map[string]any:
		if d.Byte(i) > ' ' {
			return d.replaceAny(p, i)
		}
		return decodeInterface(d, pl, p, i)
	default:
		return decodeInterface(d, pl, p, i)
	}
	*target, next = d.any(i)
	return next
}

// replaceAny decodes over an empty interface that holds something other than a pointer.
func (d *Decoder) replaceAny(p mem.Pointer, i int) int {
	isNumber := startsNumber(d.Byte(i))
	v, next := d.any(i)
	if v != nil || !isNumber { // v1 leaves it alone for a number that is out of range
		*(*any)(p) = v
	}
	return next
}

// any returns the value at or after i.
func (d *Decoder) any(i int) (v any, next int) {
	switch c := d.Byte(i); {
	case c == '"':
		var s string
		if end := d.HopPlain(i + 1); d.Byte(end) == '"' && d.slabs.HasRoom() {
			s, next = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1), end+1
			if d.slabs.HasBox() {
				return mem.Pack(stringWord, d.slabs.ShortBox(s)), next
			}
		} else {
			s, next = d.longString(i)
		}
		return mem.Pack(stringWord, d.slabs.Box(s)), next
	case startsNumber(c):
		if d.UseNumber {
			s, next := d.numberText(i)
			return mem.Pack(numberWord, d.slabs.Box(s)), next
		}
		f, next := number.ParseFloat(d.Base, i)
		if next == 0 {
			var ok bool
			if f, next, ok = d.rareFloat(i); next < 0 {
				return nil, next
			} else if !ok && d.Strict {
				return 0.0, d.strictlyHuge(i, next)
			} else if !ok {
				return d.hugeNumber(i, next), next
			}
		}
		return box(d.boxes.floats.New(), floatWord, f), next
	case c == '{':
		return d.anyObject(i)
	case c == '[':
		return d.anyList(i)
	case d.Word(i) == scan.Null:
		return nil, i + len("null")
	case d.Word(i) == scan.True:
		return true, i + len("true")
	case c == 'f' && d.Word(i+1) == scan.False:
		return false, i + len("false")
	case c <= ' ' || c == 'n' || c == 't' || c == 'f':
		if i = d.settle(i); i >= 0 {
			return d.any(i)
		}
	}
	return nil, scan.Bad
}

// rareFloat reads any number, slowly. It fails for one that is out of range.
func (d *Decoder) rareFloat(i int) (f float64, next int, ok bool) {
	if next = d.SkipNumber(i); next < 0 {
		return 0, next, false
	}
	f, err := strconv.ParseFloat(mem.StringOf(d.Bytes(i, next)), 64)
	return f, next, err == nil
}

func (d *Decoder) anyList(start int) (v any, next int) {
	i, more := d.Open(start, ']')
	if !more {
		return emptyList, i
	}
	// The first elements wait on the stack, where they cost no write barriers.
	var first [4]any
	var long *slab.Slab
	n := 0
	for ; more; n++ {
		var element any
		if element, i = d.any(i); i >= 0 && d.Byte(i) == ',' {
			if i++; d.Byte(i) <= ' ' {
				i = d.HopSpace(i)
			}
		} else {
			i, more = d.Next(i, ']')
		}
		if n < len(first) {
			first[n] = element
			continue
		}
		if long == nil {
			long = d.boxes.longLists.Begin()
			for _, earlier := range first {
				*(*any)(long.Add()) = earlier
			}
		}
		if long.Full() {
			long.Extend()
		}
		*(*any)(long.Take()) = element
	}
	var elements []any
	if long != nil {
		elements = mem.Elements[any](long.End(n), n)
	} else {
		elements = mem.Elements[any](d.boxes.shortLists.Array(n), n)
		for k := range elements {
			elements[k] = first[k]
		}
	}
	return box(d.boxes.slices.New(), sliceWord, elements), i
}

// longKey is [Decoder.longString] for a key that must be new to names, if the call is strict.
func (d *Decoder) longKey(names *scan.Names, i int) (key string, next int) {
	content, next := d.Unquote(i)
	key = d.slabs.String(content, d.inputLeft(i))
	if d.Strict && next >= 0 && !d.AddName(names, content, i) {
		return "", stop
	}
	return key, next
}

func (d *Decoder) anyObject(start int) (v any, next int) {
	// The latest members wait on the stack, where they cost no write barriers.
	var latest [16]member[any]
	var earlier *slab.Slab
	n, total := 0, 0
	i, more := d.Open(start, '}')
	names := new(scan.Names)
	for more {
		if n == len(latest) {
			if earlier == nil {
				earlier = d.boxes.members.Begin()
			}
			for k := range latest {
				*(*member[any])(earlier.Add()) = latest[k]
			}
			n, total = 0, total+n
		}
		var key string
		if d.Byte(i) != '"' {
			i = scan.Bad
			break
		}
		if end := d.HopPlain(i + 1); mem.Load16(d.Base, end) == '"'|':'<<8 && d.slabs.HasRoom() {
			if d.Strict && !d.AddName(names, d.Bytes(i+1, end), i) {
				i = stop
				break
			}
			key = d.slabs.ShortString(mem.Add(d.Base, i+1), end-i-1)
			if i = end + 2; d.Byte(i) == ' ' {
				i++
			}
		} else {
			key, i = d.longKey(names, i)
			if i = d.Colon(i); i < 0 {
				break
			}
		}
		latest[n].key = key
		latest[n].value, i = d.any(i)
		n++
		if i >= 0 && d.Byte(i) == ',' {
			if i++; d.Byte(i) != '"' {
				i = d.SkipSpace(d.HopSpace(i))
			}
		} else if i, more = d.Next(i, '}'); !more {
			break
		}
	}
	d.CloseNames(names)
	object := makeMap[any](d, objectKind, total+n)
	if earlier != nil {
		insert(object, earlier, total)
		earlier.Discard()
	}
	for k := range n {
		object[latest[k].key] = latest[k].value
	}
	return fitted(object, objectKind, total+n), i
}
