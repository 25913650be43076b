package gotypes

import (
	"cmp"
	"maps"
	"slices"

	"github.com/taut/taut/internal/hessian/wire"
)

// A place is where values stand: a field of a class, the items of a list, and so on.
// It notes all that has been seen there.
type place struct {
	scalars     set[wire.Kind] // null too
	list, table *collection    // table is for maps
	classes     set[*class]
}

// A collection stands for all the lists, or all the maps, that must have one Go type.
type collection struct {
	mergedInto *collection
	types      set[string] // "" for none
	key, item  place
}

// A class is a Java class, with the fields of all its definitions.
type class struct {
	name    string
	number  int // in the order of the input
	objects int
	fields  []*field
	byName  map[string]*field
	// constants has the names of all objects while the class may be an enum, and is nil after that.
	constants set[string]
}

type field struct {
	name    string
	objects int // that have it
	place
}

type set[T comparable] map[T]bool

func (s *set[T]) add(v T) {
	if *s == nil {
		*s = set[T]{}
	}
	(*s)[v] = true
}

// only returns the member of s, if it has just one.
func (s *set[T]) only() (member T, ok bool) {
	for member = range *s {
		break
	}
	return member, len(*s) == 1
}

// absorb adds other, which must not be used again. Moving the smaller keeps all merging near linear.
func (s *set[T]) absorb(other set[T]) {
	if len(other) > len(*s) {
		*s, other = other, *s
	}
	maps.Copy(*s, other)
}

func (p *place) isNullable() bool { return p.scalars[wire.Null] }

func (p *place) sortedClasses() []*class {
	return slices.SortedFunc(maps.Keys(p.classes), func(a, b *class) int { return cmp.Compare(a.number, b.number) })
}

// find returns the collection that c has become part of.
func (c *collection) find() *collection {
	for c != nil && c.mergedInto != nil {
		c.mergedInto = cmp.Or(c.mergedInto.mergedInto, c.mergedInto)
		c = c.mergedInto
	}
	return c
}

// merge makes one collection of two, and of those within them, and returns it. Either may be nil.
func merge(a, b *collection) *collection {
	for work := [][2]*collection{{a, b}}; len(work) > 0; work = work[1:] {
		into, from := work[0][0].find(), work[0][1].find()
		if into == nil || from == nil || into == from {
			continue
		}
		from.mergedInto = into
		into.types.absorb(from.types)
		for _, pair := range [][2]*place{{&into.key, &from.key}, {&into.item, &from.item}} {
			p, other := pair[0], pair[1]
			p.scalars.absorb(other.scalars)
			p.classes.absorb(other.classes)
			work = append(work, [2]*collection{p.list, other.list}, [2]*collection{p.table, other.table})
			p.list, p.table = cmp.Or(p.list, other.list), cmp.Or(p.table, other.table)
		}
	}
	return cmp.Or(a, b).find()
}
