package compare

import (
	"reflect"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/proto/layout"
)

var ownCode sync.Map // of reflect.Type to bool

// mayRunOwnCode reports whether m, or a message that it can hold, is not from
// protoc-gen-go, and so may have marshal methods of its own.
func mayRunOwnCode(m proto.Message) bool {
	if known, ok := ownCode.Load(reflect.TypeOf(m)); ok {
		return known.(bool)
	}
	own := reachesOwnCode(m, map[reflect.Type]bool{})
	ownCode.Store(reflect.TypeOf(m), own)
	return own
}

func reachesOwnCode(m proto.Message, seen map[reflect.Type]bool) (own bool) {
	t := reflect.TypeOf(m)
	if seen[t] {
		return false
	}
	seen[t] = true
	if t.Kind() != reflect.Pointer || !layout.IsGenerated(t.Elem()) {
		return true
	}
	empty := m.ProtoReflect().New()
	visit := func(fd protoreflect.FieldDescriptor) {
		if held := newElement(empty, fd); held != nil {
			own = own || reachesOwnCode(held.Interface(), seen)
		}
	}
	for i := range empty.Descriptor().Fields().Len() {
		visit(empty.Descriptor().Fields().Get(i))
	}
	// Making a value may register types, which the registry forbids while it is ranged over.
	var extensions []protoreflect.FieldDescriptor
	protoregistry.GlobalTypes.RangeExtensionsByMessage(empty.Descriptor().FullName(), func(xt protoreflect.ExtensionType) bool {
		extensions = append(extensions, xt.TypeDescriptor())
		return true
	})
	for _, fd := range extensions {
		visit(fd)
	}
	return own
}

// newElement returns a message of the type that the field holds, or nil if it holds none.
func newElement(m protoreflect.Message, fd protoreflect.FieldDescriptor) protoreflect.Message {
	switch {
	case fd.Message() == nil, fd.IsMap() && fd.MapValue().Message() == nil:
		return nil
	case fd.IsMap():
		return m.NewField(fd).Map().NewValue().Message()
	case fd.IsList():
		return m.NewField(fd).List().NewElement().Message()
	}
	return m.NewField(fd).Message()
}
