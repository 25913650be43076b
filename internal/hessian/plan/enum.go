package plan

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
)

// enum is an integer type with the methods of dubbo-go-hessian2's enums.
type enum struct {
	valueOf reflect.Value // the method EnumValue
	known   sync.Map      // of names to int64, since a call through reflect is slow
}

func enumOf(t reflect.Type) *enum {
	pointer := reflect.New(t)
	method := pointer.MethodByName("EnumValue")
	if _, named := pointer.Interface().(fmt.Stringer); !named || !method.IsValid() || t.Kind() == reflect.String {
		return nil
	}
	if f := method.Type(); f.NumIn() != 1 || f.In(0) != reflect.TypeFor[string]() || f.NumOut() != 1 || !reflect.Zero(f.Out(0)).CanInt() && !reflect.Zero(f.Out(0)).CanUint() {
		return nil
	}
	return &enum{valueOf: method}
}

// EnumName returns the name of the constant at p, for an IntEnum.
func (pl *Plan) EnumName(p mem.Pointer) string { return pl.Ref.Pointer(p).(fmt.Stringer).String() }

// SetEnum sets the IntEnum at p to the constant of that name, and reports whether there is one.
func (pl *Plan) SetEnum(p mem.Pointer, name string) bool {
	if v, ok := pl.enum.known.Load(name); ok {
		return pl.SetInteger(p, v.(int64))
	}
	v := pl.enum.valueOf.Call([]reflect.Value{reflect.ValueOf(name)})[0].Convert(reflect.TypeFor[int64]()).Int()
	const invalid = -1
	if v == invalid || !pl.SetInteger(p, v) {
		return false
	}
	// Only true names are kept, so that input cannot make the cache grow.
	if pl.EnumName(p) == name {
		pl.enum.known.Store(strings.Clone(name), v)
	}
	return true
}

// SetInteger sets the integer of any size at p to v, and reports whether that fits.
func (pl *Plan) SetInteger(p mem.Pointer, v int64) bool {
	switch target := pl.Ref.Value(p); {
	case target.CanInt() && !target.OverflowInt(v):
		target.SetInt(v)
	case target.CanUint() && v >= 0 && !target.OverflowUint(uint64(v)):
		target.SetUint(uint64(v))
	default:
		return false
	}
	return true
}

// Integer returns the integer of any size at p, and whether it fits an int64.
func (pl *Plan) Integer(p mem.Pointer) (v int64, fits bool) {
	source := pl.Ref.Value(p)
	if source.CanInt() {
		return source.Int(), true
	}
	v = int64(source.Uint())
	return v, v >= 0
}
