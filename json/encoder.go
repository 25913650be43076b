package json

import (
	"io"

	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/switchover"
)

// Encoder writes JSON values to a stream.
type Encoder struct {
	w              io.Writer
	err            error // of the writer, which ends the stream
	keepHTML       bool
	prefix, indent string
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// SetEscapeHTML says whether <, > and & in strings are escaped. They are by default.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.keepHTML = !on }

// SetIndent makes later values come out as from [Indent]. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// Encode writes the JSON for v and a newline, in one call to Write. If v cannot be
// encoded, nothing is written.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	if switchover.Diverts() {
		return enc.divert(v)
	}
	return enc.encode(v)
}

func (enc *Encoder) encode(v any) error {
	e := encode.Get()
	out, err := e.Encode(v, !enc.keepHTML)
	if err == nil && (enc.prefix != "" || enc.indent != "") {
		out, err = e.Indent(out, enc.prefix, enc.indent)
	}
	if err == nil {
		err = enc.write(append(out, '\n'))
	}
	e.Release()
	return err
}

func (enc *Encoder) write(out []byte) error {
	_, enc.err = enc.w.Write(out[:len(out):len(out)])
	return enc.err
}
