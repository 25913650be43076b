package mem

import "reflect"

// words is the layout of an empty interface, and the only private layout of the
// runtime that taut relies on. init checks it.
type words struct {
	typ  Type
	data Pointer
}

// Type is the first word of an empty interface: it identifies the dynamic type.
type Type Pointer

// Unpack returns the two words of v. The data word is the value itself for a
// type that [IsDirect], and otherwise points to it.
func Unpack(v any) (Type, Pointer) {
	w := (*words)(Pointer(&v))
	return w.typ, w.data
}

// Pack is the inverse of [Unpack]. A value that data points to must not change
// while the interface is in use.
func Pack(t Type, data Pointer) (v any) {
	*(*words)(Pointer(&v)) = words{t, data}
	return v
}

// DataWord returns the address of the data word of the interface at p.
func DataWord(p Pointer) Pointer { return Pointer(&(*words)(p).data) }

// TypeOf returns the type word of an interface that holds a t, which must not
// itself be an interface type.
func TypeOf(t reflect.Type) Type {
	typ, _ := Unpack(reflect.Zero(t).Interface())
	return typ
}

// IsDirect reports whether an interface holds a t in its data word, as it does
// a pointer or a map.
func IsDirect(t reflect.Type) bool {
	_, data := Unpack(reflect.Zero(t).Interface())
	return data == nil
}

// Ref reaches values of one type through their addresses. It does the work of
// reflect.NewAt without looking up the pointer type each time.
type Ref struct{ pointer Type }

// RefTo returns the Ref for values of type t.
func RefTo(t reflect.Type) Ref { return Ref{TypeOf(reflect.PointerTo(t))} }

// Pointer returns p as a typed pointer.
func (r Ref) Pointer(p Pointer) any { return Pack(r.pointer, p) }

// Value returns the settable value at p.
func (r Ref) Value(p Pointer) reflect.Value { return reflect.ValueOf(r.Pointer(p)).Elem() }

func init() {
	n := 1 << 20
	pointerType, pointer := Unpack(&n)
	var method interface{ String() string } = reflect.Int
	if pointer != Pointer(&n) || pointerType != TypeOf(reflect.TypeFor[*int]()) ||
		Pack(TypeOf(reflect.TypeFor[int]()), pointer) != any(n) ||
		**(**reflect.Kind)(DataWord(Pointer(&method))) != reflect.Int ||
		!IsDirect(reflect.TypeFor[map[int]int]()) || IsDirect(reflect.TypeFor[string]()) {
		panic("taut: this Go release lays out interfaces in an unknown way")
	}
}
