package corpus

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// sparse returns the case of a struct with 500 fields, of which 25 are set.
func sparse() Case {
	f := newFaker()
	kinds := []reflect.Type{
		reflect.TypeFor[string](), reflect.TypeFor[int64](), reflect.TypeFor[bool](), reflect.TypeFor[*float64](),
	}
	fields := make([]reflect.StructField, 500)
	for i := range fields {
		key := fmt.Sprintf("%s_%s_%d", f.word(), f.word(), i)
		fields[i] = reflect.StructField{
			Name: fmt.Sprintf("F%d", i),
			Type: kinds[i%len(kinds)],
			Tag:  reflect.StructTag(`json:"` + key + `,omitempty"`),
		}
	}
	t := reflect.StructOf(fields)
	load := func() ([]byte, error) {
		f := newFaker()
		v := reflect.New(t).Elem()
		for _, i := range f.Perm(len(fields))[:25] {
			values := []any{f.words(1, 4), int64(f.skewed(1e9)), true, new(f.price())}
			v.Field(i).Set(reflect.ValueOf(values[i%len(kinds)]))
		}
		return json.Marshal(v.Interface())
	}
	return Case{Name: "sparse", Load: load, NewTarget: func() any { return reflect.New(t).Interface() }}
}
