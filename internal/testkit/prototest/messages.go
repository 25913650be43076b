// Package prototest makes random Protobuf messages and wire data, and compares
// a codec's handling of them with that of protobuf-go.
package prototest

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// A Gen makes random messages and wire data. The same seed and calls give the
// same results. With no field set, its messages are valid and ordinary.
type Gen struct {
	*rand.Rand

	InvalidText bool // strings may hold invalid UTF-8
	Partial     bool // required fields may be missing
	Nils        bool // elements, map values, oneof wrappers and members may be nil
	Unknown     bool // messages may hold unknown fields
	Extensions  bool // registered extensions may be set
	Long        bool // a few strings and lists may pass 1, 4 or 64 KiB

	values int // how many more values the current message may take
	longs  int // how many more of them may be long
}

// New returns a Gen with the given seed.
func New(seed uint64) *Gen { return &Gen{Rand: rand.New(rand.NewPCG(seed, 0x7a07))} }

// Vary turns each of the Gen's oddities on or off at random.
func (g *Gen) Vary() {
	g.InvalidText, g.Partial, g.Nils = g.OneIn(5), g.OneIn(4), g.OneIn(3)
	g.Unknown, g.Extensions, g.Long = g.OneIn(2), g.OneIn(2), g.OneIn(12)
}

// OneIn reports true once in n calls, on average.
func (g *Gen) OneIn(n int) bool { return g.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](g *Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

// Message returns a random message of type mt.
func (g *Gen) Message(mt protoreflect.MessageType) proto.Message {
	g.values, g.longs = Pick(g, 8, 40, 40, 150), 2
	m := mt.New()
	g.fill(m, 0)
	if g.Nils {
		g.plantNils(m)
	}
	return m.Interface()
}

func (g *Gen) fill(m protoreflect.Message, depth int) {
	fields, sparseness := g.fieldsOf(m.Descriptor()), Pick(g, 1, 2, 2, 5)
	for _, i := range g.Perm(len(fields)) {
		fd := fields[i]
		wanted := g.values > 0 && depth < 6 && g.OneIn(sparseness)
		if fd.Cardinality() == protoreflect.Required {
			wanted = !g.Partial || !g.OneIn(6)
		}
		if wanted {
			g.set(m, fd, depth)
		}
	}
	if g.Unknown && g.OneIn(3) {
		m.SetUnknown(g.unknownFields(m.Descriptor()))
	}
}

// Change sets, extends or clears one field of m, or of a message that it holds.
func (g *Gen) Change(m protoreflect.Message) {
	fields := g.fieldsOf(m.Descriptor())
	populated := slices.DeleteFunc(slices.Clone(fields), func(fd protoreflect.FieldDescriptor) bool { return !m.Has(fd) })
	if len(populated) > 0 && !g.OneIn(4) {
		fields = populated
	}
	if len(fields) == 0 {
		return
	}
	fd := Pick(g, fields...)
	g.values = 1
	// change returns the message v changed, or another value in the place of v.
	change := func(fd protoreflect.FieldDescriptor, v protoreflect.Value) protoreflect.Value {
		if fd.Message() == nil {
			return g.scalar(fd)
		}
		g.Change(v.Message())
		return v
	}
	switch v := m.Get(fd); {
	case !m.Has(fd) || g.OneIn(8):
		g.set(m, fd, 0)
	case g.OneIn(8):
		m.Clear(fd)
	case fd.IsList():
		k := g.IntN(v.List().Len())
		v.List().Set(k, change(fd, v.List().Get(k)))
	case fd.IsMap():
		keys := make([]protoreflect.MapKey, 0, v.Map().Len())
		for key := range v.Map().Range {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, func(a, b protoreflect.MapKey) int { return cmp.Compare(a.String(), b.String()) })
		key := Pick(g, keys...)
		v.Map().Set(key, change(fd.MapValue(), v.Map().Get(key)))
	default:
		m.Set(fd, change(fd, v))
	}
}

func (g *Gen) fieldsOf(md protoreflect.MessageDescriptor) []protoreflect.FieldDescriptor {
	fields := make([]protoreflect.FieldDescriptor, 0, md.Fields().Len())
	for i := range md.Fields().Len() {
		fields = append(fields, md.Fields().Get(i))
	}
	if g.Extensions && md.ExtensionRanges().Len() > 0 {
		protoregistry.GlobalTypes.RangeExtensionsByMessage(md.FullName(), func(xt protoreflect.ExtensionType) bool {
			fields = append(fields, xt.TypeDescriptor())
			return true
		})
		slices.SortFunc(fields, func(a, b protoreflect.FieldDescriptor) int { return cmp.Compare(a.Number(), b.Number()) })
	}
	return fields
}

func (g *Gen) set(m protoreflect.Message, fd protoreflect.FieldDescriptor, depth int) {
	value := func(fd protoreflect.FieldDescriptor, empty func() protoreflect.Value) protoreflect.Value {
		g.values--
		if fd.Message() == nil {
			return g.scalar(fd)
		}
		v := empty()
		g.fill(v.Message(), depth+1)
		return v
	}
	switch {
	case fd.IsMap():
		entries := m.Mutable(fd).Map()
		for range g.count(false) {
			entries.Set(g.scalar(fd.MapKey()).MapKey(), value(fd.MapValue(), entries.NewValue))
		}
	case fd.IsList():
		list := m.Mutable(fd).List()
		for range g.count(fd.Message() == nil) {
			list.Append(value(fd, list.NewElement))
		}
	default:
		m.Set(fd, value(fd, func() protoreflect.Value { return m.NewField(fd) }))
	}
}

// count returns the length of a list or map. Only cheap ones get very long.
func (g *Gen) count(cheap bool) int {
	switch {
	case !g.long():
		return Pick(g, 0, 1, 1, 2, 2, 3, 4, 5, 9, 17)
	case cheap:
		return Pick(g, 120, 250, 1020, 1020, 4090, 17000) + g.IntN(16)
	}
	return Pick(g, 60, 120, 600) + g.IntN(16)
}

func (g *Gen) long() bool {
	if !g.Long || g.longs == 0 || !g.OneIn(4) {
		return false
	}
	g.longs--
	return true
}
