//go:build goexperiment.jsonv2

package encode

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"sync"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/v2names"
)

// fault is where a strict call has failed, and on what.
type fault struct {
	at int
	// standIn fails in json/v2 as the value did, but runs no user's code. Its error names blamed, unless that is nil.
	standIn any
	blamed  reflect.Type
}

// refuse ends a strict call at the value that starts at n.
func (e *Encoder) refuse(n int, standIn any, blamed reflect.Type) int {
	e.fault = fault{n, standIn, blamed}
	return failed
}

// refuseCycle is [Encoder.refuse] for a value of type t that is already open.
func (e *Encoder) refuseCycle(n int, t reflect.Type) int {
	return e.refuse(n, repeatedJSON{err: errCycle()}, t)
}

var errCycle = sync.OnceValue(func() error {
	cycle := make([]any, 1)
	cycle[0] = cycle
	_, err := v2names.Marshal(cycle)
	return errors.Unwrap(err)
})

// replay writes text, which may be only the start of a value, and then fails on the fault if there is one.
type replay struct {
	text []byte
	fault
	err error
}

// replay returns the replay of an output of length n, or of one that has failed.
func (e *Encoder) replay(n int) *replay {
	dialect.HandOver()
	r := &replay{fault: e.fault, err: e.err}
	if n < 0 {
		n = r.at
		e.trail.reset()
		e.trail.advance(e.Bytes, n)
		for _, l := range e.trail.levels {
			if e.Bytes[l.opener] = '['; l.colon > 0 {
				e.Bytes[l.opener] = '{'
			}
		}
	}
	r.text = e.Bytes[:n]
	return r
}

var errReplayed = errors.New("the replay has its own error")

// MarshalJSONTo keeps its error, which json/v2 would add to.
func (r *replay) MarshalJSONTo(enc *v2names.Encoder) error {
	if err := r.writeTo(enc); err != nil {
		r.err = err
	}
	if r.err != nil {
		return errReplayed
	}
	return nil
}

func (r *replay) writeTo(enc *v2names.Encoder) error {
	if err := copyTokens(enc, r.text); err != nil || r.standIn == nil {
		return err
	}
	return r.fail(enc)
}

func copyTokens(enc *v2names.Encoder, text []byte) error {
	dec := v2names.NewDecoder(bytes.NewBuffer(text), v2names.AllowInvalidUTF8(true), v2names.AllowDuplicateNames(true))
	for {
		if err := copyToken(enc, dec); err == io.EOF { //nolint:errorlint // never wrapped
			return nil
		} else if err != nil {
			return err
		}
	}
}

// copyToken returns io.EOF where the text ends.
func copyToken(enc *v2names.Encoder, dec *v2names.Decoder) error {
	switch dec.PeekKind() {
	case '[':
		_, _ = dec.ReadToken() // which fails only where enc does, at the limit on depth
		return enc.WriteToken(v2names.BeginArray)
	case '{':
		_, _ = dec.ReadToken()
		return enc.WriteToken(v2names.BeginObject)
	case '"':
	default:
		token, err := dec.ReadToken()
		if err != nil {
			return io.EOF
		}
		return enc.WriteToken(token)
	}
	text, _ := dec.ReadValue() // the output has only whole strings
	if !utf8.Valid(text) {
		// A string is refused from its start, and raw JSON from its bad byte.
		if allows, _ := v2names.GetSwitch(enc.Options(), v2names.AllowInvalidUTF8); !allows {
			return enc.WriteToken(v2names.String(string(text)))
		}
	}
	return enc.WriteValue(text)
}

func (f *fault) fail(enc *v2names.Encoder) error {
	if apart, ok := f.standIn.(failedApart); ok {
		return apart.moveTo(enc)
	}
	err := v2names.MarshalEncode(enc, f.standIn)
	if semantic, ok := err.(*v2names.SemanticError); ok && f.blamed != nil && semantic.GoType == reflect.TypeOf(f.standIn) { //nolint:errorlint // never wrapped
		semantic.GoType = f.blamed
	}
	return err
}

// failedApart is the compact output so far, and the error, of a value that json/v2 has written on its own.
type failedApart struct {
	text []byte
	err  error
}

// moveTo writes the text as the next value of enc, and returns the error as it would have been there.
func (a failedApart) moveTo(enc *v2names.Encoder) error {
	start, depth := nextPlace(enc).JSONPointer, enc.StackDepth()
	if err := copyTokens(enc, a.text); err != nil {
		return err
	}
	// The next place lies after any comma or colon, which the error's offset may count too.
	next := nextPlace(enc).ByteOffset - int64(len(a.text))
	if enc.StackDepth() > depth && a.text[len(a.text)-1]|0x20 != '{' {
		next--
	}
	switch err := a.err.(type) { //nolint:errorlint // json/v2 does not unwrap either
	case *v2names.SemanticError:
		err.JSONPointer, err.ByteOffset = start+err.JSONPointer, next+err.ByteOffset
		if cause, ok := err.Err.(*v2names.SyntacticError); ok && cause.ByteOffset >= int64(len(a.text)) { //nolint:errorlint // as above
			cause.JSONPointer, cause.ByteOffset = start+cause.JSONPointer, next+cause.ByteOffset
		}
	case *v2names.SyntacticError:
		if err.ByteOffset == int64(len(a.text)) && err.Err == v2names.ErrDuplicateName { //nolint:errorlint // as above
			next = enc.OutputOffset() - err.ByteOffset // a fallback's name is refused before its comma
		}
		err.JSONPointer, err.ByteOffset = start+err.JSONPointer, next+err.ByteOffset
	}
	return a.err
}

// nextPlace returns an error that says where the next value of enc would start.
func nextPlace(enc *v2names.Encoder) *v2names.SemanticError {
	err, _ := errors.AsType[*v2names.SemanticError](v2names.MarshalEncode(enc, repeatedJSON{err: errReplayed}))
	return err
}
