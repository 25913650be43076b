package compare

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/kernel/model"
)

var (
	timeType = reflect.TypeFor[time.Time]()
	// builtIn types have methods that are no user's code, so a trial handles them itself.
	builtIn = []reflect.Type{timeType, reflect.TypeFor[json.RawMessage](), reflect.TypeFor[json.Number]()}
)

// facts are what a comparison needs to know of a type.
type facts struct {
	// Which methods of a user's it has.
	marshals, pointerMarshals, unmarshals bool

	// Of a struct:
	fields  []field
	foreign bool // only encoding/json can handle it, and would call the methods in it
}

// field is one that JSON sees. No other may be read, since the user need not guard it.
type field struct {
	key, name string // in JSON and in Go
	index     []int
	typ       reflect.Type
	optional  bool // a user's IsZero may leave it out
}

// in returns the field's value, which is not valid behind a nil embedded pointer.
func (f *field) in(v reflect.Value) reflect.Value {
	value, _ := v.FieldByIndexErr(f.index)
	return value
}

// memo remembers a function's result for each type.
type memo[V any] struct{ known sync.Map }

func (m *memo[V]) get(t reflect.Type, find func(reflect.Type) V) V {
	v, ok := m.known.Load(t)
	if !ok {
		v, _ = m.known.LoadOrStore(t, find(t))
	}
	return v.(V)
}

var knownFacts memo[*facts]

func factsOf(t reflect.Type) *facts { return knownFacts.get(t, findFacts) }

func findFacts(t reflect.Type) *facts {
	f, pointer := new(facts), reflect.PointerTo(t)
	if isUsers(t) {
		f.marshals, f.pointerMarshals = hasMarshaler(t), hasMarshaler(pointer)
		f.unmarshals = implements[json.Unmarshaler](pointer) || implements[encoding.TextUnmarshaler](pointer) ||
			dialect.HasV2Unmarshaler(pointer)
	}
	if t.Kind() == reflect.Struct {
		seen := fields.Of(model.Of(t))
		f.foreign = seen.ForeignToDecode
		for _, visible := range seen.Fields {
			f.fields = append(f.fields, newField(&visible))
		}
		if seen.Fallback != nil {
			f.fields = append(f.fields, newField(seen.Fallback))
		}
	}
	return f
}

func newField(from *fields.Field) field {
	type zeroer interface{ IsZero() bool }
	t := model.Reflect(from.Declared().Type)
	f := field{key: from.Name, name: from.Declared().Name, typ: t}
	f.optional = from.OmitZero && isUsers(t) && (implements[zeroer](t) || implements[zeroer](reflect.PointerTo(t)))
	for _, step := range from.Path {
		f.index = append(f.index, step.Index)
	}
	return f
}

func isUsers(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return !slices.Contains(builtIn, t)
}

func implements[I any](t reflect.Type) bool { return t.Implements(reflect.TypeFor[I]()) }

func hasMarshaler(t reflect.Type) bool {
	return implements[json.Marshaler](t) || hasText(t) || dialect.HasV2Marshaler(t)
}

func hasText(t reflect.Type) bool {
	return implements[encoding.TextMarshaler](t) || dialect.AppendText && implements[encoding.TextAppender](t)
}

// reach is what a codec can meet in a value.
type reach struct{ holes, foreign bool }

func (r *reach) add(other reach) {
	r.holes, r.foreign = r.holes || other.holes, r.foreign || other.foreign
}

var knownReaches memo[reach]

// reachOf returns what decoding can meet in a zero value of type t.
func reachOf(t reflect.Type) reach {
	return knownReaches.get(t, func(t reflect.Type) (r reach) {
		r.explore(t, map[reflect.Type]bool{})
		return r
	})
}

func (r *reach) explore(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch f, kind := factsOf(t), t.Kind(); {
	case f.unmarshals:
		r.holes = true
	case kind == reflect.Struct:
		r.foreign = r.foreign || f.foreign
		for _, field := range f.fields {
			r.explore(field.typ, seen)
		}
	case kind == reflect.Map:
		r.explore(t.Key(), seen)
		r.explore(t.Elem(), seen)
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array:
		r.explore(t.Elem(), seen)
	}
}

// hasHoleKeys reports whether a method decodes the keys of the map type t.
func hasHoleKeys(t reflect.Type) bool { return reachOf(t.Key()).holes }
