package hessian

import (
	"bytes"
	"io"

	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
)

// Encoder writes a stream of values, which share their classes and references.
// As in Java, a pointer, map or slice that was written before becomes a reference
// even if it has changed since, and is kept alive until [Encoder.Reset].
type Encoder struct {
	w      io.Writer
	stream encode.Stream
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// Encode writes v with one call of Write. If v cannot be encoded, nothing is
// written and the stream can go on. An error from the writer is final.
func (e *Encoder) Encode(v any) error { return e.stream.Encode(e.w, v) }

// Reset starts a new stream on w.
func (e *Encoder) Reset(w io.Writer) {
	e.w = w
	e.stream.Reset()
}

// Decoder reads a stream of values, which share their classes and references.
// Any of them may be referred to later, so the input and the values are kept until
// [Decoder.Reset].
type Decoder struct{ stream decode.Stream }

// NewDecoder returns a Decoder that reads from r. It may read past the values that it decodes.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{decode.NewStream(r)} }

// Decode replaces what v points to with the next value, or returns [io.EOF] if there
// is none. A value that does not suit v is an error, and is passed over. Malformed
// input, or an error from the reader within a value, is final.
func (d *Decoder) Decode(v any) error { return d.stream.Decode(v) }

// Skip passes over the next value without building it. Later references into it still work.
func (d *Decoder) Skip() error { return d.stream.Skip() }

// Reset starts a new stream on r, and drops any input that [Decoder.Buffered] holds.
// To go on with that, pass io.MultiReader(d.Buffered(), r).
func (d *Decoder) Reset(r io.Reader) { d.stream.Reset(r) }

// Buffered returns the input that has been read but not decoded. It is valid until
// the next call of Decode or Skip.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.stream.Buffered()) }

// InputOffset returns how many bytes the values so far have taken.
func (d *Decoder) InputOffset() int64 { return d.stream.Offset() }
