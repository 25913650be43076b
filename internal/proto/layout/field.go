package layout

import (
	"encoding/binary"
	"reflect"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoimpl"

	"github.com/taut/taut/internal/kernel/mem"
)

// locate fills in f from its declaration in a struct of the given size, and
// reports whether that has the type that the schema calls for.
func (f *Field) locate(declared, presence reflect.StructField, info *protoimpl.MessageInfo, size int) bool {
	f.Offset, f.Type = int(declared.Offset), declared.Type
	f.Present = testOf(allOf(mem.WordSize), f.Offset, size)
	length := func() Test { return testOf(allOf(mem.WordSize), f.Offset+mem.LenOffset, size) }
	switch f.Storage {
	case Map:
		if f.Type.Kind() != reflect.Map {
			return false
		}
		entry := Schema(f.Desc.Message(), false)
		return entry[0].Kind.fits(f.Type.Key()) && entry[1].Kind.fits(f.Type.Elem())
	case Oneof:
		if !f.findWrapper(info) {
			return false
		}
	case Pointer, FlaggedPointer, ListPointer:
		if !f.unwrap(reflect.Pointer) {
			return false
		}
	}
	if (f.Storage == List || f.Storage == ListPointer) && !f.unwrap(reflect.Slice) || !f.Kind.fits(f.Type) {
		return false
	}

	switch {
	case f.Storage == Flagged || f.Storage == FlaggedPointer:
		if presence.Type == nil || f.Bit/32 >= presence.Type.Len() {
			return false
		}
		f.Present = testOf(binary.NativeEndian.AppendUint32(nil, 1<<(f.Bit%32)), int(presence.Offset)+f.Bit/32*4, size)
	case f.Storage == Implicit && f.Kind.IsNumber():
		f.Present = testOf(allOf(f.Kind.Size()), f.Offset, size)
	case f.Storage == Implicit || f.Storage == List:
		f.Present = length()
	}
	return true
}

// unwrap replaces f.Type with its element, if it is of the given kind.
func (f *Field) unwrap(kind reflect.Kind) bool {
	if f.Type.Kind() != kind {
		return false
	}
	f.Type = f.Type.Elem()
	return true
}

func (f *Field) findWrapper(info *protoimpl.MessageInfo) bool {
	for _, pointer := range info.OneofWrappers {
		wrapper := reflect.TypeOf(pointer).Elem()
		if wrapper.NumField() != 1 || numberIn(wrapper.Field(0).Tag) != strconv.Itoa(int(f.Desc.Number())) {
			continue
		}
		if f.Type.Kind() != reflect.Interface || !reflect.TypeOf(pointer).Implements(f.Type) {
			return false
		}
		holder := reflect.New(f.Type)
		holder.Elem().Set(reflect.ValueOf(pointer))
		f.Tab, _ = mem.Unpack(*(*any)(holder.UnsafePointer()))
		f.Wrapper, f.Type = wrapper, wrapper.Field(0).Type
		return true
	}
	return false
}

// fits reports whether t is how Go holds one value of kind k.
func (k Kind) fits(t reflect.Type) bool {
	switch {
	case k.IsNumber():
		return t.Kind() <= reflect.Float64 && int(t.Size()) == k.Size() && (k == Bool) == (t.Kind() == reflect.Bool)
	case k.IsString():
		return t.Kind() == reflect.String
	case k == Bytes:
		return t == reflect.TypeFor[[]byte]()
	}
	return t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

// probe has protobuf-go set a field that has a presence bit, in a new t, and
// reports whether it set the bit that f expects. No type says which one that is.
func (f *Field) probe(t reflect.Type) bool {
	if f.Storage != Flagged && f.Storage != FlaggedPointer {
		return true
	}
	v := reflect.New(t)
	m := v.Interface().(protoreflect.ProtoMessage).ProtoReflect()
	m.Set(f.Desc, m.NewField(f.Desc))
	return f.Present.Holds(v.UnsafePointer())
}
