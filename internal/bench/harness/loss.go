package harness

import (
	"fmt"
	"reflect"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/bench/fill"
)

// loss is what a format may drop. Any may drop unexported fields, time zones,
// the types behind interfaces, and the difference between nil and empty.
type loss struct {
	tag  string        // fields that have "-" in this tag
	tick time.Duration // parts of a time that are smaller
}

// compare returns an error that says where two values differ by more than l.
func (l loss) compare(got, want any) error {
	c := comparison{loss: l, seen: map[[2]any]bool{}}
	path, differs := c.diff(reflect.ValueOf(got), reflect.ValueOf(want))
	if differs {
		return fmt.Errorf("a round trip changes %s%s", reflect.TypeOf(want).Elem().Name(), path)
	}
	return nil
}

type comparison struct {
	loss
	seen map[[2]any]bool // pairs of pointers, since an unmarshal method may make cycles
}

func (c comparison) diff(got, want reflect.Value) (path string, differs bool) {
	if got.Kind() == reflect.Pointer && want.Kind() == reflect.Pointer && got.CanInterface() {
		pair := [2]any{got.Interface(), want.Interface()}
		if c.seen[pair] {
			return "", false
		}
		c.seen[pair] = true
	}
	switch {
	case isIndirect(got) || isIndirect(want):
		return c.diff(direct(got), direct(want))
	case isEmpty(got) || isEmpty(want):
		return "", isEmpty(got) != isEmpty(want)
	case got.CanInt() && want.CanInt():
		return "", got.Int() != want.Int()
	case got.Kind() != want.Kind():
		return "", true
	}
	switch want.Kind() {
	case reflect.Struct:
		return c.diffStructs(got, want)
	case reflect.Slice, reflect.Array, reflect.Map:
		return c.diffItems(got, want)
	case reflect.Func, reflect.Chan:
		return "", false
	}
	return "", got.Type() != want.Type() || !got.Equal(want)
}

func isIndirect(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
}

func direct(v reflect.Value) reflect.Value {
	if isIndirect(v) {
		return v.Elem()
	}
	return v
}

func isEmpty(v reflect.Value) bool {
	return !v.IsValid() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

func (c comparison) diffStructs(got, want reflect.Value) (path string, differs bool) {
	if got.Type() != want.Type() {
		return "", true
	}
	if want.CanInterface() {
		if same, ok := c.sameWhole(pointerTo(got), pointerTo(want)); ok {
			return "", !same
		}
	}
	for field, value := range want.Fields() {
		if (field.IsExported() || field.Anonymous) && field.Tag.Get(c.tag) != "-" {
			if path, differs := c.diff(got.FieldByIndex(field.Index), value); differs {
				return "." + field.Name + path, true
			}
		}
	}
	return "", false
}

// sameWhole compares pointers to structs whose fields do not show their value.
// ok is false for other structs.
func (c comparison) sameWhole(got, want any) (same, ok bool) {
	if message, ok := fill.AsMessage(want); ok {
		return proto.Equal(got.(proto.Message), message), true
	}
	if timeType := reflect.TypeFor[*time.Time](); reflect.TypeOf(want).ConvertibleTo(timeType) {
		instant := func(v any) time.Time { return *reflect.ValueOf(v).Convert(timeType).Interface().(*time.Time) }
		return instant(got).Sub(instant(want)).Abs() < max(1, c.tick), true
	}
	for field := range reflect.TypeOf(want).Elem().Fields() {
		if field.IsExported() || field.Anonymous {
			return false, false
		}
	}
	if text, ok := want.(fmt.Stringer); ok {
		return got.(fmt.Stringer).String() == text.String(), true
	}
	return reflect.DeepEqual(got, want), true
}

func pointerTo(v reflect.Value) any {
	if v.CanAddr() {
		return v.Addr().Interface()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer.Interface()
}

// diffItems finds an item by the text of its index or key, since the key of a
// map may come back as another type.
func (c comparison) diffItems(got, want reflect.Value) (path string, differs bool) {
	if got.Len() != want.Len() {
		return "", true
	}
	items := map[string]reflect.Value{}
	for key, item := range got.Seq2() {
		items[fmt.Sprint(key)] = item
	}
	for key, item := range want.Seq2() {
		other, found := items[fmt.Sprint(key)]
		if path, differs := c.diff(other, item); differs || !found {
			return fmt.Sprintf("[%v]%s", key, path), true
		}
	}
	return "", false
}
