package layout

import (
	"reflect"

	"google.golang.org/protobuf/runtime/protoimpl"
)

// ExtensionOf returns the Go type of an extension's value, and its layout as the only field
// of a struct. The latter is nil if the type is not what the schema calls for, or taut does not know its features.
func ExtensionOf(info *protoimpl.ExtensionInfo) (reflect.Type, *Field) {
	t, fd := reflect.TypeOf(info.InterfaceOf(info.Zero())), info.TypeDescriptor()
	f := &Field{FieldSchema: FieldSchema{Desc: fd, Kind: kinds[fd.Kind()], Storage: Nilable}, Type: t}
	if fd.IsList() {
		if f.Storage = List; !f.unwrap(reflect.Slice) {
			return t, nil
		}
	}
	if !f.Kind.fits(f.Type) || !isKnownField(fd) || !isKnownScope(fd) {
		return t, nil
	}
	return t, f
}
