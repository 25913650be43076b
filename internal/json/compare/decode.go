package compare

import (
	"bytes"
	"errors"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/switchover"
)

// Unmarshaler is one side of a call that decodes data into target.
type Unmarshaler = func(data []byte, target any) error

// Unmarshal runs a call that decodes data into v. The trial gets a new target, and must call no user's method.
func Unmarshal(name string, data []byte, v any, trial, byReference Unmarshaler) error {
	return decoding{
		name:       name,
		trial:      func(target any) error { return trial(data, target) },
		reference:  func(target any) error { return byReference(data, target) },
		wellFormed: func() bool { return reference.Valid(data) },
		trialFirst: true, // a method is given a part of data, and may write to it
	}.run(v)
}

// UnmarshalRead runs a call whose reference decodes from a reader, and copies to read what it gets.
func UnmarshalRead(name string, v any, read *bytes.Buffer, trial Unmarshaler, byReference func(target any) error) error {
	var err error
	return decoding{
		name: name,
		trial: func(target any) error {
			if err != nil && dialect.IsJSONTextError(err) { // which may be the reader's
				return dialect.ErrLeft
			}
			return trial(read.Bytes(), target)
		},
		reference:  func(target any) error { err = byReference(target); return err },
		wellFormed: func() bool { return true },
	}.run(v)
}

// decoding is a call that decodes one value.
type decoding struct {
	name             string
	trial, reference func(target any) error
	trialFirst       bool
	// wellFormed is asked before the trial. Without good syntax, no method is called.
	wellFormed func() bool
}

func (d decoding) run(v any) error {
	dialect.HandOver()
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return d.reference(v)
	}
	var twin twin
	var callsMethods bool
	_, err := switchover.Call[reflect.Value]{
		Name: d.name, Type: target.Type().String(), SameError: sameError, Diff: diffDecoded, TrialFirst: d.trialFirst,
		Skip:      func() switchover.Skip { return twin.imitate(target) },
		Reference: func() (reflect.Value, error) { return target, d.reference(v) },
		Trial: func() (reflect.Value, error) {
			callsMethods = twin.holes && d.wellFormed()
			return twin.pointer, d.trial(twin.pointer.Interface())
		},
		Excuse: func(got, want switchover.Outcome[reflect.Value]) switchover.Skip {
			switch {
			case errors.Is(got.Err, dialect.ErrLeft):
				return switchover.LeftToReference
			case callsMethods && want.Err != nil: // a method's error can look like any other, and may end decoding
				return switchover.FailedMethod
			case callsMethods && twin.mayMeddle():
				return switchover.MeddlingMethod
			}
			return switchover.NoSkip
		},
	}.Run()
	return err
}
