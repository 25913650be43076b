package layout

import (
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// Entry holds one entry of any map, so that plans can treat it as a message.
type Entry struct {
	// InUse is set while an Entry is encoded, which makes both fields present.
	InUse      uint64
	Key, Value Cell
}

// ValueOffset is where an [Entry] has its value.
var ValueOffset = int(reflect.TypeFor[Entry]().Field(2).Offset)

// Cell holds one value, in the field for its kind.
type Cell struct {
	Number  uint64 // in the first bytes, as many as its kind has
	String  string
	Bytes   []byte
	Message mem.Pointer
}

// OffsetInCell returns where a [Cell] holds a value of kind k.
func OffsetInCell(k Kind) int {
	index := 0
	switch {
	case k.IsString():
		index = 1
	case k == Bytes:
		index = 2
	case k.IsMessage():
		index = 3
	}
	return int(reflect.TypeFor[Cell]().Field(index).Offset)
}

// EntryOf returns the layout of the entries of the map f, in an [Entry].
func EntryOf(f *Field) *Struct {
	s := &Struct{Type: reflect.TypeFor[Entry](), Desc: f.Desc.Message()}
	for i, schema := range Schema(s.Desc, false) {
		schema.Storage = Nilable
		s.Fields = append(s.Fields, Field{
			FieldSchema: schema,
			Offset:      int(s.Type.Field(1+i).Offset) + OffsetInCell(schema.Kind),
			Type:        []reflect.Type{f.Type.Key(), f.Type.Elem()}[i],
			Present:     Test{Mask: ^uint64(0)},
		})
	}
	return s
}
