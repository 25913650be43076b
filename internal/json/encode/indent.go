package encode

import (
	"bytes"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/scan"
)

// Indent returns the indented form of out, the result of [Encoder.Encode], in memory that belongs to e.
func (e *Encoder) Indent(out []byte, prefix, indent string) ([]byte, error) {
	indented, ok := e.indenter.Indent(out, scan.Layout{Prefix: prefix, Indent: indent, MaxDepth: scan.MaxDepth})
	if !ok {
		dialect.HandOver()
		return nil, reference.Indent(new(bytes.Buffer), out, "", "")
	}
	return indented, nil
}

// IndentText is [Encoder.Indent] for any text. It fails if that is not valid.
func (e *Encoder) IndentText(text []byte, prefix, indent string) (indented []byte, ok bool) {
	defer e.text.Release()
	return e.indenter.Check(&e.text, text, scan.Layout{Prefix: prefix, Indent: indent, MaxDepth: scan.MaxDepth})
}
