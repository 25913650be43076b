package prototest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// plantNils puts nil, or a cleared value, where Go code can and protoreflect cannot.
func (g *Gen) plantNils(m protoreflect.Message) {
	v := reflect.ValueOf(m.Interface())
	for f, field := range v.Elem().Fields() {
		if name, hidden := strings.CutPrefix(f.Name, "xxx_hidden_"); hidden {
			// The lists and maps that an opaque message's getters return are its own.
			if get := v.MethodByName("Get" + name); get.IsValid() {
				g.plantBelow(get.Call(nil)[0])
			}
			// Unlike protoreflect, the method leaves the old value of a field that has a default.
			if tag := f.Tag.Get("protobuf"); strings.Contains(tag, ",opt,") && strings.Contains(tag, ",def=") && g.OneIn(2) {
				v.MethodByName("Clear" + name).Call(nil)
			}
		} else if f.IsExported() {
			g.plantBelow(field)
		}
	}
}

func (g *Gen) plantBelow(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if m, ok := v.Interface().(proto.Message); ok && !v.IsNil() {
			g.plantNils(m.ProtoReflect())
		}
	case reflect.Interface:
		switch {
		case v.IsNil():
		case g.OneIn(4):
			v.Set(reflect.Zero(v.Elem().Type()))
		default:
			g.plantAt(v.Elem().Elem().Field(0))
		}
	case reflect.Slice:
		if nilable(v.Type().Elem()) {
			for i := range v.Len() {
				g.plantAt(v.Index(i))
			}
		}
	case reflect.Map:
		if !nilable(v.Type().Elem()) {
			return
		}
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			if g.OneIn(4) {
				v.SetMapIndex(key, reflect.Zero(v.Type().Elem()))
			}
			g.plantBelow(v.MapIndex(key))
		}
	}
}

func (g *Gen) plantAt(v reflect.Value) {
	if nilable(v.Type()) && g.OneIn(4) {
		v.SetZero()
	}
	g.plantBelow(v)
}

func nilable(t reflect.Type) bool { return t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice }
