// Package fill gives a value of any type seeded contents of the kind that
// services send: short strings, small lists, and real times.
package fill

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/measure/fake"
)

// Past any of these limits, what can be left out is left out.
const (
	maxDepth   = 8    // structs or messages within one another
	maxRepeats = 2    // of one type among them
	maxValues  = 4000 // in all
)

// Value fills what target points to. The same seed gives the same contents.
func Value(target any, seed uint64) {
	f := filler{Faker: &fake.Faker{Rand: rand.New(rand.NewPCG(seed, 0))}}
	f.value(reflect.ValueOf(target).Elem(), "")
}

type filler struct {
	*fake.Faker
	within []any // the Go types and message descriptors that enclose the current value
	values int
}

// hasRoom reports whether another value of a type or descriptor may be made here.
func (f *filler) hasRoom(kind any) bool {
	repeats := 0
	for _, outer := range f.within {
		if outer == kind {
			repeats++
		}
	}
	return repeats < maxRepeats && len(f.within) < maxDepth && f.values < maxValues
}

func (f *filler) enter(kind any) (leave func()) {
	f.within = append(f.within, kind)
	return func() { f.within = f.within[:len(f.within)-1] }
}

// length returns a number of items, which is smaller for inner lists.
func (f *filler) length() int { return 2 + f.IntN(max(1, 5-len(f.within))) }

var timeType = reflect.TypeFor[time.Time]()

// value fills v, which is zero and lies in the field called name.
func (f *filler) value(v reflect.Value, name string) {
	f.values++
	switch target := v.Addr().Interface().(type) {
	case *time.Duration:
		*target = f.duration()
	case *json.RawMessage:
		*target, _ = json.Marshal(map[string]string{f.Word(): f.Word()}) // cannot fail
	case *json.Number:
		*target = json.Number(f.digits())
	default:
		if message, ok := AsMessage(target); ok {
			f.message(message.ProtoReflect())
		} else if v.Type() != timeType && hasMarshaler(target) {
			f.custom(v, name)
		} else {
			f.byKind(v, name)
		}
	}
}

// AsMessage returns pointer as a Protobuf message, unless it is none, or has
// its methods only from a message that it embeds.
func AsMessage(pointer any) (proto.Message, bool) {
	message, ok := pointer.(proto.Message)
	if t := reflect.TypeOf(pointer); !ok || t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return nil, false
	}
	fields := slices.Collect(reflect.TypeOf(pointer).Elem().Fields())
	return message, !slices.ContainsFunc(fields, func(field reflect.StructField) bool { return field.Anonymous })
}

func (f *filler) byKind(v reflect.Value, name string) {
	t := v.Type()
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(f.IntN(3) > 0)
	case kind == reflect.String:
		v.SetString(f.text(name))
	case v.CanInt() || v.CanUint():
		n := f.integer(t.Bits())
		if reflect.PointerTo(t).NumMethod() > 0 {
			n = 1 // probably an enum, and they start at 0 or 1
		}
		v.Set(reflect.ValueOf(n).Convert(t))
	case v.CanFloat():
		v.SetFloat(f.Price())
	case kind == reflect.Interface && t.NumMethod() == 0:
		v.Set(reflect.ValueOf(fake.Pick[any](f.Faker, f.Word(), f.Words(1, 3), f.Price(), true)))
	case kind == reflect.Struct && timeType.ConvertibleTo(t):
		v.Set(reflect.ValueOf(f.Instant(time.Second)).Convert(t))
	case kind == reflect.Struct:
		f.fields(v)
	case kind == reflect.Array:
		f.items(v, name)
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		v.SetBytes(f.bytes())
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		f.container(v, name)
	}
}

func (f *filler) fields(v reflect.Value) {
	defer f.enter(v.Type())()
	for field, value := range v.Fields() {
		switch {
		case field.Tag.Get("json") == "-":
		case value.CanSet():
			f.value(value, field.Name)
		case field.Anonymous && value.Kind() == reflect.Struct:
			f.fields(value)
		}
	}
}

func (f *filler) items(v reflect.Value, name string) {
	for _, item := range v.Seq2() {
		f.value(item, name)
	}
}

// container fills a pointer, slice or map, if there is room for what it holds.
func (f *filler) container(v reflect.Value, name string) {
	t := v.Type()
	held := t.Elem()
	for held.Name() == "" && slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, held.Kind()) {
		held = held.Elem()
	}
	if !f.hasRoom(held) {
		return
	}
	if t.Name() != "" { // it may hold itself, with no struct between
		defer f.enter(t)()
	}
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		f.value(v.Elem(), name)
	case reflect.Slice:
		n := f.length()
		v.Set(reflect.MakeSlice(t, n, n))
		f.items(v, name)
	default:
		v.Set(reflect.MakeMap(t))
		for range f.length() {
			key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			f.value(key, keyName)
			f.value(elem, "")
			v.SetMapIndex(key, elem)
		}
	}
}
