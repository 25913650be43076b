package hessiantest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Writer writes model values as one stream.
type Writer struct {
	// Rand chooses among the legal forms of each value. If it is nil, the choices are Java's.
	Rand  *rand.Rand
	Bytes []byte

	classes []string
	types   []string
	refs    map[any]int
}

// Write returns the stream of the values in the forms that Java picks.
func Write(values ...any) []byte {
	var w Writer
	for _, v := range values {
		w.Value(v)
	}
	return w.Bytes
}

// Value writes v. For the sake of short tests it takes an int for an int32.
func (w *Writer) Value(v any) {
	for w.oneIn(40) {
		w.define(&Object{Class: "model.Unused", Names: []string{"x"}})
	}
	switch v := v.(type) {
	case nil:
		w.put('N', 0, 0)
	case bool:
		w.put(map[bool]int64{false: 'F', true: 'T'}[v], 0, 0)
	case int:
		w.int(v)
	case int32:
		w.int(int(v))
	case int64:
		w.long(v)
	case float64:
		w.double(v)
	case Date:
		if minutes := int64(v) / 60000; w.may(v%60000 == 0 && fits(minutes, 32)) {
			w.put('K', minutes, 4)
		} else {
			w.put('J', int64(v), 8)
		}
	case string:
		w.text(v)
	case []byte:
		w.binary(v)
	case *List:
		if w.first(v) {
			w.list(v)
		}
	case *Map:
		if w.first(v) {
			w.entries(v)
		}
	case *Object:
		if w.first(v) {
			w.object(v)
		}
	default:
		panic(fmt.Sprintf("%T is not a model value", v))
	}
}

func (w *Writer) oneIn(n int) bool { return w.Rand != nil && w.Rand.IntN(n) == 0 }

// may reports whether to take a shorter form, given that it is possible.
func (w *Writer) may(possible bool) bool { return possible && !w.oneIn(3) }

func fits(v int64, bits int) bool { return v >= -1<<(bits-1) && v < 1<<(bits-1) }

// put writes a tag and the low size bytes of v.
func (w *Writer) put(tag, v int64, size int) {
	w.Bytes = append(w.Bytes, byte(tag))
	for i := size - 1; i >= 0; i-- {
		w.Bytes = append(w.Bytes, byte(v>>(8*i)))
	}
}

func (w *Writer) int(n int) {
	switch v := int64(n); {
	case w.may(v >= -16 && v <= 47):
		w.put(0x90+v, 0, 0)
	case w.may(fits(v, 12)):
		w.put(0xc8+v>>8, v, 1)
	case w.may(fits(v, 19)):
		w.put(0xd4+v>>16, v, 2)
	default:
		w.put('I', v, 4)
	}
}

func (w *Writer) long(v int64) {
	switch {
	case w.may(v >= -8 && v <= 15):
		w.put(0xe0+v, 0, 0)
	case w.may(fits(v, 12)):
		w.put(0xf8+v>>8, v, 1)
	case w.may(fits(v, 19)):
		w.put(0x3c+v>>16, v, 2)
	case w.may(fits(v, 32)):
		w.put('Y', v, 4)
	default:
		w.put('L', v, 8)
	}
}

// javaInt is Java's cast to int, which saturates and turns NaN into 0.
func javaInt(v float64) int64 {
	if math.IsNaN(v) {
		return 0
	}
	return int64(max(math.MinInt32, min(math.MaxInt32, v)))
}

func (w *Writer) double(v float64) {
	whole, mills := javaInt(v), javaInt(v*1000)
	isWhole := float64(whole) == v
	switch {
	case w.may(math.IsNaN(v)):
		w.put('D', 0x7ff8<<48, 8) // Java writes one NaN for all
	case w.may(v == 0 || v == 1):
		w.put(0x5b+whole, 0, 0)
	case w.may(isWhole && fits(whole, 8)):
		w.put(0x5d, whole, 1)
	case w.may(isWhole && fits(whole, 16)):
		w.put(0x5e, whole, 2)
	case w.may(0.001*float64(mills) == v):
		w.put(0x5f, mills, 4)
	default:
		w.put('D', int64(math.Float64bits(v)), 8)
	}
}

