package encode

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/runtime/protoimpl"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/plan"
)

// extension is one that is set.
type extension struct {
	*plan.Extension
	value any
}

// extensionsOf returns those of the message at p, by name. ok is false if protobuf-go must write one.
func extensionsOf(pl *plan.Message, p mem.Pointer) (set []extension, ok bool) {
	for _, x := range *mem.At[protoimpl.ExtensionFields](p, pl.Layout.Extensions) {
		xp := plan.ExtensionOf(x.Type())
		if xp == nil {
			return nil, false
		}
		if value := x.Value(); xp.Storage != layout.List || value.List().Len() > 0 {
			set = append(set, extension{xp, x.Type().InterfaceOf(value)})
		}
	}
	slices.SortFunc(set, func(a, b extension) int { return cmp.Compare(a.Desc.FullName(), b.Desc.FullName()) })
	return set, true
}

func (e *encoder) extensions(set []extension, n int) int {
	for _, x := range set {
		n = e.put(n, &x.Texts[e.spelling])
		switch _, v := mem.Unpack(x.value); {
		case x.Storage == layout.List:
			n = e.list(&x.Field, (*mem.Slice)(v), n)
		case x.Kind == plan.Nested: // the interface holds the pointer itself
			n = e.message(x.Child, v, n)
		default:
			n = e.value(&x.Field, v, n)
		}
		if n < 0 {
			e.err.InField(x.Desc)
			return failed
		}
	}
	return n
}
