//go:build goexperiment.jsonv2

package decode

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// failAt ends a strict call with err. json/v2 would have read the input up to end.
func (d *Decoder) failAt(err error, end int) int {
	d.failure = failure{err: err, at: end}
	return stop
}

// strictError returns the error at which a strict call has stopped.
func (d *Decoder) strictError() error {
	err, at := d.failure.err, d.Repeated
	if d.failure, d.Repeated = (failure{}), 0; at == 0 {
		return err
	}
	pointer, key := d.locate(at)
	return &v2names.SyntacticError{ByteOffset: int64(d.offset(key)), JSONPointer: pointer, Err: v2names.ErrDuplicateName}
}

// locate returns the JSON Pointer of what lies at i, and the index of the member or element that it is in.
func (d *Decoder) locate(i int) (pointer v2names.Pointer, element int) {
	var room [8]scan.Step
	path := d.AppendPath(room[:0], d.start, i)
	if len(path) == 0 {
		return "", i
	}
	return v2names.Pointer(inputNames(make([]byte, 0, 128), '/', path)), path[len(path)-1].Element
}

// blankError has the one private field of a SemanticError set for decoding.
var blankError = sync.OnceValue(func() (blank v2names.SemanticError) {
	if err, ok := errors.AsType[*v2names.SemanticError](v2names.Unmarshal([]byte("0"), new(bool))); ok {
		blank = *err
	}
	return blank
})

// semanticError returns the error for the key or value at i, which does not fit t.
func (d *Decoder) semanticError(t reflect.Type, cause error, i int) *v2names.SemanticError {
	err := blankError()
	err.JSONPointer, _ = d.locate(i)
	err.ByteOffset, err.JSONKind, err.GoType, err.Err = int64(d.offset(i)), v2names.Value(d.Bytes(i, i+1)).Kind(), t, cause
	return &err
}

// strictMismatch is [Decoder.mismatch] for a strict call.
func (d *Decoder) strictMismatch(pl *plan, i int) int {
	end := i + 1
	if d.Byte(i)|0x20 != '{' || !pl.readsTokens() || d.Depth >= scan.MaxDepth {
		if end = d.Skip(i); end < 0 {
			return end
		}
	}
	var cause error
	if pl.method == textMethod {
		cause = errNotText
	}
	return d.failAt(d.semanticError(pl.typ, cause, i), end)
}

// rareScalar has json/v2 decode, on its own, a value that the fast path of pl has declined.
func (d *Decoder) rareScalar(pl *plan, p mem.Pointer, i int) int {
	if c := d.Byte(i); c <= ' ' || c == 'n' {
		return d.unexpected(pl, p, i)
	}
	end := d.Skip(i)
	if end < 0 {
		return end
	}
	options := d.follower.options
	if pl.isQuoted {
		options = append(slices.Clip(options), v2names.StringifyNumbers(true))
	}
	err := v2names.Unmarshal(d.Bytes(i, end), pl.ref.Pointer(p), options...)
	if semantic, ok := err.(*v2names.SemanticError); ok { //nolint:errorlint // never wrapped
		semantic.JSONPointer, _ = d.locate(i)
		semantic.ByteOffset = int64(d.offset(i))
	}
	if err != nil {
		return d.failAt(err, end)
	}
	return end
}

// strictlyHuge refuses the number from i to end, which does not fit the float64 of an any.
func (d *Decoder) strictlyHuge(i, end int) int {
	err := d.semanticError(float64Type, strconv.ErrRange, i)
	err.JSONValue = append(err.JSONValue, d.Bytes(i, end)...)
	return d.failAt(err, end)
}

// refuseName fails on the key from i to end, for which the struct of o has no field, or several.
func (d *Decoder) refuseName(o *object, isAmbiguous bool, i, end int) int {
	if isAmbiguous {
		return d.failAt(d.semanticError(o.typ, ambiguity(), i), end)
	}
	return d.failAt(d.semanticError(o.typ, v2names.ErrUnknownName, i), end)
}

// ambiguity returns json/v2's own cause for an ambiguous name, on which the error's text depends.
var ambiguity = sync.OnceValue(func() error {
	var twins struct {
		AB int `json:",case:ignore"` //nolint:staticcheck // an option of json/v2
		Ab int `json:",case:ignore"` //nolint:staticcheck // as above
	}
	return errors.Unwrap(v2names.Unmarshal([]byte(`{"ab":0}`), &twins))
})

// strictMethodFailed ends a strict call with the error of the method of pl, on the value from i to end.
func (d *Decoder) strictMethodFailed(pl *plan, err error, kind byte, i, end int) int {
	name := "UnmarshalJSON"
	if pl.method == textMethod {
		name = "UnmarshalText"
	}
	if errors.Is(err, errors.ErrUnsupported) {
		err = errors.New(name + " method may not return errors.ErrUnsupported")
	} else if err == io.EOF { //nolint:errorlint // json/v2 does not unwrap either
		err = io.ErrUnexpectedEOF
	}
	inner, isSemantic := err.(*v2names.SemanticError) //nolint:errorlint // as above
	if pl.method == textMethod && (isSemantic || dialect.IsJSONTextError(err)) {
		return d.failAt(err, end)
	}
	outer := d.semanticError(pl.typ, err, i)
	if outer.JSONKind = (v2names.Value{kind}).Kind(); isSemantic {
		inner.ByteOffset, inner.JSONPointer = outer.ByteOffset+inner.ByteOffset, outer.JSONPointer+inner.JSONPointer
		*outer = *inner
	}
	return d.failAt(outer, end)
}
