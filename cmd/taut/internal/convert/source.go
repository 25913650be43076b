package convert

import (
	"errors"
	"fmt"

	"github.com/taut/taut/cmd/taut/internal/convert/grpcbody"
	"github.com/taut/taut/cmd/taut/internal/convert/pasted"
	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// source is an input, as UTF-8 if it is JSON and otherwise as bytes, and the messages in it.
type source struct {
	data   []byte
	framed bool // or else data is the one message
	grpcbody.Body
}

func (c Conversion) read(input []byte) (in source, err error) {
	switch in.data, err = c.unspell(input); {
	case err != nil:
	case c.isGRPC(in.data):
		in.framed = true
		in.Body, err = grpcbody.Read(in.data)
	case c.From == Hessian && grpcbody.StartsTriple(in.data):
		in.framed = true
		in.Body, err = grpcbody.ReadTriple(in.data)
	default:
		in.Messages = []grpcbody.Message{{Data: in.data}}
	}
	return in, err
}

func (c Conversion) isGRPC(data []byte) bool { return c.From == Proto && grpcbody.Starts(data) }

func (c Conversion) unspell(input []byte) ([]byte, error) {
	text, err := textfile.Decode(input)
	switch {
	case c.From == JSON:
		return text, err
	case c.Spelling == Binary && err == nil && pasted.IsListing(text): // much text is valid Hessian
		return nil, errors.New("found a hex dump or a list of bytes")
	case c.Spelling == Binary:
		return input, nil
	case err != nil:
		return nil, err
	case c.Spelling == Hex:
		return pasted.Hex(text)
	}
	return pasted.Base64(text, c.isGRPC) // gRPC-Web pads each piece that it sends
}

// spellsBytes reports whether input could be read with --hex or --base64.
func spellsBytes(input []byte) bool {
	text, err := textfile.Decode(input)
	if err != nil {
		return false
	}
	data, err := pasted.Base64(text, grpcbody.Starts)
	if err != nil {
		data, err = pasted.Hex(text)
	}
	return err == nil && len(data) > 0
}

// each calls do for each message, up to its first error.
func (in source) each(do func(message []byte) error) error {
	for _, m := range in.Messages {
		if err := do(m.Data); err != nil && in.framed {
			return fmt.Errorf("in the message of the gRPC frame at byte %d: %w", m.At, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}
