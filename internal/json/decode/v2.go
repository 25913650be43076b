//go:build goexperiment.jsonv2

package decode

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// This file has what needs json/v2's own types.

// follower is a jsontext.Decoder that catches up with ours whenever a value needs one. So that
// value's method sees its true offset, depth and pointer, and so do the errors that it makes.
type follower struct {
	tokens *v2names.Decoder
	input  bytes.Buffer
	active bool
}

// follow returns the follower, before the value at i of an input that has been checked. It
// returns nil, and aborts, if a method has taken that elsewhere or has changed the input.
func (d *Decoder) follow(i int) *v2names.Decoder {
	f := &d.follower
	if !f.active {
		if f.tokens == nil {
			f.tokens = new(v2names.Decoder)
		}
		f.input, f.active = *bytes.NewBuffer(d.lastingInput()), true
		f.tokens.Reset(&f.input, d.referenceOptions())
		f.tokens.PeekKind() // which takes in the buffer
	}
	if i == d.start {
		return f.tokens
	}
	before := int64(d.offset(d.TokenBefore(i)))
	for f.tokens.InputOffset() < before {
		if _, err := f.tokens.ReadToken(); err != nil {
			d.abort(failure{err: err})
			return nil
		}
	}
	if f.tokens.InputOffset() > before { // after an error of encoding/json
		return nil
	}
	return f.tokens
}

// finish lets go of the input.
func (f *follower) finish(o *Options) {
	if !f.active {
		return
	}
	if f.input, f.active = (bytes.Buffer{}), false; o.UseNumber {
		f.tokens = nil // numberOptions also forbids a reset
		return
	}
	// Reset panics if a method has, even one whose caller recovered. Nothing else can tell.
	defer func() {
		if recover() != nil {
			f.tokens = nil
		}
	}()
	f.tokens.Reset(&f.input)
}

func (o *Options) referenceOptions() v2names.Options {
	options := v2names.DefaultOptionsV1()
	if o.UseNumber {
		options = numberOptions()
	}
	if o.DisallowUnknownFields {
		return v2names.JoinOptions(options, v2names.RejectUnknownMembers(true))
	}
	return options
}

// numberOptions has the option behind UseNumber, which only a json.Decoder can set.
var numberOptions = sync.OnceValue(func() v2names.Options {
	var probe optionsProbe
	dec := reference.NewDecoder(strings.NewReader("0"))
	dec.UseNumber()
	_ = dec.Decode(&probe) // the probe does not fail
	return probe.options
})

type optionsProbe struct{ options v2names.Options }

func (p *optionsProbe) UnmarshalJSONFrom(dec *v2names.Decoder) error {
	p.options = v2names.JoinOptions(dec.Options())
	return dec.SkipValue()
}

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
	if d.whole && d.End-i > max(len(d.input)/2, minLoan) {
		if end := d.checkedValue(i); end >= 0 && d.isMostOfInput(i, end) {
			defer d.lend()()
			d.setAside(i, end)
		}
	}
	if !d.check() {
		return scan.Bad
	}
	tokens := d.follow(i)
	if tokens == nil {
		return stop
	}
	depth := tokens.StackDepth()
	_, before := tokens.StackIndex(depth)
	err := pl.ref.Pointer(p).(v2names.UnmarshalerFrom).UnmarshalJSONFrom(tokens)
	read := int64(-1) // values, if it has left none open
	if tokens.StackDepth() == depth {
		_, after := tokens.StackIndex(depth)
		read = after - before
	}
	switch declined := err != nil && dialect.MethodsMayDecline && errors.Is(err, errors.ErrUnsupported); {
	case err == nil && read == 1:
		return d.index(int(tokens.InputOffset()))
	case err == nil:
		err = errNotOneValue
	case declined && read == 0:
		d.restore(i)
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

// index is the inverse of [source.offset].
func (s *source) index(offset int) int {
	if i := offset + s.origin; i <= s.asideAt {
		return i
	}
	return offset + s.origin - s.aside
}

// restore undoes setAside, if that was done for the value at i.
func (d *Decoder) restore(i int) {
	if d.aside > 0 && d.asideAt == i {
		depth := d.Depth
		d.Load(d.lastingInput())
		d.Depth, d.checkedEnd, d.expectedEnd, d.aside = depth, d.End, d.End, 0
	}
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
