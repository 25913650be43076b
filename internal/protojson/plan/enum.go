package plan

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/proto/layout"
)

// Enum is the plan of an enum.
type Enum struct {
	Names Names
	// Numbers has every name that is read.
	Numbers map[string]int32
	// Texts has the quoted names of the low numbers. One that has no name is empty.
	Texts []Text
	// OtherTexts has those of all other numbers.
	OtherTexts map[int32]string
}

var enums = map[protoreflect.EnumDescriptor]*Enum{}

func enumOf(ed protoreflect.EnumDescriptor) *Enum {
	if e := enums[ed]; e != nil {
		return e
	}
	values := ed.Values()
	e := &Enum{Numbers: make(map[string]int32, values.Len()), OtherTexts: map[int32]string{}}
	names := make([]string, 0, values.Len())
	for k := range values.Len() {
		value := values.Get(k)
		n, name := int32(value.Number()), jsonNameOf(value)
		e.Numbers[string(value.Name())], names = n, append(names, string(value.Name()))
		if values.ByName(protoreflect.Name(name)) == nil { // a declared name always means its own value
			e.Numbers[name], names = n, append(names, name)
		}
		switch {
		case values.ByNumber(value.Number()) != value: // an alias is only read
		case n >= 0 && int(n) < 32+4*values.Len():
			e.Texts = slices.Grow(e.Texts, int(n)+1)[:max(len(e.Texts), int(n)+1)]
			e.Texts[n] = newText(quote(name))
		default:
			e.OtherTexts[n] = quote(name)
		}
	}
	for _, name := range names {
		e.Names.add(name, "", Name{Number: e.Numbers[name]})
	}
	e.Names.index()
	enums[ed] = e
	return e
}

// jsonNameOf returns the name that a value is written with.
func jsonNameOf(value protoreflect.EnumValueDescriptor) string {
	if option := nameOption(); option != nil && value.Options() != nil {
		names := value.Options().ProtoReflect().Get(option).Message()
		if fd := names.Descriptor().Fields().ByNumber(1); fd != nil && fd.Kind() == protoreflect.StringKind && !fd.IsList() && names.Has(fd) {
			return names.Get(fd).String()
		}
	}
	return string(value.Name())
}

// nameOption returns the option (pb.enumvalue.json), or nil if this program's protobuf-go
// ignores it. The releases that obey it, from v1.37 on, are those that register it themselves.
var nameOption = sync.OnceValue(func() protoreflect.FieldDescriptor {
	xt, err := protoregistry.GlobalTypes.FindExtensionByNumber("google.protobuf.EnumValueOptions", layout.EnumNameOption)
	if err != nil {
		return nil
	}
	if t := reflect.TypeOf(xt.InterfaceOf(xt.Zero())); t.Kind() != reflect.Pointer || !strings.HasPrefix(t.Elem().PkgPath(), "google.golang.org/protobuf/types/json") {
		return nil
	}
	return xt.TypeDescriptor()
})
