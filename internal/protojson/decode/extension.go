package decode

import (
	"reflect"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// extensionSet holds the extensions that an object has named.
type extensionSet map[protoreflect.FieldNumber]bool

// extension decodes into m the member with that key and value, whose name is in brackets.
func (d *decoder) extension(m protoreflect.Message, name protoreflect.FullName, key, value int, seen *extensionSet) int {
	xt, err := d.options.Resolver.FindExtensionByName(name)
	if err != nil && err != protoregistry.NotFound { //nolint:errorlint // protobuf-go does not unwrap it
		return d.fail(key, "unable to resolve %s: %s", d.token(key), fault.CauseOf(err))
	}
	if xt == nil {
		return d.unknown(key, value)
	}
	fd, md := xt.TypeDescriptor(), m.Descriptor()
	switch {
	case !md.ExtensionRanges().Has(fd.Number()) || fd.ContainingMessage().FullName() != md.FullName():
		return d.fail(key, "message %s cannot be extended by %s", md.FullName(), fd.FullName())
	case (*seen)[fd.Number()]:
		return d.fail(key, "duplicate field %s", d.token(key))
	case *seen == nil:
		*seen = extensionSet{}
	}
	(*seen)[fd.Number()] = true

	pl := plan.ExtensionOf(xt)
	if pl == nil {
		return d.handOverExtension(m, fd, key, value)
	}
	if d.Word(value) == scan.Null && !pl.TakesNull() {
		return value + len("null")
	}
	v := reflect.New(pl.Type)
	var end int
	if pl.Storage == layout.List {
		end = d.list(&pl.Field, (*mem.Slice)(v.UnsafePointer()), value)
	} else {
		end = d.value(&pl.Field, v.UnsafePointer(), value)
	}
	if end < 0 {
		return d.within(&pl.Field, end)
	}
	if !d.dropped {
		m.Set(fd, xt.ValueOf(v.Elem().Interface()))
	}
	d.dropped = false
	return end
}
