package source

import (
	"cmp"
	"go/token"
	"go/types"
	"iter"
	"reflect"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/internal/kernel/model"
)

// Models feeds the model from go/types. The zero value is ready for use.
type Models struct {
	known   typeutil.Map
	methods typeutil.MethodSetCache
}

// Of returns the model of t.
func (m *Models) Of(t types.Type) model.Type {
	if m.known.At(t) == nil {
		m.known.Set(t, &checked{m, types.Unalias(t)})
	}
	return m.known.At(t).(*checked)
}

// TypeOf is the inverse of [Models.Of].
func TypeOf(t model.Type) types.Type { return t.(*checked).t }

// declarationOf returns what go/types knows of f.
func declarationOf(f model.Field) *types.Var {
	return TypeOf(f.Owner).Underlying().(*types.Struct).Field(f.Index)
}

type checked struct {
	models *Models
	t      types.Type
}

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.UnsafePointer: reflect.UnsafePointer,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
	types.Uintptr: reflect.Uintptr, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Complex64: reflect.Complex64, types.Complex128: reflect.Complex128,
}

func (c *checked) Kind() reflect.Kind {
	switch t := c.t.Underlying().(type) {
	case *types.Basic:
		return basicKinds[t.Kind()]
	case *types.Struct:
		return reflect.Struct
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	case *types.Array:
		return reflect.Array
	case *types.Map:
		return reflect.Map
	case *types.Interface:
		return reflect.Interface
	case *types.Chan:
		return reflect.Chan
	}
	return reflect.Func
}

func (c *checked) IsNamed() bool {
	switch c.t.(type) {
	case *types.Named, *types.Basic:
		return true
	}
	return false
}

func (c *checked) Known() model.Known {
	switch types.TypeString(c.t, nil) {
	case "time.Time":
		return model.Time
	case "encoding/json.Number":
		return model.Number
	}
	switch t := c.t.Underlying().(type) {
	case *types.Interface:
		if t.NumMethods() == 0 {
			return model.Any
		}
	case *types.Struct:
		// Only package time can have declared this field.
		if t.NumFields() > 0 && t.Field(0).Id() == "time."+reflect.TypeFor[time.Time]().Field(0).Name {
			return model.LikeTime
		}
	}
	return model.Ordinary
}

func (c *checked) Elem() model.Type {
	return c.models.Of(c.t.Underlying().(interface{ Elem() types.Type }).Elem())
}

func (c *checked) Key() model.Type { return c.models.Of(c.t.Underlying().(*types.Map).Key()) }
func (c *checked) Len() int        { return int(c.t.Underlying().(*types.Array).Len()) }
func (c *checked) String() string  { return types.TypeString(c.t, (*types.Package).Name) }

func (c *checked) Fields() []model.Field {
	s := c.t.Underlying().(*types.Struct)
	fields := make([]model.Field, s.NumFields())
	for i := range fields {
		f := s.Field(i)
		fields[i] = model.Field{Owner: c, Type: c.models.Of(f.Type()), Name: f.Name(), Tag: reflect.StructTag(s.Tag(i)), Index: i, Embedded: f.Embedded(), Exported: f.Exported()}
	}
	return fields
}

func (c *checked) PointerMethods() model.Methods { return c.models.Of(types.NewPointer(c.t)).Methods() }

func (c *checked) Methods() (methods model.Methods) {
	set := c.models.methods.MethodSet(c.t)
	for _, s := range model.Signatures {
		wanted := reflect.Method{Name: s.Name}
		if s.Interface != nil {
			wanted = s.Interface.Method(0)
		}
		if found := set.Lookup(nil, wanted.Name); found != nil && (wanted.Type == nil || types.Identical(found.Type(), convert(wanted.Type))) {
			methods |= s.Method
		}
	}
	return methods
}

// convert translates the few types that occur in [model.Signatures].
func convert(t reflect.Type) types.Type {
	tuple := func(list iter.Seq[reflect.Type]) *types.Tuple {
		var vars []*types.Var
		for each := range list {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", convert(each)))
		}
		return types.NewTuple(vars...)
	}
	switch t.Kind() {
	case reflect.Func:
		return types.NewSignatureType(nil, nil, nil, tuple(t.Ins()), tuple(t.Outs()), false)
	case reflect.Slice:
		return types.NewSlice(convert(t.Elem()))
	}
	return types.Universe.Lookup(cmp.Or(t.Name(), "any")).Type()
}
