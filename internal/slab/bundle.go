package slab

import (
	"math/bits"
	"reflect"
	"strconv"
	"sync/atomic"

	"github.com/taut/taut/internal/mem"
)

// A small message has few values of each kind, so a chunk for each would cost as much as
// no slabs at all. Its first chunks are therefore parts of one allocation, a bundle: a
// struct of arrays, laid out by what messages of its type and size have needed.

// bundleClasses is how many sizes of input have bundles, by powers of two.
const bundleClasses = 13

// Bundles holds the bundles for one type of message. All cores share it. The zero Bundles is ready.
type Bundles struct{ bySize [bundleClasses]bundleClass }

type bundleClass struct {
	current atomic.Pointer[bundle] // nil until the first survey ends
	survey  atomic.Pointer[survey]
}

// bundle is a layout. It never changes, and may have no parts.
type bundle struct {
	kind  *Kind
	parts []part
}

type part struct {
	kind          *Kind
	offset, bytes int
}

// surveyPeriod is how many calls pass between those that are surveyed. It is prime, so
// that types which alternate all get their turn.
const surveyPeriod = 251

// Bundle follows [Group.Start] where the target is empty, and opens the chunks that an
// input of that size is likely to need. It reports whether there were any.
func (g *Group) Bundle(b *Bundles, inputSize int) (opened bool) {
	class := classOf(inputSize)
	// A 32-bit machine would not align the parts for atomics.
	return class < bundleClasses && mem.WordSize == 8 && g.bundle(&b.bySize[class])
}

func classOf(inputSize int) int { return bits.Len(uint(inputSize)) }

// retired is the layout of a class that will have no other.
var retired bundle

// Retire ends the use of bundles for inputs like one for which [Group.Bundle] has opened one.
func (b *Bundles) Retire(inputSize int) { b.bySize[classOf(inputSize)].current.Store(&retired) }

func (g *Group) bundle(class *bundleClass) (opened bool) {
	b := class.current.Load()
	if g.calls++; b == nil || g.calls >= surveyPeriod {
		g.surveyed, g.calls = class, 0
	}
	if b == nil || b.parts == nil {
		return false
	}
	base := g.Slab(b.kind).allocate(b.kind.size).base
	for _, p := range b.parts {
		s := g.Slab(p.kind)
		s.base, s.end, s.allocated = mem.Add(base, p.offset), p.bytes, p.bytes
		g.opened(s)
	}
	g.allocated += b.kind.size
	return true
}

// newBundle lays out parts, whose offsets it sets.
func newBundle(parts []part) *bundle {
	fields := make([]reflect.StructField, len(parts))
	for i, p := range parts {
		fields[i] = reflect.StructField{Name: "Part" + strconv.Itoa(i), Type: reflect.ArrayOf(p.bytes/p.kind.size, p.kind.typ)}
	}
	t := reflect.StructOf(fields)
	for i := range parts {
		parts[i].offset = int(t.Field(i).Offset)
	}
	return &bundle{NewKind(t, false), parts}
}
