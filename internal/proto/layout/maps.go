package layout

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/mem"
)

// Entry holds one entry of any map, so that plans can treat it as a message.
type Entry struct {
	// InUse is set while an Entry is encoded, which makes both fields present.
	InUse      uint64
	Key, Value Cell
}

// Cell holds one value, in the field for its kind.
type Cell struct {
	Number  uint64 // in the first bytes, as many as its kind has
	String  string
	Bytes   []byte
	Message mem.Pointer
}

// EntryOf returns the layout of the entries of the map f, in an [Entry].
func EntryOf(f *Field) *Struct {
	s := &Struct{Type: reflect.TypeFor[Entry](), Desc: f.Desc.Message()}
	for i, schema := range Schema(s.Desc, false) {
		cell := reflect.TypeFor[Cell]().Field(0)
		switch {
		case schema.Kind.IsString():
			cell = reflect.TypeFor[Cell]().Field(1)
		case schema.Kind == Bytes:
			cell = reflect.TypeFor[Cell]().Field(2)
		case schema.Kind.IsMessage():
			cell = reflect.TypeFor[Cell]().Field(3)
		}
		schema.Storage = Nilable
		s.Fields = append(s.Fields, Field{
			FieldSchema: schema,
			Offset:      int(s.Type.Field(1+i).Offset + cell.Offset),
			Type:        []reflect.Type{f.Type.Key(), f.Type.Elem()}[i],
			Present:     Test{Mask: ^uint64(0)},
		})
	}
	return s
}

// MapAccess works on maps of one type. m is the address of a variable of that type,
// and key and value those of the map's key and element types.
type MapAccess interface {
	Make(m mem.Pointer, size int)
	Clear(m mem.Pointer)
	Len(m mem.Pointer) int
	Put(m, key, value mem.Pointer)
	// Each copies each entry to key and value, and calls v.
	Each(m, key, value mem.Pointer, v Visitor)
}

// Visitor is a callback that needs no closure to be allocated.
type Visitor interface{ Visit() }

var typedAccess sync.Map // of reflect.Type to MapAccess

// RegisterMap spares maps from K to V the cost of reflect.
func RegisterMap[K comparable, V any]() {
	typedAccess.Store(reflect.TypeFor[map[K]V](), typedMap[K, V]{})
}

var registerCommonMaps = sync.OnceFunc(func() {
	RegisterMap[string, string]()
	RegisterMap[string, []byte]()
	RegisterMap[string, bool]()
	RegisterMap[string, int32]()
	RegisterMap[string, int64]()
	RegisterMap[string, float64]()
})

// AccessTo returns the fastest access to maps of type t.
func AccessTo(t reflect.Type) MapAccess {
	registerCommonMaps()
	if access, ok := typedAccess.Load(t); ok {
		return access.(MapAccess)
	}
	return &reflectedMap{t, mem.RefTo(t), mem.RefTo(t.Key()), mem.RefTo(t.Elem())}
}

type typedMap[K comparable, V any] struct{}

func (typedMap[K, V]) Make(m mem.Pointer, size int) { *(*map[K]V)(m) = make(map[K]V, size) }
func (typedMap[K, V]) Clear(m mem.Pointer)          { clear(*(*map[K]V)(m)) }
func (typedMap[K, V]) Len(m mem.Pointer) int        { return len(*(*map[K]V)(m)) }
func (typedMap[K, V]) Put(m, key, value mem.Pointer) {
	(*(*map[K]V)(m))[*(*K)(key)] = *(*V)(value)
}

func (typedMap[K, V]) Each(m, key, value mem.Pointer, v Visitor) {
	for *(*K)(key), *(*V)(value) = range *(*map[K]V)(m) {
		v.Visit()
	}
}

type reflectedMap struct {
	typ              reflect.Type
	self, key, value mem.Ref
}

func (r *reflectedMap) Make(m mem.Pointer, size int) {
	r.self.Value(m).Set(reflect.MakeMapWithSize(r.typ, size))
}

func (r *reflectedMap) Clear(m mem.Pointer) { r.self.Value(m).Clear() }

func (r *reflectedMap) Len(m mem.Pointer) int { return r.self.Value(m).Len() }

func (r *reflectedMap) Put(m, key, value mem.Pointer) {
	r.self.Value(m).SetMapIndex(r.key.Value(key), r.value.Value(value))
}

func (r *reflectedMap) Each(m, key, value mem.Pointer, v Visitor) {
	keyCell, valueCell := r.key.Value(key), r.value.Value(value)
	var iter reflect.MapIter
	for iter.Reset(r.self.Value(m)); iter.Next(); {
		keyCell.SetIterKey(&iter)
		valueCell.SetIterValue(&iter)
		v.Visit()
	}
}
