package prototest

import (
	"fmt"
	"reflect"
	"sync"

	"google.golang.org/protobuf/proto"
)

var dataFieldsOf sync.Map // from reflect.Type to []reflect.StructField

// dataFields returns the fields of a generated struct that hold the message's
// values and unknown bytes. A message with lazy fields has none, since what
// they hold depends on which have been read.
func dataFields(t reflect.Type) []reflect.StructField {
	if fields, ok := dataFieldsOf.Load(t); ok {
		return fields.([]reflect.StructField)
	}
	var fields []reflect.StructField
	if _, lazy := t.FieldByName("XXX_lazyUnmarshalInfo"); !lazy {
		for f := range t.Fields() {
			if f.Tag != "" && f.Name != "state" || f.Name == "unknownFields" {
				fields = append(fields, f)
			}
		}
	}
	dataFieldsOf.Store(t, fields)
	return fields
}

// SpareCapacity reports a slice in m whose capacity exceeds its length.
func SpareCapacity(m proto.Message) error {
	if err := spareCapacity(reflect.ValueOf(m)); err != nil {
		return fmt.Errorf("%T%w", m, err)
	}
	return nil
}

func spareCapacity(v reflect.Value) error {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return spareCapacity(v.Elem())
	case reflect.Struct:
		for _, f := range dataFields(v.Type()) {
			if err := spareCapacity(v.Field(f.Index[0])); err != nil {
				return fmt.Errorf(".%s%w", f.Name, err)
			}
		}
	case reflect.Slice, reflect.Map:
		if v.Kind() == reflect.Slice && v.Cap() != v.Len() {
			return fmt.Errorf(": length %d, capacity %d", v.Len(), v.Cap())
		}
		if !nilable(v.Type().Elem()) {
			return nil
		}
		for key, elem := range v.Seq2() {
			if err := spareCapacity(elem); err != nil {
				return fmt.Errorf("[%#v]%w", key, err)
			}
		}
	}
	return nil
}
