package flatmap

import "reflect"

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if hasPointers(f.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

// boxes holds values where the collector sees them. Pages never move, so it grows with no pause.
type boxes[V any] struct {
	pages     []*[boxesPerPage]box[V]
	count     boxNumber
	firstFree boxNumber
}

const boxesPerPage = 64

// boxNumber counts from 1.
type boxNumber uint

type box[V any] struct {
	value    V
	nextFree boxNumber
}

func (b *boxes[V]) at(n boxNumber) *box[V] { return &b.pages[(n-1)/boxesPerPage][(n-1)%boxesPerPage] }

func (b *boxes[V]) take() boxNumber {
	if n := b.firstFree; n != 0 {
		b.firstFree = b.at(n).nextFree
		return n
	}
	if b.count%boxesPerPage == 0 {
		b.pages = append(b.pages, new([boxesPerPage]box[V]))
	}
	b.count++
	return b.count
}

func (b *boxes[V]) free(n boxNumber) {
	*b.at(n), b.firstFree = box[V]{nextFree: b.firstFree}, n
}
