package harness

import (
	"fmt"
	"reflect"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/measure/fill"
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
	case reflect.Slice, reflect.Array:
		return c.diffLists(got, want)
	case reflect.Map:
		return c.diffMaps(got, want)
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
		if (field.IsExported() || field.Anonymous) && field.Type.PkgPath() != "sync" {
			return false, false
		}
	}
	// One value may have several forms in memory. Sprint survives a String that panics, as on a zero value.
	_, hasText := want.(fmt.Stringer)
	return reflect.DeepEqual(got, want) || hasText && fmt.Sprint(got) == fmt.Sprint(want), true
}

func pointerTo(v reflect.Value) any {
	if v.CanAddr() {
		return v.Addr().Interface()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer.Interface()
}

func (c comparison) diffLists(got, want reflect.Value) (path string, differs bool) {
	if got.Len() != want.Len() {
		return "", true
	}
	for i := range want.Len() {
		if path, differs := c.diff(got.Index(i), want.Index(i)); differs {
			return fmt.Sprintf("[%d]%s", i, path), true
		}
	}
	return "", false
}

func (c comparison) diffMaps(got, want reflect.Value) (path string, differs bool) {
	if got.Len() != want.Len() {
		return "", true
	}
	items := make(map[any]reflect.Value, got.Len())
	for key, item := range got.Seq2() {
		items[c.plainKey(key)] = item
	}
	for key, item := range want.Seq2() {
		other, found := items[c.plainKey(key)]
		if path, differs := c.diff(other, item); differs || !found {
			return fmt.Sprintf("[%v]%s", key, path), true
		}
	}
	return "", false
}

// plainKey returns what is kept of a map's key, which may come back as another
// type. Its text would not do, since an enum may have one name for many values.
func (l loss) plainKey(key reflect.Value) any {
	switch {
	case isIndirect(key):
		return l.plainKey(key.Elem())
	case key.CanInt():
		return key.Int()
	case key.CanUint():
		return int64(key.Uint())
	case key.Kind() == reflect.String:
		return key.String()
	case key.IsValid() && key.CanInterface() && key.Type() == reflect.TypeFor[time.Time]():
		return key.Interface().(time.Time).Truncate(l.tick).UTC()
	}
	return fmt.Sprint(key)
}
