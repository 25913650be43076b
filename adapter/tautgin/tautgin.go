// Package tautgin makes Gin bind and render JSON with taut.
package tautgin

import (
	"io"

	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/taut/taut/json"
)

// Install replaces Gin's JSON codec for the whole program. Call it before serving.
func Install() { ginjson.API = codec{} }

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)          { return json.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error     { return json.Unmarshal(data, v) }
func (codec) NewEncoder(w io.Writer) ginjson.Encoder { return json.NewEncoder(w) }
func (codec) NewDecoder(r io.Reader) ginjson.Decoder { return json.NewDecoder(r) }

func (codec) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}
