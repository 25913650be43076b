package compare

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/model"
	"github.com/taut/taut/internal/switchover"
)

// reach is what a codec can meet in a value of some type.
type reach struct {
	own        bool // a user's method
	interfaces bool // which may hold anything
}

// direction finds the reach of types for encoding or for decoding.
type direction struct {
	methods     []reflect.Type
	hasV2Method func(reflect.Type) bool
	reaches     sync.Map // of reflect.Type to reach
}

var (
	encoders = direction{hasV2Method: dialect.HasV2Marshaler, methods: []reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[encoding.TextMarshaler](),
		reflect.TypeFor[encoding.TextAppender](), reflect.TypeFor[interface{ IsZero() bool }](),
	}}
	decoders = direction{hasV2Method: dialect.HasV2Unmarshaler, methods: []reflect.Type{
		reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
	}}
)

// harmless are the packages whose methods can run twice with no effect.
var harmless = []string{"time", "encoding/json", "encoding/json/jsontext", "math/big", "net", "net/netip"}

func (d *direction) of(t reflect.Type) reach {
	if known, ok := d.reaches.Load(t); ok {
		return known.(reach)
	}
	var r reach
	d.explore(t, &r, map[reflect.Type]bool{})
	d.reaches.Store(t, r)
	return r
}

func (d *direction) hasMethod(t reflect.Type) bool {
	return slices.ContainsFunc(d.methods, reflect.PointerTo(t).Implements) || d.hasV2Method(reflect.PointerTo(t))
}

func (d *direction) explore(t reflect.Type, r *reach, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if d.hasMethod(t) {
		r.own = r.own || !slices.Contains(harmless, t.PkgPath())
		return
	}
	switch t.Kind() {
	case reflect.Interface:
		r.interfaces = true
	case reflect.Map:
		d.explore(t.Key(), r, seen)
		d.explore(t.Elem(), r, seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		d.explore(t.Elem(), r, seen)
	case reflect.Struct:
		visible, known := fieldsOf(t)
		r.own = r.own || !known
		for _, f := range visible {
			d.explore(t.FieldByIndex(f.index).Type, r, seen)
		}
	}
}

// field is one that JSON sees. No other may be read, since the user need not guard it.
type field struct {
	key   string
	index []int
}

var structs sync.Map // of reflect.Type to []field

func fieldsOf(t reflect.Type) (visible []field, known bool) {
	if cached, ok := structs.Load(t); ok {
		return cached.([]field), true
	}
	seen := fields.Of(model.Of(t))
	all, known := seen.Fields, !seen.Foreign && seen.Fallback == nil
	visible = make([]field, len(all))
	for i, f := range all {
		visible[i] = field{f.Name, make([]int, len(f.Path))}
		for depth, step := range f.Path {
			visible[i].index[depth] = step.Index
		}
	}
	if known {
		structs.Store(t, visible)
	}
	return visible, known
}

// maxDepth ends the search of a cyclic value, which is then left to the reference.
const maxDepth = 1000

func skipEncoding(v reflect.Value) switchover.Skip {
	if mayRunOwnCode(v, 0) {
		return switchover.OwnMarshaler
	}
	return switchover.NoSkip
}

func mayRunOwnCode(v reflect.Value, depth int) bool {
	if !v.IsValid() {
		return false
	}
	if r := encoders.of(v.Type()); r.own || !r.interfaces {
		return r.own
	}
	if depth++; depth > maxDepth {
		return true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return mayRunOwnCode(v.Elem(), depth)
	case reflect.Struct:
		visible, _ := fieldsOf(v.Type())
		return slices.ContainsFunc(visible, func(f field) bool {
			value, _ := v.FieldByIndexErr(f.index) // not valid behind a nil pointer
			return mayRunOwnCode(value, depth)
		})
	}
	for key, elem := range v.Seq2() {
		if mayRunOwnCode(elem, depth) || v.Kind() == reflect.Map && mayRunOwnCode(key, depth) {
			return true
		}
	}
	return false
}
