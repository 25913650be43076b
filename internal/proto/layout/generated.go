package layout

import (
	"fmt"
	"hash/fnv"
	"reflect"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/registry"
)

// Revision must rise when code that protoc-gen-go-taut wrote before would be wrong,
// though it compiles: for example, if it counts on more room than the encoder now keeps.
const Revision = 3

// Code is the generated code of one message type. Its functions have the types
// that packages encode, decode, equal and clone give them, and may be nil.
type Code struct {
	Encode, Flat, Size, Decode, Equal, Clone any
	// New allocates a message, at less cost than reflect.
	New func() mem.Pointer
}

// Generated holds the code that protoc-gen-go-taut has written.
var Generated = registry.Registry[Code]{Format: format{}}

// HasCode reports whether the type that message points to has code that will be used.
func HasCode(message any) bool {
	_, ok := Generated.Find(reflect.TypeOf(message).Elem())
	return ok
}

// Fingerprint identifies all that generated code assumes, as in "r1.84f2c3d09be1a7c5":
// the [Revision], and a hash of the message's fields.
func Fingerprint(md protoreflect.MessageDescriptor, fields []FieldSchema) string {
	h := fnv.New64a()
	_, _ = fmt.Fprintln(h, md.ExtensionRanges().Len() > 0)
	for _, f := range fields {
		oneof := -1
		if f.Storage == Oneof {
			oneof = f.Desc.ContainingOneof().Index()
		}
		var child protoreflect.FullName
		if f.Desc.Message() != nil {
			child = f.Desc.Message().FullName()
		}
		_, _ = fmt.Fprintln(h, f.Desc.Name(), f.Tag(), f.Desc.Kind(), f.Kind, f.Storage, f.Bit, f.Required(), oneof, child)
	}
	return fmt.Sprintf("r%d.%x", Revision, h.Sum(nil))
}

// format is Protobuf's [registry.Format].
type format struct{}

func (format) Expect(t reflect.Type, codeName func(reflect.Type) string) string {
	s := Of(t)
	if s == nil {
		return ""
	}
	for _, f := range s.Fields {
		if f.Kind == Message && f.Storage != Map { // groups and maps are left to the plan
			codeName(f.Type.Elem())
		}
	}
	return Fingerprint(s.Desc, Schema(s.Desc, s.Opaque))
}
