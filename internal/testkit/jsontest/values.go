package jsontest

import (
	"math"
	"reflect"
	"strings"
	"time"
)

// maxDepth ends values and documents of recursive types.
const maxDepth = 7

// Value returns a pointer to a random value of type t. Its slices may have
// data in their spare capacity, and its interfaces may hold pointers.
func (g *Gen) Value(t reflect.Type) any {
	g.budget = 150
	p := reflect.New(t)
	g.fill(p.Elem(), 0)
	return p.Interface()
}

func (g *Gen) fill(v reflect.Value, depth int) {
	if g.budget--; g.budget < 0 || depth > maxDepth || g.OneIn(7) || v.CanSet() && g.fillSpecial(v) {
		return
	}
	switch t := v.Type(); t.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(g.Text())
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem(), depth+1)
	case reflect.Interface:
		e := reflect.New(g.typeFor(t)).Elem()
		g.fill(e, depth+1)
		v.Set(e)
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Field(i); f.CanSet() || t.Field(i).Anonymous && f.Kind() == reflect.Struct {
				g.fill(f, depth+1)
			}
		}
	case reflect.Slice:
		n := g.length()
		room := n + Pick(g, 0, 0, 1, 3)
		v.Set(reflect.MakeSlice(t, room, room))
		g.fillElements(v, depth)
		v.SetLen(n)
	case reflect.Array:
		g.fillElements(v, depth)
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range g.length() {
			key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			g.fill(key, depth+1)
			g.fill(elem, depth+1)
			if hashable(key) {
				v.SetMapIndex(key, elem)
			}
		}
	default:
		g.fillNumber(v)
	}
}

func (g *Gen) fillElements(v reflect.Value, depth int) {
	for i := range v.Len() {
		g.fill(v.Index(i), depth+1)
	}
}

func (g *Gen) fillNumber(v reflect.Value) {
	switch {
	case v.CanInt():
		v.SetInt(int64(g.bits()))
	case v.CanUint():
		v.SetUint(g.bits())
	case v.CanFloat():
		f := g.Float()
		switch {
		case !g.Ordinary && g.OneIn(60):
			f = Pick(g, math.NaN(), math.Inf(1), math.Inf(-1))
		case v.OverflowFloat(f):
			f = math.MaxFloat32
		}
		v.SetFloat(f)
	}
}

// fillSpecial fills the types that have rules of their own, and reports whether v was one.
func (g *Gen) fillSpecial(v reflect.Value) bool {
	broken := !g.Ordinary && g.OneIn(10)
	switch v.Type() {
	case timeType:
		t := g.Time()
		if broken {
			t = Pick(g, t.AddDate(10000, 0, 0), t.AddDate(-10000, 0, 0), t.In(time.FixedZone("", 24*3600)), t.In(time.FixedZone("", -59)))
		}
		v.Set(reflect.ValueOf(t))
	case numberType:
		v.SetString(g.Number())
		if broken {
			v.SetString(Pick(g, BadNumbers...))
		}
	case rawType, verbatimType:
		inner := New(g.Uint64())
		inner.Ordinary, inner.Noise = g.Ordinary, 0.1
		doc := inner.Document(Pick(g, anyType, reflect.TypeFor[map[string]any]())) // the option embed needs an object
		if broken {
			doc = g.Corrupt(doc)
		}
		v.Set(reflect.ValueOf(doc).Convert(v.Type()))
	case reflect.TypeFor[embedsHiddenPtr]():
		v.Set(reflect.ValueOf(embedsHiddenPtr{X: 1, hidden: &hidden{H: g.IntN(9)}}))
	default:
		return false
	}
	return true
}

// typeFor returns a type that fits the interface type t.
func (g *Gen) typeFor(t reflect.Type) reflect.Type {
	for {
		var c reflect.Type
		switch {
		case t.NumMethod() > 0:
			c = Pick(g, methodTypes...)
		case g.OneIn(2):
			return Pick(g, dynamicTypes...)
		default:
			c = g.anyType(1)
		}
		if g.OneIn(2) {
			c = reflect.PointerTo(c)
		}
		if c.Implements(t) {
			return c
		}
	}
}

func (g *Gen) length() int {
	if g.OneIn(25) {
		return g.IntN(40)
	}
	return g.IntN(4)
}

// bits returns an integer of any length, often one next to a power of two or ten.
func (g *Gen) bits() uint64 {
	n := g.Uint64() >> g.IntN(64)
	switch g.IntN(5) {
	case 0:
		n = 1<<Pick(g, 7, 8, 15, 16, 31, 32, 53, 63) - g.Uint64N(2)
	case 1:
		n = uint64(math.Pow10(g.IntN(20))) - g.Uint64N(2)
	case 2:
		n %= 10
	}
	if g.OneIn(4) {
		return -n
	}
	return n
}

// Float returns a finite number: a short decimal, an integer, an edge, or any bits.
func (g *Gen) Float() float64 {
	sign := Pick(g, 1.0, 1, -1)
	switch g.IntN(6) {
	case 0:
		return sign * Pick(g, Floats...)
	case 1:
		return float64(int64(g.bits()))
	case 2:
		return sign * math.Float64frombits(g.Uint64N(0x7ff<<52))
	case 3:
		return sign * g.Float64() * math.Pow10(g.IntN(34)-10)
	}
	return sign * float64(g.IntN(1e7)) / math.Pow10(g.IntN(9))
}

// Time returns a time that RFC 3339 can express.
func (g *Gen) Time() time.Time {
	t := time.Unix(g.Int64N(3e11)-6e10, Pick(g, 0, 0, 1, 5e8, 123e6, g.Int64N(1e9)))
	if g.OneIn(2) {
		return t.UTC()
	}
	return t.In(time.FixedZone("", (g.IntN(95)-47)*1800))
}

var (
	textPieces = []string{
		`"`, `\`, "/", "<", ">", "&", "'", "\n", "\t", "\r", "\b", "\f", "\x00", "\x1f", "\x7f", " ", ",", ":", "{", "]",
		"é", "Привет", "日本語", "😀", "\u0080", "\u07ff", "\u0800", "\u2027", "\u2028", "\u2029", "\ud7ff", "\ufffd", "\U0010ffff",
		"null", "true", "12", `\u0041`,
	}
	badUTF8 = []string{"\xff", "\x80", "\xc0\x80", "\xc3", "\xe2\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xf0\x9f\x98", "\xf4\x90\x80\x80"}
)

// Text returns a string that may need escapes, and may be invalid UTF-8 unless g is ordinary.
func (g *Gen) Text() string {
	const letters = "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789-abcdefghijklmnop"
	var b strings.Builder
	for range Pick(g, 0, 1, 1, 1, 2, 3, 8) {
		switch n := g.IntN(20); {
		case n == 0 && !g.Ordinary:
			b.WriteString(Pick(g, badUTF8...))
		case n < 7:
			b.WriteString(Pick(g, textPieces...))
		case n < 10:
			b.WriteString(letters[:g.IntN(len(letters))])
		default:
			b.WriteString(letters[g.IntN(26):][:g.IntN(10)])
		}
	}
	if b.Len() > 0 && g.OneIn(400) {
		return strings.Repeat(b.String(), 4200/b.Len()+1)
	}
	return b.String()
}

// hashable reports whether v can be a map key. Value.Comparable cannot say: it
// takes any array of length zero.
func hashable(v reflect.Value) (ok bool) {
	defer func() { ok = recover() == nil }()
	map[any]bool{}[v.Interface()] = true
	return true
}
