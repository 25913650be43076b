package hessiantest

import (
	"math"
	"math/rand/v2"
	"strconv"
	"time"
)

// Gen makes random model values, Go types and Go values.
type Gen struct {
	*rand.Rand
	containers []any // what a reference may name
	made       []any // the Go values that may be shared
	fields     int   // how many have been named
}

// NewGen returns a Gen whose results depend only on seed.
func NewGen(seed uint64) *Gen { return &Gen{Rand: rand.New(rand.NewPCG(seed, 0x4e55))} }

// OneIn is true once in n times.
func (g *Gen) OneIn(n int) bool { return g.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](g *Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

// Write returns the stream of the values in random legal forms.
func (g *Gen) Write(values ...any) []byte {
	w := Writer{Rand: g.Rand}
	for _, v := range values {
		w.Value(v)
	}
	return w.Bytes
}

// Damage returns a copy of b with a few bytes changed, added or dropped.
func (g *Gen) Damage(b []byte) []byte {
	b = append([]byte(nil), b...)
	for range 1 + g.IntN(3) {
		at, c := g.IntN(len(b)), Pick(g, byte(g.Uint32()), byte(0x90+g.IntN(4)), "CHMNOQRSUVWXZ`a"[g.IntN(15)])
		switch g.IntN(4) {
		case 0:
			b = append(b[:at+1], b[at:]...)
			b[at] = c
		case 1:
			if len(b) > 1 {
				b = append(b[:at], b[at+1:]...)
			}
		default:
			b[at] = c
		}
	}
	return b
}

// Long returns a number of any width, often beside a power of two.
func (g *Gen) Long() int64 {
	if g.OneIn(2) {
		return Pick[int64](g, 1, -1)<<g.IntN(64) + g.Int64N(3) - 1
	}
	return int64(g.Uint64()) >> g.IntN(64)
}

// Double returns a number that often has a short form, or nearly has.
func (g *Gen) Double() float64 {
	n := float64(int32(g.Long()))
	return Pick(g, n, 0.001*n, n/1000, n/100, g.NormFloat64(), math.Float64frombits(g.Uint64()), math.Inf(int(n)))
}

// Date returns a time within 4000 years of 1970, often on a whole minute.
func (g *Gen) Date() Date {
	return Date(int64(int32(g.Long())) * Pick[int64](g, 1, 1000, 60000, 60001))
}

func (g *Gen) length() int { return g.IntN(Pick(g, 3, 10, 10, 10, 20, 40, 40, 80, 80, 1100)) }

// Text returns a string of characters of mixed widths, at times with halves of surrogate pairs.
func (g *Gen) Text() string {
	var units []uint16
	widths := 1 + g.IntN(5)
	for range g.length() {
		switch g.IntN(widths) {
		case 0:
			units = append(units, uint16(g.IntN(0x80)))
		case 1:
			units = append(units, Pick[uint16](g, 0x800, 0x4e2d, 0xd7ff, 0xe000, 0xfffd, 0xffff))
		case 2:
			units = append(units, Pick[uint16](g, 0x80, 0xe9, 0x7ff))
		case 3:
			units = append(units, uint16(0xd800+g.IntN(0x400)), uint16(0xdc00+g.IntN(0x400)))
		default:
			units = append(units, uint16(0xd800+g.IntN(0x800)))
		}
	}
	return Text(units)
}

// Binary returns random bytes.
func (g *Gen) Binary() []byte {
	b := make([]byte, g.length())
	for i := range b {
		b[i] = byte(g.Uint32())
	}
	return b
}

// Scalar returns a model value that is not a container.
func (g *Gen) Scalar() any {
	switch g.IntN(6) {
	case 0:
		return g.Text()
	case 1:
		return g.Binary()
	}
	return Pick[any](g, nil, g.OneIn(2), int32(g.Long()), g.Long(), g.Double(), g.Date())
}

// Graph returns a model value of unregistered classes, which may refer to its own
// parts and to those of earlier results.
func (g *Gen) Graph(depth int) any {
	if depth == 0 || g.OneIn(5) {
		if len(g.containers) > 0 && g.OneIn(3) {
			return Pick(g, g.containers...)
		}
		return g.Scalar()
	}
	n := g.IntN(Pick(g, 3, 4, 10))
	switch g.IntN(4) {
	case 0:
		l := &List{Type: Pick(g, "", "", "[object", "model.List", "[model.C1")}
		g.containers = append(g.containers, l)
		for range n {
			l.Items = append(l.Items, g.Graph(depth-1))
		}
		return l
	case 1:
		m := &Map{Type: Pick(g, "", "model.Map", "model.List")}
		g.containers = append(g.containers, m)
		for i := range n {
			key := Pick[any](g, int32(i), int64(i), float64(i)/2, g.Text(), i%2 == 0, nil)
			m.Entries = append(m.Entries, Entry{key, g.Graph(depth - 1)})
		}
		return m
	case 2:
		o := &Object{Class: "model.C" + strconv.Itoa(g.IntN(3))}
		g.containers = append(g.containers, o)
		for i := range n {
			o.Names, o.Values = append(o.Names, "f"+strconv.Itoa(i)), append(o.Values, g.Graph(depth-1))
		}
		return o
	}
	l := &List{Type: Pick(g, "[int", "[long", "[double", "[string")}
	g.containers = append(g.containers, l)
	for range n {
		l.Items = append(l.Items, map[string]any{"[int": int32(g.Long()), "[long": g.Long(), "[double": g.Double(), "[string": g.Text()}[l.Type])
	}
	return l
}

// Generic returns what the results of [Gen.Graph] must decode to in an any.
func Generic(values ...any) []any {
	done := generics{}
	out := make([]any, len(values))
	for i, v := range values {
		out[i] = done.convert(v)
	}
	return out
}

type generics map[any]any

func (done generics) convert(v any) any {
	if _, isBinary := v.([]byte); !isBinary && done[v] != nil {
		return done[v]
	}
	switch v := v.(type) {
	case Date:
		return time.UnixMilli(int64(v))
	case *List:
		switch v.Type {
		case "[int":
			return convertList[int32](done, v)
		case "[long":
			return convertList[int64](done, v)
		case "[double":
			return convertList[float64](done, v)
		case "[string":
			return convertList[string](done, v)
		}
		return convertList[any](done, v)
	case *Map:
		m := map[any]any{}
		done[v] = m
		for _, e := range v.Entries {
			m[e.Key] = done.convert(e.Value)
		}
		return m
	case *Object:
		m := map[string]any{}
		done[v] = m
		for i, name := range v.Names {
			m[name] = done.convert(v.Values[i])
		}
		return m
	}
	return v
}

func convertList[T any](done generics, l *List) []T {
	s := make([]T, len(l.Items))
	done[l] = s
	for i, item := range l.Items {
		s[i], _ = done.convert(item).(T) // null is the zero value
	}
	return s
}
