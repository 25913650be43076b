package hessiansuite

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	dubbo "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/bench/hessiansuite/corpus"
	"github.com/taut/taut/hessian"
)

// A format writes the input of the decoders, and reads the output of the
// encoders. taut does both for Hessian, so that each library's results are also
// a check of the other.
type format struct {
	write func(v any) ([]byte, error)
	read  func(data []byte, v any) error
	tree  func(v any) (any, error) // what the format keeps of v, for reflect.DeepEqual
	typed bool                     // an any gets the Go type of a registered class
}

var (
	hessianFormat = format{
		write: hessian.Marshal, read: hessian.Unmarshal, typed: true,
		tree: func(v any) (any, error) { return hessianTree(reflect.ValueOf(v)), nil },
	}
	jsonFormat = format{write: json.Marshal, read: json.Unmarshal, tree: jsonTree}
)

// input is one case, loaded in one format.
type input struct {
	format
	value     any
	data      []byte
	newTarget func() any
	unknown   bool // data names no registered class
}

func (f format) load(c corpus.Case) (input, error) {
	value := c.Build()
	data, err := f.write(value)
	return input{format: f, value: value, data: data, newTarget: c.NewTarget}, err
}

// checkEncoding allows fields and map entries to come in any order.
func (in input) checkEncoding(out []byte) error {
	got := in.newTarget()
	if err := in.read(out, got); err != nil {
		return err
	}
	return in.checkValue(got)
}

func (in input) checkValue(got any) error {
	if p, ok := got.(*any); ok {
		got = *p
	}
	if in.typed && in.unknown == (reflect.TypeOf(got) == reflect.TypeOf(in.value)) {
		return fmt.Errorf("the wrong type %T", got)
	}
	gotTree, gotErr := in.tree(got)
	wantTree, wantErr := in.tree(in.value)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return err
	}
	if !reflect.DeepEqual(gotTree, wantTree) {
		return errors.New("a different value")
	}
	return nil
}

// hessianTree drops what Hessian does not keep: pointers, zones, the widths of
// integers, and the difference between a struct and a map.
func hessianTree(v reflect.Value) any {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.IsNil() {
		return nil
	}
	switch x := v.Interface().(type) {
	case time.Time:
		return x.UTC()
	case []byte:
		return x
	}
	switch v.Kind() {
	case reflect.Int, reflect.Int32, reflect.Int64:
		return v.Int()
	case reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = hessianTree(v.Index(i))
		}
		return items
	case reflect.Map:
		entries := map[any]any{}
		for key, value := range v.Seq2() {
			entries[hessianTree(key)] = hessianTree(value)
		}
		delete(entries, dubbo.ClassKey) // the peer adds it to an object of an unknown class
		return entries
	case reflect.Struct:
		entries := map[any]any{}
		for field, value := range v.Fields() {
			entries[wireName(field)] = hessianTree(value)
		}
		return entries
	}
	return v.Interface()
}

func wireName(field reflect.StructField) string {
	if name, ok := field.Tag.Lookup("hessian"); ok {
		return name
	}
	return strings.ToLower(field.Name[:1]) + field.Name[1:]
}

func jsonTree(v any) (tree any, err error) {
	text, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &tree)
	return tree, err
}
