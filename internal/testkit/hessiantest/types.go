package hessiantest

import (
	"math"
	"reflect"
	"strconv"
	"time"
)

var (
	timeType  = reflect.TypeFor[time.Time]()
	bytesType = reflect.TypeFor[[]byte]()
	keyTypes  = []reflect.Type{reflect.TypeFor[string](), reflect.TypeFor[int32](), reflect.TypeFor[int64](), reflect.TypeFor[uint16]()}
	leafTypes = append([]reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int](),
		reflect.TypeFor[uint8](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](), reflect.TypeFor[uint](),
		reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[string](), reflect.TypeFor[any](),
		bytesType, timeType,
	}, keyTypes...)
)

// Type returns a random Go type that the codec supports.
func (g *Gen) Type(depth int) reflect.Type {
	if depth == 0 || g.OneIn(4) {
		return Pick(g, leafTypes...)
	}
	switch g.IntN(9) {
	case 0:
		return reflect.PointerTo(g.Type(depth - 1))
	case 1, 2:
		return reflect.SliceOf(g.Type(depth - 1))
	case 3:
		return reflect.ArrayOf(1+g.IntN(3), g.Type(depth-1))
	case 4:
		return reflect.MapOf(Pick(g, keyTypes...), g.Type(depth-1))
	case 5, 6:
		return reflect.PointerTo(g.Struct(depth))
	}
	return g.Struct(depth)
}

// Struct returns a random struct type, whose names no other from g has.
func (g *Gen) Struct(depth int) reflect.Type {
	fields := make([]reflect.StructField, 1+g.IntN(Pick(g, 2, 5, 10)))
	for i := range fields {
		g.fields++
		n := strconv.Itoa(g.fields)
		fields[i] = reflect.StructField{Name: "F" + n, Type: g.Type(depth - 1)}
		if g.OneIn(4) {
			fields[i].Tag = reflect.StructTag(`hessian:"` + Pick(g, "t", "名", "aNameOfMoreThanThirtyOneCharacters") + n + `"`)
		}
	}
	return reflect.StructOf(fields)
}

// Value returns a pointer to a random value of type t that survives a round trip.
// Some of its pointers, maps and slices are shared.
func (g *Gen) Value(t reflect.Type) any {
	p := reflect.New(t)
	g.fill(p.Elem())
	return p.Interface()
}

func (g *Gen) fill(v reflect.Value) {
	switch t := v.Type(); {
	case g.OneIn(10):
	case t == timeType:
		v.Set(reflect.ValueOf(time.UnixMilli(int64(g.Date()))))
	case t == bytesType:
		v.SetBytes(g.Binary())
	case v.CanInt():
		v.SetInt(g.Long())
	case v.CanUint():
		v.SetUint(uint64(g.Long()) & math.MaxInt64)
	case v.CanFloat():
		v.SetFloat(g.Double())
	case t.Kind() == reflect.Bool:
		v.SetBool(g.OneIn(2))
	case t.Kind() == reflect.String:
		v.SetString(g.Text())
	case t.Kind() == reflect.Interface:
		x := Generic(g.Scalar())[0]
		x = Pick[any](g, x, x, []any{x}, map[any]any{"k": x})
		v.Set(reflect.ValueOf(&x).Elem())
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			g.fill(v.Field(i))
		}
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			g.fill(v.Index(i))
		}
	default:
		g.fillShared(v)
	}
}

func (g *Gen) fillShared(v reflect.Value) {
	t, n := v.Type(), g.IntN(Pick(g, 3, 3, 4, 10))
	if len(g.made) > 0 {
		for range 3 {
			if old := reflect.ValueOf(Pick(g, g.made...)); old.Type() == t {
				v.Set(old)
				return
			}
		}
	}
	switch t.Kind() {
	case reflect.Pointer:
		p := reflect.ValueOf(g.Value(t.Elem()))
		if Model(p.Interface()) == nil {
			return // a pointer to null comes back nil
		}
		v.Set(p)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, n, n))
		for i := range n {
			g.fill(v.Index(i))
		}
	default:
		v.Set(reflect.MakeMap(t))
		for range n {
			v.SetMapIndex(reflect.ValueOf(g.Value(t.Key())).Elem(), reflect.ValueOf(g.Value(t.Elem())).Elem())
		}
	}
	g.made = append(g.made, v.Interface())
}

// Model returns the model value for a result of [Gen.Value], without sharing, list types or class names.
func Model(v any) any { return model(reflect.ValueOf(v), false) }

// isItem says that v stands in a list or map.
func model(v reflect.Value, isItem bool) any {
	switch v.Kind() {
	case reflect.Bool:
		return v.Bool()
	case reflect.String:
		return v.String()
	case reflect.Float32:
		decimal, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'e', -1, 32), 64)
		return decimal
	case reflect.Float64:
		return v.Float()
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Uint8, reflect.Uint16:
		return v.Convert(reflect.TypeFor[int32]()).Interface()
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint32, reflect.Uint64:
		return v.Convert(reflect.TypeFor[int64]()).Interface()
	case reflect.Struct:
		return modelOfStruct(v)
	case reflect.Array:
		return modelOfList(v, isItem)
	}
	if !v.IsValid() || v.IsNil() {
		return nil
	}
	switch v.Kind() {
	case reflect.Slice:
		return modelOfList(v, isItem)
	case reflect.Map:
		m := new(Map)
		for key, value := range v.Seq2() {
			m.Entries = append(m.Entries, Entry{model(key, true), model(value, true)})
		}
		return m
	}
	return model(v.Elem(), isItem)
}

func modelOfList(v reflect.Value, isItem bool) any {
	if kind := v.Type().Elem().Kind(); kind == reflect.Uint8 || kind == reflect.Int8 {
		b := make([]byte, v.Len())
		for i := range b {
			b[i] = byte(v.Index(i).Convert(reflect.TypeFor[byte]()).Uint())
		}
		return b
	}
	l := new(List)
	for i := range v.Len() {
		if item := v.Index(i); item.Kind() == reflect.Float32 && !isItem {
			l.Items = append(l.Items, item.Float()) // of a float[]
		} else {
			l.Items = append(l.Items, model(item, true))
		}
	}
	return l
}

func modelOfStruct(v reflect.Value) any {
	if t, ok := v.Interface().(time.Time); ok {
		if t.IsZero() {
			return nil
		}
		return Date(t.UnixMilli())
	}
	o := new(Object)
	for f, value := range v.Fields() {
		name := f.Tag.Get("hessian")
		if name == "" {
			name = "f" + f.Name[1:]
		}
		o.Names, o.Values = append(o.Names, name), append(o.Values, model(value, false))
	}
	return o
}
