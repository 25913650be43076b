package memtest

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/kernel/mem"
)

// tiny is the size below which the runtime packs pointer-free objects together.
const tiny = 16

// A part is a pointer, list, map, string or interface within a decoded value.
type part struct {
	path   string
	value  reflect.Value // a copy, so that keeping it keeps nothing around it
	target mem.Pointer   // what a pointer, list or map refers to, if anything
	own    bool          // target must be an allocation that no other part is in
	shared int64         // what it may hold alive besides itself
}

// A walker lists the parts of a value, in the same order for equal values.
type walker struct {
	hidden func(pointer any) []any
	seen   map[visit]bool
	parts  []part
}

type visit struct {
	target mem.Pointer
	elem   reflect.Type
}

func partsOf(v reflect.Value, hidden func(any) []any) []part {
	w := walker{hidden: hidden, seen: map[visit]bool{}}
	w.walk("", copyOf(v))
	return w.parts
}

// copyOf returns an addressable, shallow copy of v.
func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// fieldOf returns a field of an addressable struct, for use even if it is not exported.
func fieldOf(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// isForeign reports whether the struct t leads to state that is shared by design, such as a time zone.
func isForeign(t reflect.Type) bool {
	return t.ConvertibleTo(reflect.TypeFor[time.Time]()) || t.PkgPath() == "net/netip" || isProtobufState(t)
}

func isProtobufState(t reflect.Type) bool {
	return strings.HasPrefix(t.PkgPath(), "google.golang.org/protobuf/internal/")
}

func isNumber(t reflect.Type) bool { return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128 }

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
	return !isNumber(t)
}

func (w *walker) walk(path string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		if !isForeign(v.Type()) {
			for i := range v.NumField() {
				w.walk(path+"."+v.Type().Field(i).Name, fieldOf(v, i))
			}
		}
	case reflect.Array:
		w.elements(path, v)
	case reflect.String:
		if v.Len() > Short {
			w.add(path, v, 0)
		} else if v.UnsafePointer() != nil { // even an empty one may point into a block
			w.add(path, v, BlockLimit)
		}
	case reflect.Interface:
		w.box(path, v)
	case reflect.Pointer:
		if w.reference(path, v, 1) {
			w.walk(path+"*", v.Elem())
			w.hiddenIn(path, v)
		}
	case reflect.Slice:
		if w.reference(path, v, v.Cap()) {
			w.elements(path, v.Slice(0, v.Cap()))
		}
	case reflect.Map:
		if !isProtobufState(v.Type().Elem()) && w.reference(path, v, 1) { // extensions are hidden
			w.entries(path, v)
		}
	}
}

func (w *walker) add(path string, v reflect.Value, shared int64) *part {
	w.parts = append(w.parts, part{path: path, value: copyOf(v), shared: shared})
	return &w.parts[len(w.parts)-1]
}

func (w *walker) box(path string, v reflect.Value) {
	if v.IsNil() {
		return
	}
	switch inner := v.Elem(); {
	case inner.Kind() == reflect.Pointer, inner.Kind() == reflect.Map: // these need no box
	case isNumber(inner.Type()):
		w.add(path, v, BlockLimit)
	case inner.Kind() == reflect.String && inner.Len() == 0:
		w.add(path, v, BoxLimit)
	case inner.Kind() == reflect.String && inner.Len() <= Short:
		w.add(path, v, BoxLimit-BlockLimit) // the string adds the rest
	default:
		w.add(path, v, 0)
	}
	w.walk(path+".("+v.Elem().Kind().String()+")", copyOf(v.Elem()))
}

// reference adds v, which refers to n elements, and reports whether they are yet to be walked.
func (w *walker) reference(path string, v reflect.Value, n int) bool {
	elem := v.Type().Elem()
	at, size := visit{v.UnsafePointer(), elem}, uintptr(n)*elem.Size()
	if v.IsNil() || w.seen[at] {
		return false
	}
	p := w.add(path, v, 0)
	if size == 0 && v.Kind() != reflect.Map {
		return false
	}
	w.seen[at], p.target = true, at.target
	switch {
	case v.Kind() == reflect.Map, hasPointers(elem):
		p.own = true
	case isNumber(elem) && size <= Short:
		p.shared = BlockLimit
	case size < tiny:
		p.shared = tiny
	default:
		p.own = true
	}
	return true
}

func (w *walker) elements(path string, v reflect.Value) {
	if hasPointers(v.Type().Elem()) {
		for i := range v.Len() {
			w.walk(path+"["+strconv.Itoa(i)+"]", v.Index(i))
		}
	}
}

func (w *walker) entries(path string, m reflect.Value) {
	type entry struct {
		name       string
		key, value reflect.Value
	}
	entries := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		name := fmt.Sprintf("%T", key.Interface())
		if k := reflect.ValueOf(key.Interface()); k.Kind() != reflect.Pointer { // whose target may have a cycle
			name += fmt.Sprintf(" %q", fmt.Sprint(k))
		}
		entries = append(entries, entry{name, copyOf(key), copyOf(value)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for i, e := range entries {
		at := path + "{" + strconv.Itoa(i) + "}"
		w.walk(at+".key", e.key)
		w.walk(at, e.value)
	}
}

func (w *walker) hiddenIn(path string, pointer reflect.Value) {
	if w.hidden != nil {
		for i, v := range w.hidden(pointer.Interface()) {
			w.walk(path+".hidden"+strconv.Itoa(i), copyOf(reflect.ValueOf(v)))
		}
	}
}
