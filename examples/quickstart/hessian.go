package main

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/measure"
)

// Registering names the Java class of a type.
func init() {
	hessian.Register[order]("com.example.shop.Order")
	hessian.Register[customer]("com.example.shop.Customer")
	hessian.Register[item]("com.example.shop.Item")
}

// reportHessian reports on the sample's value. The standard library has no
// Hessian, so encoding/json is timed on the same value in its own format.
func reportHessian(w io.Writer, timing measure.Config) error {
	value := new(order)
	if err := stdjson.Unmarshal(sample, value); err != nil {
		return err
	}
	data, err := roundTripHessian(value)
	if err != nil {
		return err
	}
	text, err := stdjson.Marshal(value)
	if err != nil {
		return err
	}
	table := race(timing, "encoding/json", calls{
		unmarshal: func() { _ = hessian.Unmarshal(data, new(order)) },
		marshal:   func() { _, _ = hessian.Marshal(value) },
	}, calls{
		unmarshal: func() { _ = stdjson.Unmarshal(text, new(order)) },
		marshal:   func() { _, _ = stdjson.Marshal(value) },
	})
	_, err = fmt.Fprintf(w, "\nHessian: the sample's struct, encoded as %d bytes and decoded to the same value.\n"+
		"encoding/json works on that value as %d bytes of JSON.\n\n%s", len(data), len(text), table)
	return err
}

// roundTripHessian encodes value and decodes it again. If that gives the same
// value, it returns the encoding.
func roundTripHessian(value *order) ([]byte, error) {
	data, err := hessian.Marshal(value)
	if err != nil {
		return nil, err
	}
	got := new(order)
	err = hessian.Unmarshal(data, got)
	// A Hessian date has no zone, and is decoded as local time.
	got.PlacedAt = got.PlacedAt.UTC()
	if err != nil || !reflect.DeepEqual(got, value) {
		return nil, errors.Join(errors.New("bug in taut: the decoded Hessian value is not the one encoded"), err)
	}
	return data, nil
}
