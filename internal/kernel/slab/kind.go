package slab

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mem"
)

// Kind describes one use of one element type: either for values and arrays whose
// length is known, or for lists that are built with [Slab.Begin].
type Kind struct {
	id      int
	size    int
	typ     reflect.Type
	slice   mem.Ref
	sharing sharing
	wide    bool // an element starts with a 64-bit integer
	shape
	spares [spillClasses]sync.Pool // zeroed runs, for long lists
}

// sharing says when elements may lie beside those of other values.
type sharing uint8

const (
	inArena sharing = iota
	always
	never
)

// Numbers of one size share their blocks, and an arena reuses one as another. Any bits
// are valid in all of them, but not in a bool. A list of them holds no other
// value, so these kinds serve both uses.
var (
	Bools  = newKind(reflect.TypeFor[bool](), always)
	Bytes  = newKind(reflect.TypeFor[uint8](), always)
	shorts = newKind(reflect.TypeFor[uint16](), always)
	Halves = newKind(reflect.TypeFor[uint32](), always)
	Words  = newKind(reflect.TypeFor[uint64](), always)

	stringBoxes = newKind(reflect.TypeFor[string](), always)
)

var kinds atomic.Int32

// NewKind returns a Kind for elements of type t.
func NewKind(t reflect.Type) *Kind {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return Bools
	case kind >= reflect.Int && kind <= reflect.Float64:
		return [...]*Kind{1: Bytes, 2: shorts, 4: Halves, 8: Words}[t.Size()]
	}
	return newKind(t, inArena)
}

// NewUnsharedKind returns a Kind whose values and lists are allocations of their own
// even in an arena. It also serves lists that are discarded.
func NewUnsharedKind(t reflect.Type) *Kind { return newKind(t, never) }

// AllocateWith gives a Kind that is not yet in use typed code for its single values.
func (k *Kind) AllocateWith(one func() mem.Pointer) { k.one = one }

func newKind(t reflect.Type, sharing sharing) *Kind {
	if t.Size() == 0 {
		t = reflect.TypeFor[byte]() // so that the cursor moves
	}
	return &Kind{
		id:      int(kinds.Add(1)) - 1,
		size:    int(t.Size()),
		typ:     t,
		slice:   mem.RefTo(reflect.SliceOf(t)),
		sharing: sharing,
		wide:    startsWide(t),
		shape:   shapeOf(t),
	}
}

func startsWide(t reflect.Type) bool {
	switch {
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			if f.Type.Size() > 0 {
				return startsWide(f.Type)
			}
		}
	case t.Kind() == reflect.Array:
		return startsWide(t.Elem())
	}
	return t.Kind() == reflect.Int64 || t.Kind() == reflect.Uint64
}

// shape has typed code for elements that the collector cannot tell from those of
// a Kind. It spares the cost of reflect, and is zero where there is none.
type shape struct {
	one   func() mem.Pointer
	array func(n int) mem.Pointer
	move  func(dst, src mem.Pointer, n int)
}

func shapeOf(t reflect.Type) shape {
	switch kind := t.Kind(); {
	case kind >= reflect.Bool && kind <= reflect.Float64:
		return [...]shape{1: shapeFor[uint8](), 2: shapeFor[uint16](), 4: shapeFor[uint32](), 8: shapeFor[uint64]()}[t.Size()]
	case kind == reflect.String:
		return shapeFor[string]()
	case kind == reflect.Pointer, kind == reflect.Map:
		return shapeFor[mem.Pointer]()
	case kind == reflect.Slice:
		return shapeFor[mem.Slice]()
	case kind == reflect.Interface:
		return shapeFor[any]()
	case t.Size()%8 == 0 && !hasPointers(t):
		return wordsShape(int(t.Size()) / 8)
	case kind == reflect.Struct && t.NumField() == 1: // such as the wrapper of a oneof
		return shapeOf(t.Field(0).Type)
	}
	return shape{}
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if hasPointers(f.Type) {
				return true
			}
		}
		return false
	case reflect.Array:
		return hasPointers(t.Elem())
	}
	return t.Kind() > reflect.Complex128
}

// wordsShape returns the shape of elements of that many words with no pointer among them.
func wordsShape(words int) shape {
	return shape{
		one:   func() mem.Pointer { return mem.Data(make([]uint64, words)) },
		array: func(n int) mem.Pointer { return mem.Data(make([]uint64, n*words)) },
		move:  func(dst, src mem.Pointer, n int) { move[uint64](dst, src, n*words) },
	}
}

func shapeFor[T any]() shape {
	return shape{
		one:   func() mem.Pointer { return mem.Pointer(new(T)) },
		array: func(n int) mem.Pointer { return mem.Data(make([]T, n)) },
		move:  move[T],
	}
}

func move[T any](dst, src mem.Pointer, n int) {
	to, from := mem.Elements[T](dst, n), mem.Elements[T](src, n)
	const few = 4 // up to which a loop beats two calls
	if n > few {
		copy(to, from)
		clear(from)
		return
	}
	var zero T
	for k := range from {
		to[k], from[k] = from[k], zero
	}
}
