package jsontest

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Gen makes random types, values and documents. The same seed and calls give
// the same results.
type Gen struct {
	*rand.Rand

	// Ordinary limits types to those without user methods or odd tags, and
	// values and documents to those that cause no error.
	Ordinary bool

	// Tricky makes most parts of a type one of [TrickyTypes], an odd map key or an odd tag.
	Tricky bool

	// Noise is the chance, from 0 to 1, of each departure from a document's
	// plain form, such as a value of the wrong kind or a repeated key.
	Noise float64

	budget int // how many more nodes the current value or document may have
}

// New returns a generator for seed.
func New(seed uint64) *Gen { return &Gen{Rand: rand.New(rand.NewPCG(seed, 0))} }

// OneIn reports true once in n calls, on average.
func (g *Gen) OneIn(n int) bool { return g.IntN(n) == 0 }

// Pick returns one of from.
func Pick[T any](g *Gen, from ...T) T { return from[g.IntN(len(from))] }

// Type returns a random type, most often a struct.
func (g *Gen) Type() reflect.Type {
	switch {
	case Declared.Odd != nil && !g.Ordinary && !g.OneIn(4):
		return Pick(g, Declared.Odd...)
	case Declared.Ordinary != nil:
		return Pick(g, Declared.Ordinary...)
	case g.OneIn(3):
		return g.anyType(3)
	}
	return g.structType(3)
}

func (g *Gen) anyType(depth int) reflect.Type {
	if depth <= 0 {
		return g.leafType()
	}
	switch g.IntN(14) {
	case 0, 1:
		return reflect.PointerTo(g.anyType(depth - 1))
	case 2, 3:
		return reflect.SliceOf(g.anyType(depth - 1))
	case 4:
		return reflect.ArrayOf(g.IntN(4), g.anyType(depth-1))
	case 5, 6:
		return reflect.MapOf(g.keyType(), g.anyType(depth-1))
	case 7, 8:
		return g.structType(depth - 1)
	}
	return g.leafType()
}

func (g *Gen) leafType() reflect.Type {
	switch n := g.IntN(10); {
	case g.Tricky && g.OneIn(3):
		return Pick(g, trickyTypes...)
	case n < 5:
		return Pick(g, basicTypes...)
	case n < 7 || g.Ordinary:
		return Pick(g, plainTypes...)
	case n < 9:
		return Pick(g, methodTypes...)
	}
	return Pick(g, oddTypes...)
}

func (g *Gen) keyType() reflect.Type {
	switch {
	case g.Tricky && g.OneIn(2):
		return Pick(g, oddKeyTypes...)
	case g.OneIn(2):
		return reflect.TypeFor[string]()
	case g.Ordinary || g.OneIn(2):
		return Pick(g, plainKeyTypes...)
	}
	return Pick(g, oddKeyTypes...)
}

var (
	// Few names make for conflicts. K and S also fold to letters outside ASCII.
	fieldNames = []string{"A", "B", "Ab", "AB", "Name", "NAME", "K", "S", "H", "X", "ID", "Id", "Été", "A_b", "CreatedAt"}
	tagNames   = []string{"a", "A", "ab", "name", "Name", "k", "s", "id", "a_b", "a-b", "user_id", "été", "7"}
	oddNames   = []string{
		"-", "--", " ", "a b", "a.b", "a/b", "~0", "<&>", "$%!", "\u212a", "\u017f", "ß", "σς", "İ", "日本", "😀",
		"\u2028", `a"b`, `a\b`, "'a'", "'a,b'", "a'b", "\x00", "\xff",
	}
	tagOptions = []string{"", "", "", ",omitempty", ",omitempty", ",omitzero", ",omitempty,omitzero"}
	oddOptions = []string{",string", ",string", ",string,omitempty", ",omitzero,string", ",", ",,omitempty", ",other", ", omitempty", ",omitEmpty", ",string,string"}
	// newOptions mean something to Go 1.27, if only that they are malformed.
	newOptions = []string{
		",embed", ",embed,omitzero", ",embed,string", ",inline", ",unknown", ",case:ignore", ",case:strict", ",case:strict,omitempty",
		",case:ignore,case:strict", ",case", ",case:", ",case:other", ",format:hex", ",format:unix", ",format:emitnull",
		",format:'2006-01-02'", ",format:RFC3339,omitzero", ",omitempty,format:base64", ",format", ",format:", ",default=1",
		",default=1,omitempty", ",omitempty ", ", string", ",omit_empty", ",OmitZero", ",'omitempty'", ",string:x", ",omitempty,", ",a b,string", ",7",
	}
)

