package prototest

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"google.golang.org/protobuf/proto"
)

// Diff reports how got differs from want. It is stricter than proto.Equal: the
// order of unknown fields, a float's bits, and nil against empty all count. Only
// a nil map equals an empty one, which protobuf-go makes for a field it then skips.
func Diff(got, want proto.Message) error {
	if err := diffShape(reflect.ValueOf(got), reflect.ValueOf(want)); err != nil {
		return fmt.Errorf("%T%w", got, err)
	}
	gotBytes, gotErr := canonical.Marshal(got)
	wantBytes, wantErr := canonical.Marshal(want)
	if gotErr == nil && wantErr == nil {
		if err := DiffBytes(gotBytes, wantBytes); err != nil {
			return fmt.Errorf("%T, encoded again: %w", got, err)
		}
	}
	if !proto.Equal(got, want) {
		return fmt.Errorf("got %.300v, want %.300v", fmt.Sprint(got), fmt.Sprint(want))
	}
	return nil
}

// diffShape compares lengths, dynamic types and what is nil. Its error starts with a Go path.
func diffShape(got, want reflect.Value) error {
	switch want.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice:
		if got.IsNil() != want.IsNil() {
			return fmt.Errorf(": is nil: %t, want %t", got.IsNil(), want.IsNil())
		}
		if want.IsNil() {
			return nil
		}
	}
	switch want.Kind() {
	case reflect.Pointer, reflect.Interface:
		if got.Elem().Type() != want.Elem().Type() {
			return fmt.Errorf(": holds %v, want %v", got.Elem().Type(), want.Elem().Type())
		}
		return diffShape(got.Elem(), want.Elem())
	case reflect.Struct:
		for _, f := range dataFields(want.Type()) {
			if err := diffShape(got.Field(f.Index[0]), want.Field(f.Index[0])); err != nil {
				return fmt.Errorf(".%s%w", f.Name, err)
			}
		}
	case reflect.Slice, reflect.Map:
		if got.Len() != want.Len() {
			return fmt.Errorf(": length %d, want %d", got.Len(), want.Len())
		}
		if !nilable(want.Type().Elem()) {
			return nil
		}
		for key, wantElem := range want.Seq2() {
			var gotElem reflect.Value
			if want.Kind() == reflect.Slice {
				gotElem = got.Index(int(key.Int()))
			} else if gotElem = got.MapIndex(key); !gotElem.IsValid() {
				return fmt.Errorf("[%#v]: missing", key)
			}
			if err := diffShape(gotElem, wantElem); err != nil {
				return fmt.Errorf("[%#v]%w", key, err)
			}
		}
	}
	return nil
}

// DiffBytes reports where got first differs from want.
func DiffBytes(got, want []byte) error {
	if bytes.Equal(got, want) {
		return nil
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	from := max(0, at-8)
	return fmt.Errorf("%d bytes, want %d; from offset %d got %.40x, want %.40x", len(got), len(want), from, got[from:], want[from:])
}

// phrases tell protobuf-go's errors apart.
var phrases = []string{"invalid wire-format", "invalid UTF-8", "recursion depth", "required field"}

// DiffError reports whether got is another kind of error than want.
func DiffError(got, want error) error {
	same := (got == nil) == (want == nil) && errors.Is(got, proto.Error) == errors.Is(want, proto.Error)
	if same && want != nil {
		for _, phrase := range phrases {
			same = same && (strings.Contains(got.Error(), phrase) || !strings.Contains(want.Error(), phrase))
		}
	}
	if !same {
		return fmt.Errorf("error %.300q, want %.300q", fmt.Sprint(got), fmt.Sprint(want))
	}
	return nil
}
