package corpus

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/measure/fake"
)

// sparse returns the case of a struct with 500 fields, of which 25 are set.
func sparse() Case {
	f := fake.New()
	kinds := []reflect.Type{
		reflect.TypeFor[string](), reflect.TypeFor[int64](), reflect.TypeFor[bool](), reflect.TypeFor[*float64](),
	}
	fields := make([]reflect.StructField, 500)
	for i := range fields {
		key := f.Word() + "_" + f.Word() + "_" + strconv.Itoa(i)
		fields[i] = reflect.StructField{
			Name: "F" + strconv.Itoa(i),
			Type: kinds[i%len(kinds)],
			Tag:  reflect.StructTag(`json:"` + key + `,omitempty"`),
		}
	}
	t := reflect.StructOf(fields)
	load := func() ([]byte, error) {
		f := fake.New()
		v := reflect.New(t).Elem()
		for _, i := range f.Perm(len(fields))[:25] {
			values := []any{f.Words(1, 4), int64(f.Skewed(1e9)), true, new(f.Price())}
			v.Field(i).Set(reflect.ValueOf(values[i%len(kinds)]))
		}
		return json.Marshal(v.Interface())
	}
	return Case{Name: "sparse", Load: load, NewTarget: func() any { return reflect.New(t).Interface() }}
}