func (w *Writer) text(s string) {
	const chunk = 32768
	units := Units(s)
	take := func(n int) {
		for _, u := range units[:n] {
			w.Bytes = appendUnit(w.Bytes, u)
		}
		units = units[n:]
	}
	for len(units) > chunk || w.oneIn(6) {
		n := min(len(units), chunk)
		if w.Rand != nil {
			n = w.Rand.IntN(n + 1)
		} else if isHigh(units[n-1]) {
			n--
		}
		w.put('R', int64(n), 2)
		take(n)
	}
	switch n := int64(len(units)); {
	case w.may(n < 32):
		w.put(n, 0, 0)
	case w.may(n < 1024):
		w.put(0x30+n>>8, n, 1)
	default:
		w.put('S', n, 2)
	}
	take(len(units))
}

func (w *Writer) binary(b []byte) {
	const chunk = 8189
	for len(b) > chunk || w.oneIn(6) {
		n := min(len(b), chunk)
		if w.Rand != nil {
			n = w.Rand.IntN(n + 1)
		}
		w.put('A', int64(n), 2)
		w.Bytes, b = append(w.Bytes, b[:n]...), b[n:]
	}
	switch n := int64(len(b)); {
	case w.may(n < 16):
		w.put(0x20+n, 0, 0)
	case w.may(n < 1024):
		w.put(0x34+n>>8, n, 1)
	default:
		w.put('B', n, 2)
	}
	w.Bytes = append(w.Bytes, b...)
}

// first numbers v if it is new, and else writes a reference to it.
func (w *Writer) first(v any) bool {
	if n, ok := w.refs[v]; ok {
		w.put('Q', 0, 0)
		w.int(n)
		return false
	}
	if w.refs == nil {
		w.refs = map[any]int{}
	}
	w.refs[v] = len(w.refs)
	return true
}

func (w *Writer) typeName(name string) {
	if n := slices.Index(w.types, name); w.may(n >= 0) {
		w.int(n)
		return
	}
	w.types = append(w.types, name)
	w.text(name)
}

func (w *Writer) list(l *List) {
	n, open := len(l.Items), l.Open || w.oneIn(4)
	short := w.may(!open && n < 8)
	untyped, typed := int64('X'), int64('V')
	if open {
		untyped, typed = 'W', 'U'
	} else if short {
		untyped, typed = 0x78+int64(n), 0x70+int64(n)
	}
	if l.Type == "" {
		w.put(untyped, 0, 0)
	} else {
		w.put(typed, 0, 0)
		w.typeName(l.Type)
	}
	if !open && !short {
		w.int(n)
	}
	for _, item := range l.Items {
		w.Value(item)
	}
	if open {
		w.put('Z', 0, 0)
	}
}

func (w *Writer) entries(m *Map) {
	if m.Type == "" {
		w.put('H', 0, 0)
	} else {
		w.put('M', 0, 0)
		w.typeName(m.Type)
	}
	for _, e := range m.Entries {
		w.Value(e.Key)
		w.Value(e.Value)
	}
	w.put('Z', 0, 0)
}

func classKey(o *Object) string { return fmt.Sprintf("%q%q", o.Class, o.Names) }

func (w *Writer) define(o *Object) int {
	w.put('C', 0, 0)
	w.text(o.Class)
	w.int(len(o.Names))
	for _, name := range o.Names {
		w.text(name)
	}
	w.classes = append(w.classes, classKey(o))
	return len(w.classes) - 1
}

func (w *Writer) object(o *Object) {
	n := slices.Index(w.classes, classKey(o))
	if n < 0 || w.oneIn(10) {
		n = w.define(o)
	}
	if w.may(n < 16) {
		w.put(0x60+int64(n), 0, 0)
	} else {
		w.put('O', 0, 0)
		w.int(n)
	}
	for _, v := range o.Values {
		w.Value(v)
	}
}
