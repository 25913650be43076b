package json

import (
	"io"

	"github.com/taut/taut/internal/json/stream"
)

// Decoder reads JSON values from a stream. It may read past the value that it returns.
type Decoder struct{ s stream.Stream }

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{stream.Stream{Reader: r}} }

// UseNumber makes a number that is decoded into an interface a [Number], not a float64.
func (dec *Decoder) UseNumber() { dec.s.UseNumber = true }

// DisallowUnknownFields makes a key that matches no field of a struct an error.
func (dec *Decoder) DisallowUnknownFields() { dec.s.DisallowUnknownFields = true }

// Decode reads the next value into v, as [Unmarshal] does. It returns io.EOF at
// the end of the stream, and an error from the reader as it is.
func (dec *Decoder) Decode(v any) error { return dec.s.Decode(v) }

// Token returns the next token, or io.EOF at the end of the stream. It checks and
// leaves out commas and colons.
func (dec *Decoder) Token() (Token, error) { return dec.s.Token() }

// More reports whether the current array or object has another element.
func (dec *Decoder) More() bool { return dec.s.More() }

// Buffered returns the input that has been read but not yet decoded. It is valid
// until the next call of Decode.
func (dec *Decoder) Buffered() io.Reader { return dec.s.Buffered() }

// InputOffset returns the offset in the stream between the last token and the next.
func (dec *Decoder) InputOffset() int64 { return dec.s.InputOffset() }
