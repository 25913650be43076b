package json

import (
	"io"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/stream"
)

// Decoder reads JSON values from a stream. It may read past the value that it returns.
type Decoder struct {
	s stream.Stream
	// diverted serves the whole stream if TAUT_MODE gave it to encoding/json.
	diverted *compare.Decoder
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{stream.Stream{Reader: r}, divertDecoder(r)} }

// UseNumber makes a number that is decoded into an interface a [Number], not a float64.
func (dec *Decoder) UseNumber() {
	if dec.s.UseNumber = true; dec.diverted != nil {
		dec.diverted.UseNumber()
	}
}

// DisallowUnknownFields makes a key that matches no field of a struct an error.
func (dec *Decoder) DisallowUnknownFields() {
	if dec.s.DisallowUnknownFields = true; dec.diverted != nil {
		dec.diverted.DisallowUnknownFields()
	}
}

// Decode reads the next value into v, as [Unmarshal] does. It returns io.EOF at
// the end of the stream, and an error from the reader as it is.
func (dec *Decoder) Decode(v any) error {
	if dec.diverted != nil {
		return dec.diverted.Decode(v)
	}
	return dec.s.Decode(v)
}

// Token returns the next token, or io.EOF at the end of the stream. It checks and
// leaves out commas and colons.
func (dec *Decoder) Token() (Token, error) {
	if dec.diverted != nil {
		return dec.diverted.Token()
	}
	return dec.s.Token()
}

// More reports whether the current array or object has another element.
func (dec *Decoder) More() bool {
	if dec.diverted != nil {
		return dec.diverted.More()
	}
	return dec.s.More()
}

// Buffered returns the input that has been read but not yet decoded. It is valid
// until the next call of Decode.
func (dec *Decoder) Buffered() io.Reader {
	if dec.diverted != nil {
		return dec.diverted.Buffered()
	}
	return dec.s.Buffered()
}

// InputOffset returns the offset in the stream between the last token and the next.
func (dec *Decoder) InputOffset() int64 {
	if dec.diverted != nil {
		return dec.diverted.InputOffset()
	}
	return dec.s.InputOffset()
}
