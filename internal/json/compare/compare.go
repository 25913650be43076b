// Package compare runs the JSON calls that package switchover diverts, and finds
// where taut's result differs from that of encoding/json.
package compare

import (
	"bytes"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/switchover"
)

// Output is one side of a call that writes JSON.
type Output = func() ([]byte, error)

// Encode runs a call that encodes v.
func Encode(name string, v any, trial, reference Output) ([]byte, error) {
	typ := "<nil>"
	if v != nil {
		typ = reflect.TypeOf(v).String()
	}
	call := text(name, typ, trial, reference)
	call.Skip = func() switchover.Skip { return skipEncoding(reflect.ValueOf(v)) }
	call.Diff = func(got, want []byte) *switchover.Path { return diffEncoded(got, want, reflect.ValueOf(v)) }
	return call.Run()
}

// Formatter is one side of a call that turns text into text.
type Formatter = func(dst *bytes.Buffer, src []byte) error

// Format runs such a call, and appends the result to dst.
func Format(name string, dst *bytes.Buffer, src []byte, trial, reference Formatter) error {
	input := detach(src)
	output := func(format Formatter) Output {
		return func() ([]byte, error) {
			var out bytes.Buffer
			err := format(&out, input)
			return out.Bytes(), err
		}
	}
	out, err := text(name, "[]byte", output(trial), output(reference)).Run()
	if err == nil {
		dst.Write(out)
	}
	return err
}

// detach copies b. Passing b itself on would move callers' bytes to the heap, in every mode.
func detach(b []byte) []byte { return append([]byte(nil), b...) }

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
	input := detach(data)
	valid, _ := switchover.Call[bool]{
		Name: "json.Valid", Type: "[]byte",
		Trial:     func() (bool, error) { return trial(input), nil },
		Reference: func() (bool, error) { return reference(input), nil },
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
	var twin reflect.Value
	_, err := switchover.Call[reflect.Value]{
		Name: name, Type: target.Type().String(), SameError: sameError, Diff: diffDecoded,
		Skip: func() (skip switchover.Skip) {
			twin, skip = twinOf(target, 0)
			return skip
		},
		Reference: func() (reflect.Value, error) { return target, reference(v) },
		Trial:     func() (reflect.Value, error) { return twin, trial(twin.Interface()) },
	}.Run()
	return err
}

func sameError(got, want error) bool {
	return reflect.TypeOf(got) == reflect.TypeOf(want) && got.Error() == want.Error()
}
