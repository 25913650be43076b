package hessianform

import (
	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/wire"
)

// JoinedToJSON is [ToJSON] for data that may also be messages that were written apart, and then joined.
func JoinedToJSON(data []byte) ([]byte, error) {
	text, err := toJSON(data, startsMessage)
	if err != nil { // the grammar lets one stream define a class that it never uses
		if text, err := ToJSON(data); err == nil {
			return text, nil
		}
	}
	return text, err
}

// startsMessage reports whether the value at data[at:] defines a class and gives it the number 0.
// In a stream that already has classes no known writer does, so there a new message starts.
func startsMessage(data []byte, at int) bool {
	var r decode.Reader
	r.Start(data, at)
	for depth := 0; ; {
		if !r.More() {
			depth--
		} else if kind := r.Next().Kind; kind == wire.Object {
			return true
		} else if kind == wire.List || kind == wire.Map {
			depth++
		}
		if depth <= 0 {
			return false
		}
	}
}
