package encode

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/kernel/mem"
)

func (e *Encoder) fail(err error) int {
	e.err = err
	return failed
}

func encodeUnsupported(e *Encoder, pl *plan, _ mem.Pointer, n int) int {
	if e.isStrict() {
		return e.refuse(n, reflect.Zero(pl.typ).Interface(), nil)
	}
	return e.fail(&json.UnsupportedTypeError{Type: pl.typ})
}

// notFinite fails on f, a NaN or an infinity of type t, at n.
func (e *Encoder) notFinite(t reflect.Type, f float64, n int) int {
	if e.isStrict() {
		return e.refuse(n, reflect.ValueOf(f).Convert(t).Interface(), nil)
	}
	err := &json.UnsupportedValueError{Str: strconv.FormatFloat(f, 'g', -1, 64)}
	if dialect.ErrorsHoldFloat {
		if err.Value = reflect.ValueOf(f); t != err.Value.Type() {
			err.Value = err.Value.Convert(t)
		}
	}
	return e.fail(err)
}

// method is a marshal method that returns its result.
type method uint8

const (
	marshalJSON method = iota
	marshalText
	appendText
)

// These repeat the result of a user's method, for encoding/json to word it.
type (
	repeatedJSON struct {
		out []byte
		err error
	}
	repeatedText   repeatedJSON
	repeatedAppend repeatedJSON
)

func (r repeatedJSON) MarshalJSON() ([]byte, error)          { return r.out, r.err }
func (r repeatedText) MarshalText() ([]byte, error)          { return r.out, r.err }
func (r repeatedAppend) AppendText(b []byte) ([]byte, error) { return append(b, r.out...), r.err }

// standIn returns a value whose method m has that result.
func (m method) standIn(out []byte, err error) any {
	return [...]any{repeatedJSON{out, err}, repeatedText{out, err}, repeatedAppend{out, err}}[m]
}

// refusal returns the error of encoding/json for a value that runs no user's code.
func refusal(standIn any) error {
	dialect.HandOver()
	_, err := reference.Marshal(standIn)
	return err
}

// wrapper returns what encoding/json makes of an error from m.
func (m method) wrapper(err error) (wrapper json.MarshalerError) {
	if made, ok := errors.AsType[*json.MarshalerError](refusal(m.standIn(nil, err))); ok {
		wrapper = *made
	}
	return wrapper
}

// wrappers holds an error of each method to copy, since the method's name is a private field.
// Its cause is what becomes of errors.ErrUnsupported.
var wrappers = sync.OnceValue(func() (all [appendText + 1]json.MarshalerError) {
	for m := range all {
		all[m] = method(m).wrapper(errors.ErrUnsupported)
	}
	return all
})

// methodFailed ends encoding with the error that m of type t has returned.
func (e *Encoder) methodFailed(t reflect.Type, m method, err error) int {
	wrapper := wrappers()[m]
	switch {
	case dialect.RewordsUnsupported && errors.Is(err, errors.ErrUnsupported):
	case dialect.RewordsMethodErrors && dialect.IsJSONTextError(err):
		wrapper = m.wrapper(err)
	default:
		wrapper.Err = err
	}
	wrapper.Type = t
	return e.fail(&wrapper)
}

// invalidOutput ends encoding because the MarshalJSON of pl has returned out, which cannot stand at n.
func (e *Encoder) invalidOutput(pl *plan, out []byte, n int) int {
	if dialect.ErrorsGivePosition {
		dialect.HandOver()
		e.inMirror(repeatedJSON{out: out}, false, n)
	} else {
		e.err = refusal(repeatedJSON{out: out})
	}
	if wrapper, ok := errors.AsType[*json.MarshalerError](e.err); ok {
		wrapper.Type = pl.blamed
	}
	return failed
}