func (g *Gen) structType(depth int) reflect.Type {
	n := g.IntN(7)
	if g.OneIn(40) {
		n, depth = Pick(g, 17, 33, 65, 130), 0
	}
	fields := make([]reflect.StructField, 0, n)
	taken := map[string]bool{}
	for i := range n {
		f := g.field(depth)
		if taken[f.Name] || g.Ordinary {
			f.Name += strconv.Itoa(i)
		}
		taken[f.Name] = true
		fields = append(fields, f)
	}
	if t := structOf(fields); t != nil {
		return t
	}
	return g.structType(depth)
}

// structOf returns nil for the embeddings that reflect does not implement.
func structOf(fields []reflect.StructField) reflect.Type {
	defer func() { _ = recover() }()
	return reflect.StructOf(fields)
}

func (g *Gen) field(depth int) reflect.StructField {
	f := reflect.StructField{Name: Pick(g, fieldNames...)}
	switch n := g.IntN(20); {
	case n == 0:
		f.Name, f.PkgPath, f.Type = "private", "jsontest", reflect.TypeFor[string]()
	case n == 1 && !g.Ordinary:
		f.Anonymous, f.Type = true, Pick(g, embeddable...)
	case n == 4 && !g.Ordinary, n < 7 && g.Tricky && g.OneIn(2):
		f.Type, f.Tag = Pick(g, fallbackTypes...), `json:",embed"`
		if depth > 0 && g.OneIn(3) {
			f.Type = g.structType(depth - 1)
		}
		return f
	case n <= 3 && depth > 0:
		f.Anonymous, f.Type = true, g.structType(depth-1)
		if g.OneIn(2) {
			f.Type = reflect.PointerTo(f.Type)
		}
	default:
		f.Type = g.anyType(depth - 1)
	}
	if tagged := !g.OneIn(3); tagged && (!f.Anonymous && f.PkgPath == "" || !g.Ordinary && g.OneIn(4)) {
		f.Tag = reflect.StructTag("json:" + strconv.Quote(g.tag()))
	}
	return f
}

func (g *Gen) tag() string {
	var name string
	switch n := g.IntN(20); {
	case n == 0:
		return "-"
	case n < 3 || g.Ordinary && n < 12:
		name = strings.Repeat("long_name_", 14)[:Pick(g, 4, 12, 20, 28, 60, 124)+g.IntN(8)] + strconv.Itoa(g.IntN(1000))
	case g.Ordinary:
	case n < 5:
		name = Pick(g, oddNames...)
	case n < 14:
		name = Pick(g, tagNames...)
	}
	if !g.Ordinary && g.OneIn(12) || g.Tricky && g.OneIn(3) {
		return name + Pick(g, newOptions...)
	}
	if !g.Ordinary && g.OneIn(4) {
		return name + Pick(g, oddOptions...)
	}
	return name + Pick(g, tagOptions...)
}

// Tags returns each odd name and each option that random types use, as a tag of its own.
func Tags() []string {
	tags := slices.Clone(oddNames)
	for _, option := range slices.Concat(oddOptions, newOptions) {
		tags = append(tags, option, "a_b"+option)
	}
	return append(tags, "-,", "-,omitempty", "'-'", "'a',omitempty", "'", `'\u0061'`)
}

// FallbackTypes returns types that the option embed takes, and some that it refuses.
func FallbackTypes() []reflect.Type { return slices.Clone(fallbackTypes) }
