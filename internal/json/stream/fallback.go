package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/reference"
)

// fallback is a Decoder of encoding/json that has taken over a stream where it
// went wrong. It words the error, and whatever later calls return.
type fallback struct {
	reference *json.Decoder
	input     replay
	// What to add to the reference's offsets, and to those of its scanner.
	offsetShift, scanShift int64
	sticky                 *json.SyntaxError // has been shifted already
}

// replay gives the input that was read but not consumed, then the error that
// ended it, and then the rest of the source.
type replay struct {
	unread []byte
	err    error
	source io.Reader
}

func (r *replay) Read(p []byte) (n int, err error) {
	switch {
	case len(r.unread) > 0:
		n = copy(p, r.unread)
		r.unread = r.unread[n:]
		return n, nil
	case r.err != nil:
		err, r.err = r.err, nil
		return 0, err
	}
	return r.source.Read(p)
}

// preambles holds text that brings a Decoder from the start of a value to each
// place, with the number of its tokens and of the bytes that v1 scans as values.
var preambles = [...]struct {
	text            string
	tokens, scanned int
}{
	arrayStart:   {`[`, 1, 0},
	afterElement: {`[[]`, 3, 0},
	objectStart:  {`{`, 1, 0},
	afterKey:     {`{""`, 2, 2},
	afterMember:  {`{"":[]`, 4, 2},
}

// fallBack hands the rest of the stream to encoding/json.
func (s *Stream) fallBack() *fallback {
	dialect.HandOver()
	var text []byte
	tokens, scanned := 0, 0
	for depth, at := range append(s.outer, s.place) {
		text = append(text, preambles[at].text...)
		tokens, scanned = tokens+preambles[at].tokens, scanned+preambles[at].scanned
		if depth < len(s.outer) && separators[at] != 0 {
			text = append(text, separators[at])
		}
	}
	f := &fallback{offsetShift: s.offset - int64(len(text)), scanShift: s.scanned - int64(scanned)}
	f.input = replay{unread: text, source: strings.NewReader("")}
	f.reference = reference.NewDecoder(&f.input)
	for range tokens {
		_, _ = f.reference.Token() // the preamble is valid
	}
	f.input = replay{unread: bytes.Clone(s.unread()), err: s.text.ReadErr, source: s.Reader}
	if s.peeked > 0 {
		f.reference.More()
	}
	s.releaseText()
	s.fallback = f
	return f
}

func (f *fallback) configure(options decode.Options) {
	if options.UseNumber {
		f.reference.UseNumber()
	}
	if options.DisallowUnknownFields {
		f.reference.DisallowUnknownFields()
	}
}

func (f *fallback) decode(options decode.Options, v any) error {
	f.configure(options)
	err := f.reference.Decode(v)
	if syntax := f.fresh(err); syntax != nil {
		// v1 words what is wrong around a value in its own few ways.
		f.shift(syntax, strings.HasPrefix(err.Error(), "invalid character"))
	}
	return err
}

func (f *fallback) token(options decode.Options) (json.Token, error) {
	f.configure(options)
	token, err := f.reference.Token()
	if syntax := f.fresh(err); syntax != nil {
		inValue := false
		if !dialect.TokenStream { // only an error within a value sticks
			_, again := f.reference.Token()
			inValue = again == err //nolint:errorlint // the very same error
		}
		f.shift(syntax, inValue)
	} else if tooLarge, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && dialect.TokenStream {
		tooLarge.Offset += f.offsetShift
	}
	return token, err
}

// fresh returns err if it is a syntax error that has not been shifted.
func (f *fallback) fresh(err error) *json.SyntaxError {
	if syntax, _ := err.(*json.SyntaxError); syntax != f.sticky { //nolint:errorlint // a wrapped one is the reader's or the user's
		return syntax
	}
	return nil
}

func (f *fallback) shift(err *json.SyntaxError, inValue bool) {
	if inValue && !dialect.TokenStream {
		err.Offset += f.scanShift
	} else {
		err.Offset += f.offsetShift
	}
	if inValue || dialect.TokenStream {
		f.sticky = err
	}
}

func (f *fallback) inputOffset() int64 { return f.reference.InputOffset() + f.offsetShift }

func (f *fallback) buffered() io.Reader {
	return io.MultiReader(f.reference.Buffered(), bytes.NewReader(f.input.unread))
}
