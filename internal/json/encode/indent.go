package encode

import (
	"bytes"
	"encoding/json"

	"github.com/taut/taut/internal/json/dialect"
)

// Indent replaces out, the result of [Encoder.Encode], with its indented form.
func (e *Encoder) Indent(out []byte, prefix, indent string) ([]byte, error) {
	defer e.text.Release()
	e.text.Load(out)
	e.Reserve(0, 2*len(out))
	indented, ok := e.text.AppendIndent(e.Bytes[:0], prefix, indent)
	if !ok {
		dialect.HandOver()
		return nil, json.Indent(new(bytes.Buffer), e.text.Bytes(0, e.text.End), "", "")
	}
	return indented, nil
}
