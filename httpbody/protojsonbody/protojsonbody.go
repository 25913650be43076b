// Package protojsonbody is ProtoJSON for package httpbody. With it, messages are read and
// written as ProtoJSON, while other values stay plain JSON.
package protojsonbody

import (
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/protobody"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

// Format is for the values that are a [proto.Message]. It discards unknown fields, as
// plain JSON and the wire format let them pass.
var Format = New(protojson.MarshalOptions{}, protojson.UnmarshalOptions{DiscardUnknown: true})

// New returns [Format] with other options.
func New(marshal protojson.MarshalOptions, unmarshal protojson.UnmarshalOptions) httpbody.Format {
	return httpbody.Format{
		MediaTypes: []string{"application/json"},
		Append:     func(dst []byte, v any) ([]byte, error) { return marshal.MarshalAppend(dst, v.(proto.Message)) },
		Unmarshal:  func(data []byte, v any) error { return unmarshal.Unmarshal(data, v.(proto.Message)) },
		Handles:    protobody.Format.Handles,
	}.WithArena(func() httpbody.Arena { return &arena{options: unmarshal} })
}

type arena struct {
	protojson.Arena
	options protojson.UnmarshalOptions
}

func (a *arena) Unmarshal(data []byte, v any) error {
	return a.UnmarshalWith(a.options, data, v.(proto.Message))
}
