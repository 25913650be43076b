package memtest

import (
	"reflect"
	"strings"
)

// Clone returns a deep copy of v, in which every part is an allocation of its own and
// the same parts are shared. It stands in for the reference of a codec that has none in Go.
func Clone(v any) any {
	clones{}.deepen(reflect.ValueOf(&v).Elem())
	return v
}

type clones map[visit]reflect.Value

// deepen replaces all that the addressable v refers to with copies.
func (c clones) deepen(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(strings.Clone(v.String()))
	case reflect.Struct:
		if !isForeign(v.Type()) {
			for i := range v.NumField() {
				c.deepen(fieldOf(v, i))
			}
		}
	case reflect.Array:
		c.elements(v)
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(c.of(v.Elem()))
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !v.IsNil() {
			v.Set(c.reference(v))
		}
	}
}

func (c clones) of(v reflect.Value) reflect.Value {
	v = copyOf(v)
	c.deepen(v)
	return v
}

func (c clones) elements(v reflect.Value) {
	for i := range v.Len() {
		c.deepen(v.Index(i))
	}
}

func (c clones) reference(v reflect.Value) reflect.Value {
	t := v.Type()
	at := visit{v.UnsafePointer(), t}
	if done, ok := c[at]; ok && (t.Kind() != reflect.Slice || done.Len() == v.Len()) {
		return done
	}
	var clone reflect.Value
	switch t.Kind() {
	case reflect.Pointer:
		clone = reflect.New(t.Elem())
		c[at] = clone
		clone.Elem().Set(v.Elem())
		c.deepen(clone.Elem())
	case reflect.Slice:
		clone = reflect.MakeSlice(t, v.Len(), v.Len())
		c[at] = clone
		reflect.Copy(clone, v)
		c.elements(clone)
	default:
		clone = reflect.MakeMap(t)
		c[at] = clone
		for key, value := range v.Seq2() {
			clone.SetMapIndex(c.of(key), c.of(value))
		}
	}
	return clone
}
