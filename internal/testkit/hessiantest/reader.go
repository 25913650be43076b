package hessiantest

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Read returns the model values of a whole stream, or an error if it breaks the grammar.
func Read(stream []byte) (values []any, err error) {
	defer func() {
		// Running off the input or a table and a value of the wrong kind all panic.
		if p := recover(); p != nil {
			values, err = nil, fmt.Errorf("the model refuses the input: %v", p)
		}
	}()
	r := reader{rest: stream}
	for len(r.rest) > 0 {
		values = append(values, r.value())
	}
	return values, nil
}

type reader struct {
	rest    []byte
	classes []Object
	types   []string
	refs    []any
}

func (r *reader) unsigned(size int) (v int64) {
	for range size {
		v, r.rest = v<<8|int64(r.rest[0]), r.rest[1:]
	}
	return v
}

func (r *reader) signed(size int) int64 { return r.unsigned(size) << (64 - 8*size) >> (64 - 8*size) }

func in(t, low, high int64) bool { return t >= low && t <= high }

func (r *reader) value() any {
	t := r.unsigned(1)
	for ; t == 'C'; t = r.unsigned(1) {
		class := Object{Class: r.scalar().(string)}
		for range r.count() {
			class.Names = append(class.Names, r.scalar().(string))
		}
		r.classes = append(r.classes, class)
	}
	switch {
	case t == 'Q':
		return r.refs[r.count()]
	case t == 'O':
		return r.object(r.count())
	case in(t, 0x60, 0x6f):
		return r.object(int(t - 0x60))
	case in(t, 'U', 'X') || in(t, 0x70, 0x7f):
		return r.list(t)
	case t == 'H' || t == 'M':
		m := new(Map)
		if t == 'M' {
			m.Type = r.typeName()
		}
		for r.refs = append(r.refs, m); !r.end(); {
			m.Entries = append(m.Entries, Entry{r.value(), r.value()})
		}
		return m
	}
	return r.scalarAfter(t)
}

func (r *reader) scalar() any { return r.scalarAfter(r.unsigned(1)) }

func (r *reader) scalarAfter(t int64) any {
	switch {
	case t == 'N':
		return nil
	case t == 'T' || t == 'F':
		return t == 'T'
	case in(t, 0x80, 0xbf):
		return int32(t - 0x90)
	case in(t, 0xc0, 0xcf):
		return int32((t-0xc8)<<8 + r.unsigned(1))
	case in(t, 0xd0, 0xd7):
		return int32((t-0xd4)<<16 + r.unsigned(2))
	case t == 'I':
		return int32(r.signed(4))
	case in(t, 0xd8, 0xef):
		return t - 0xe0
	case in(t, 0xf0, 0xff):
		return (t-0xf8)<<8 + r.unsigned(1)
	case in(t, 0x38, 0x3f):
		return (t-0x3c)<<16 + r.unsigned(2)
	case t == 'Y':
		return r.signed(4)
	case t == 'L':
		return r.signed(8)
	case t == 0x5b || t == 0x5c:
		return float64(t - 0x5b)
	case t == 0x5d || t == 0x5e:
		return float64(r.signed(int(t - 0x5c)))
	case t == 0x5f:
		return 0.001 * float64(r.signed(4))
	case t == 'D':
		return math.Float64frombits(uint64(r.signed(8)))
	case t == 'J':
		return Date(r.signed(8))
	case t == 'K':
		return Date(r.signed(4) * 60000)
	case in(t, 0x20, 0x2f) || in(t, 0x34, 0x37) || t == 'A' || t == 'B':
		b := []byte{}
		r.chunks(t, 'A', 0x20, 0x2f, 0x34, func() { b = append(b, byte(r.unsigned(1))) })
		return b
	}
	var units []uint16
	r.chunks(t, 'R', 0x00, 0x1f, 0x30, func() { units = append(units, r.unit()) })
	return Text(units)
}

// chunks calls read for each unit of a string or binary, given the tags of its forms.
func (r *reader) chunks(t, more, firstShort, lastShort, medium int64, read func()) {
	for ; ; t = r.unsigned(1) {
		var n int64
		switch {
		case t == more || t == more+1:
			n = r.unsigned(2)
		case in(t, firstShort, lastShort):
			n = t - firstShort
		case in(t, medium, medium+3):
			n = (t-medium)<<8 + r.unsigned(1)
		default:
			panic(fmt.Sprintf("unexpected tag %#x", t))
		}
		for range n {
			read()
		}
		if t != more {
			return
		}
	}
}

// unit is as lenient as Java, which looks only at the low six bits of a continuation byte.
func (r *reader) unit() uint16 {
	switch b := r.unsigned(1); {
	case b < 0x80:
		return uint16(b)
	case b&0xe0 == 0xc0:
		return uint16(b&0x1f<<6 | r.unsigned(1)&0x3f)
	case b&0xf0 == 0xe0:
		return uint16(b&0x0f<<12 | r.unsigned(1)&0x3f<<6 | r.unsigned(1)&0x3f)
	}
	panic("bad text")
}

func (r *reader) count() int {
	n := r.scalar().(int32)
	if n < 0 {
		panic("negative count")
	}
	return int(n)
}

func (r *reader) end() bool {
	if r.rest[0] != 'Z' {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *reader) typeName() string {
	v := r.scalar()
	if name, ok := v.(string); ok {
		r.types = append(r.types, name)
		return name
	}
	return r.types[v.(int32)]
}

func (r *reader) list(t int64) *List {
	l := &List{Open: t == 'U' || t == 'W'}
	r.refs = append(r.refs, l)
	if t == 'U' || t == 'V' || in(t, 0x70, 0x77) {
		l.Type = r.typeName()
	}
	n := int(t & 7)
	if t == 'V' || t == 'X' {
		n = r.count()
	}
	for l.Open && !r.end() || !l.Open && len(l.Items) < n {
		l.Items = append(l.Items, r.value())
	}
	return l
}

func (r *reader) object(class int) *Object {
	o := r.classes[class]
	r.refs = append(r.refs, &o)
	for range o.Names {
		o.Values = append(o.Values, r.value())
	}
	return &o
}

// Normalize sorts the maps below v by key, and erases the names of types and classes.
func Normalize(v any) any {
	seen := map[any]bool{}
	var visit func(values ...any)
	visit = func(values ...any) {
		for _, v := range values {
			if _, isBinary := v.([]byte); isBinary || seen[v] {
				continue
			}
			seen[v] = true
			switch v := v.(type) {
			case *List:
				v.Type = ""
				visit(v.Items...)
			case *Object:
				v.Class = ""
				visit(v.Values...)
			case *Map:
				v.Type = ""
				slices.SortFunc(v.Entries, func(a, b Entry) int { return strings.Compare(fmt.Sprint(a.Key), fmt.Sprint(b.Key)) })
				for _, e := range v.Entries {
					visit(e.Value)
				}
			}
		}
	}
	visit(v)
	return v
}
