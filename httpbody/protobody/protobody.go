// Package protobody is Protobuf's wire format for package httpbody.
package protobody

import (
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/proto"
)

// Format is for the values that are a [proto.Message].
var Format = httpbody.Format{
	MediaTypes: []string{"application/x-protobuf", "application/protobuf", "application/vnd.google.protobuf"},
	Append:     func(dst []byte, v any) ([]byte, error) { return proto.Append(dst, v.(proto.Message)) },
	Unmarshal:  func(data []byte, v any) error { return proto.Unmarshal(data, v.(proto.Message)) },
	Handles: func(v any) bool {
		_, ok := v.(proto.Message)
		return ok
	},
	Binary: true,
}.WithArena(func() httpbody.Arena { return new(arena) })

type arena struct{ proto.Arena }

func (a *arena) Unmarshal(data []byte, v any) error {
	return a.Arena.Unmarshal(data, v.(proto.Message))
}
