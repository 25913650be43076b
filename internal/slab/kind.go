package slab

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/mem"
)

// Kind describes one use of one element type. A Kind serves either single
// values, or lists that are kept, or lists that are discarded.
type Kind struct {
	id     int
	typ    reflect.Type
	size   int
	slice  mem.Ref
	pinned bool
	alone  bool                    // it is never part of a bundle
	wide   bool                    // an element starts with a 64-bit integer
	make   func(n int) mem.Pointer // if set, it spares the cost of reflect
	spares [spillClasses]sync.Pool // zeroed runs, for lists that outgrow a chunk
}

var kinds atomic.Int32

// NewKind returns a Kind for elements of type t. If pinned, user code may keep
// an element's address: then its memory is never shared, cleared or reused.
func NewKind(t reflect.Type, pinned bool) *Kind {
	if t.Size() == 0 {
		t = reflect.TypeFor[byte]() // so that the cursor moves
	}
	return &Kind{
		id:     int(kinds.Add(1)) - 1,
		size:   int(t.Size()),
		slice:  mem.RefTo(reflect.SliceOf(t)),
		typ:    t,
		pinned: pinned,
		alone:  t.Kind() == reflect.Uint8,
		wide:   startsWide(t),
		make:   makerFor(t),
	}
}

// Alone marks a new Kind that holds bytes, which must not keep the rest of their message alive.
func (k *Kind) Alone() *Kind {
	k.alone = true
	return k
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

// makerFor returns a function that allocates what the collector cannot tell from n elements of t, or nil.
func makerFor(t reflect.Type) func(n int) mem.Pointer {
	switch t.Kind() {
	case reflect.Int64, reflect.Uint64, reflect.Float64:
		return makeArray[uint64]
	case reflect.String:
		return makeArray[string]
	case reflect.Pointer:
		return makeArray[mem.Pointer]
	case reflect.Slice:
		return makeArray[mem.Slice]
	}
	return nil
}

func makeArray[T any](n int) mem.Pointer { return mem.Data(make([]T, n)) }
