package compare

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/stream"
)

// Decoder is a Decoder of encoding/json. A stream can be read only once, so it
// keeps the input of each value, for taut's trial to read again.
type Decoder struct {
	*json.Decoder
	input     recorder
	options   decode.Options
	hasTokens bool
}

// recorder keeps what has been read from offset on.
type recorder struct {
	source io.Reader
	kept   []byte
	offset int64
}

func (r *recorder) Read(p []byte) (n int, err error) {
	n, err = r.source.Read(p)
	r.kept = append(r.kept, p[:n]...)
	return n, err
}

// before returns the input that is kept, up to offset.
func (r *recorder) before(offset int64) []byte { return r.kept[:max(offset-r.offset, 0)] }

// drop forgets the input before offset.
func (r *recorder) drop(offset int64) {
	n := len(r.before(offset))
	r.kept, r.offset = r.kept[n:], r.offset+int64(n)
}

// replay gives input, and then the error that ended it.
type replay struct {
	input []byte
	end   error
}

func (r *replay) Read(p []byte) (int, error) {
	if len(r.input) == 0 {
		return 0, r.end
	}
	n := copy(p, r.input)
	r.input = r.input[n:]
	return n, nil
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	d := &Decoder{input: recorder{source: r}, options: decode.Options{SkipMethods: true}}
	d.Decoder = reference.NewDecoder(&d.input)
	return d
}

// UseNumber sets that option on both sides.
func (d *Decoder) UseNumber() {
	d.options.UseNumber = true
	d.Decoder.UseNumber()
}

// DisallowUnknownFields sets that option on both sides.
func (d *Decoder) DisallowUnknownFields() {
	d.options.DisallowUnknownFields = true
	d.Decoder.DisallowUnknownFields()
}

// Token is the reference's alone.
func (d *Decoder) Token() (json.Token, error) {
	d.hasTokens = true
	d.input.drop(d.InputOffset())
	return d.Decoder.Token()
}

// Decode reads the next value into v.
func (d *Decoder) Decode(v any) error {
	d.input.drop(d.InputOffset())
	var referenceErr error
	return decoding{
		name:  "json.Decoder.Decode",
		trial: func(target any) error { return d.try(target, referenceErr) },
		reference: func(target any) error {
			referenceErr = d.Decoder.Decode(target)
			return referenceErr
		},
		wellFormed: func() bool { return len(d.lastValue()) > 0 },
	}.run(v)
}

// lastValue returns the input that the reference has just decoded. It is empty if that was bad, or ended.
func (d *Decoder) lastValue() []byte {
	return bytes.TrimLeft(d.input.before(d.InputOffset()), " \t\r\n,:")
}

// try has taut decode what the reference has just read.
func (d *Decoder) try(target any, referenceErr error) error {
	value, end := d.lastValue(), io.EOF
	if d.input.drop(d.InputOffset()); len(value) == 0 {
		if d.hasTokens {
			return referenceErr // which depends on the tokens that are open
		}
		value = d.input.kept
		if _, isSyntax := referenceErr.(*json.SyntaxError); !isSyntax { //nolint:errorlint // a wrapped one is the reader's
			end = referenceErr
		}
	}
	trial := stream.Stream{Reader: &replay{value, end}, Options: d.options}
	return trial.Decode(target)
}
