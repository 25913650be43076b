// Package compare runs the JSON calls that package switchover diverts, and finds
// where taut's result differs from that of encoding/json.
//
// A user's method must run once, so only the reference calls it. The value that it
// handles is a hole in taut's trial, and everything but the holes is compared.
package compare

import (
	"bytes"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/switchover"
)

// Output is one side of a call that writes JSON.
type Output = func() ([]byte, error)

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

func sameError(got, want error) bool {
	defer func() { _ = recover() }() // a user's method may return an error that cannot give its text
	return reflect.TypeOf(got) == reflect.TypeOf(want) && got.Error() == want.Error()
}
