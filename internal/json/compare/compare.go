// Package compare runs the JSON calls that package switchover diverts, and finds
// where taut's result differs from that of encoding/json.
package compare

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/switchover"
)

// Output is one side of a call that writes JSON.
type Output = func() ([]byte, error)

// Encode runs a call that encodes v.
func Encode(name string, v any, trial, reference Output) ([]byte, error) {
	call := text(name, fmt.Sprintf("%T", v), trial, reference)
	call.Skip = func() switchover.Skip { return skipEncoding(reflect.ValueOf(v)) }
	call.Diff = func(got, want []byte) *switchover.Path { return diffEncoded(got, want, reflect.ValueOf(v)) }
	return call.Run()
}

// Format runs a call that turns text into text, and appends the result to dst.
func Format(name string, dst *bytes.Buffer, trial, reference func(dst *bytes.Buffer) error) error {
	output := func(format func(*bytes.Buffer) error) Output {
		return func() ([]byte, error) {
			var out bytes.Buffer
			err := format(&out)
			return out.Bytes(), err
		}
	}
	out, err := text(name, "[]byte", output(trial), output(reference)).Run()
	if err == nil {
		dst.Write(out)
	}
	return err
}

func text(name, typ string, trial, reference Output) switchover.Call[[]byte] {
	dialect.HandOver()
	return switchover.Call[[]byte]{
		Name: name, Type: typ, Trial: trial, Reference: reference, SameError: sameError,
		Diff: func(got, want []byte) *switchover.Path { return switchover.HereIf(!bytes.Equal(got, want)) },
	}
}

// Valid runs a call that checks data.
func Valid(data []byte, trial, reference func([]byte) bool) bool {
	dialect.HandOver()
	valid, _ := switchover.Call[bool]{
		Name: "json.Valid", Type: "[]byte",
		Trial:     func() (bool, error) { return trial(data), nil },
		Reference: func() (bool, error) { return reference(data), nil },
		Diff:      func(got, want bool) *switchover.Path { return switchover.HereIf(got != want) },
	}.Run()
	return valid
}

// Decode runs a call that decodes into v. The trial gets a new target.
func Decode(name string, v any, trial, reference func(target any) error) error {
	dialect.HandOver()
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return reference(v)
	}
	_, err := switchover.Call[reflect.Value]{
		Name: name, Type: target.Type().String(), SameError: sameError, Diff: diffDecoded,
		Skip: func() switchover.Skip {
			switch {
			case decoders.of(target.Type()).own:
				return switchover.OwnMarshaler
			case !mem.IsZero(target.UnsafePointer(), int(target.Type().Elem().Size())):
				return switchover.FilledTarget
			}
			return switchover.NoSkip
		},
		Reference: func() (reflect.Value, error) { return target, reference(v) },
		Trial: func() (reflect.Value, error) {
			fresh := reflect.New(target.Type().Elem()).Convert(target.Type())
			return fresh, trial(fresh.Interface())
		},
	}.Run()
	return err
}

func sameError(got, want error) bool {
	return reflect.TypeOf(got) == reflect.TypeOf(want) && got.Error() == want.Error()
}
