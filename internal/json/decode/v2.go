//go:build goexperiment.jsonv2

package decode

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// This file has what a call of encoding/json needs json/v2's own types for.

func hasFromMethod(pointer reflect.Type) bool {
	return pointer.Implements(reflect.TypeFor[v2names.UnmarshalerFrom]())
}

var (
	errNotOneValue   = errors.New("must read or write exactly one value")
	errDeclinedLater = errors.New("unsupported calls must not read or write any tokens")
)

func decodeFrom(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if i = d.SkipSpace(i); d.SkipMethods {
		return d.Skip(i)
	}
	var err error
	var tokens *v2names.Decoder
	read := int64(-1) // values, if it has left none open
	if i = d.withFollower(i, func(follower *v2names.Decoder) {
		tokens = follower
		depth := tokens.StackDepth()
		_, before := tokens.StackIndex(depth)
		err = pl.ref.Pointer(p).(v2names.UnmarshalerFrom).UnmarshalJSONFrom(tokens)
		if tokens.StackDepth() == depth {
			_, after := tokens.StackIndex(depth)
			read = after - before
		}
	}); i < 0 {
		return i
	}
	switch declined := err != nil && dialect.MethodsMayDecline && errors.Is(err, errors.ErrUnsupported); {
	case err == nil && read == 1:
		return d.index(int(tokens.InputOffset()))
	case err == nil:
		err = errNotOneValue
	case declined && read == 0:
		if d.aside > 0 && d.asideAt == i {
			d.restore()
		}
		return pl.elem.decode(d, pl.elem, p, i)
	case declined:
		err = errDeclinedLater
	}
	end := d.Skip(i)
	if int(tokens.InputOffset()) > d.offset(end) { // encoding/json goes on from the wrong place, and fails too
		d.methodFailed(fromMethod, err, i, end)
		return stop
	}
	return d.methodFailed(fromMethod, err, i, end)
}

// decodeForeign has encoding/json decode a value in place.
func decodeForeign(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if i = d.SkipSpace(i); !d.check() {
		return scan.Bad
	}
	if d.SkipMethods {
		return d.Skip(i)
	}
	tokens := d.follow(i)
	if tokens == nil {
		return stop
	}
	dialect.HandOver()
	if err := v2names.UnmarshalDecode(tokens, pl.ref.Pointer(p)); err != nil && d.isFirstFault() {
		d.failure = failure{err: foreignError{err, pl.typ.Name()}}
	}
	return d.Skip(i)
}

// foreignError is an error that encoding/json has worded as if the root were a type of that name.
type foreignError struct {
	error
	root string
}

// isFatal reports whether json/v2 stops at this error of a method: one of syntax or of I/O.
func isFatal(err error) bool { return dialect.IsJSONTextError(err) }

// passOn returns err, from the given method if any, as encoding/json would for a root of that name.
func (d *Decoder) passOn(err error, m method, root string) error {
	switch e := err.(type) { //nolint:errorlint // encoding/json does not unwrap either
	case foreignError:
		if typed, ok := e.error.(*json.UnmarshalTypeError); ok && typed != nil && typed.Struct == e.root && typed.Field != "" { //nolint:errorlint // as above
			typed.Struct = root
		}
		if err = e.error; err != io.EOF { //nolint:errorlint // as above
			return err
		}
	case *v2names.SemanticError:
		err = reworded(err, m)
		if typed, ok := err.(*json.UnmarshalTypeError); ok && typed != nil && e.JSONPointer != "" { //nolint:errorlint // as above
			typed.Struct = root
		}
		return err
	}
	switch {
	case err == io.EOF: //nolint:errorlint // as above
		end := d.checkedEnd
		if d.whole {
			end = d.End
		}
		return reworded(&v2names.SyntacticError{ByteOffset: int64(d.offset(end)), Err: io.ErrUnexpectedEOF}, m)
	case isFatal(err) || m != noMethod && (!dialect.MethodsMayDecline || errors.Is(err, errors.ErrUnsupported)):
		return reworded(err, m)
	}
	return err
}

// reworded returns what encoding/json makes of an error of json/v2, or of one that a
// method must not return. Its types have fields that only it can set.
func reworded(err error, m method) error {
	dialect.HandOver()
	if m == textMethod {
		return reference.Unmarshal([]byte(`""`), &failedText{err})
	}
	return reference.Unmarshal([]byte(`""`), &failedJSON{err})
}

// failedJSON and failedText repeat the failure of a user's method.
type (
	failedJSON struct{ err error }
	failedText struct{ err error }
)

func (f *failedJSON) UnmarshalJSON([]byte) error { return f.err }
func (f *failedText) UnmarshalText([]byte) error { return f.err }

func setCause(err *json.UnmarshalTypeError, cause error) { v2names.SetCause(err, cause) }

// setQuotedString sets the string at p to the one that content holds, which is that of the value from i to end.
func (d *Decoder) setQuotedString(pl *plan, p mem.Pointer, content []byte, i, end int) {
	if string(content) == "null" && !dialect.NullQuotedTwice {
		return
	}
	inner, err := v2names.AppendUnquote(nil, content)
	switch {
	case err == nil && (string(inner) != "null" || !dialect.NullQuotedTwice):
		*(*string)(p) = d.slabs.String(inner, d.inputLeft(i))
	case err != nil && d.isFirstFault():
		d.setTypeError(pl.typ, "string", reworded(err, noMethod), i, end)
	}
}
