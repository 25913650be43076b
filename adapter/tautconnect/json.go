package tautconnect

import (
	"context"
	"errors"
	"io"

	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

var (
	// JSON replaces Connect's codec for JSON. Like that, it discards unknown fields.
	JSON = JSONCodec{UnmarshalOptions: protojson.UnmarshalOptions{DiscardUnknown: true}}
	// JSONCharset is JSON under the second name that a handler of version 1 has for it.
	JSONCharset = JSONCodec{UnmarshalOptions: JSON.UnmarshalOptions, charset: true}
)

// JSONCodec is the type of [JSON] and [JSONCharset]. For other options, change a copy of those.
type JSONCodec struct {
	MarshalOptions   protojson.MarshalOptions
	UnmarshalOptions protojson.UnmarshalOptions
	charset          bool
}

var errEmpty = errors.New("zero-length payload is not a valid JSON object")

// Name returns "json", or "json; charset=utf-8" for [JSONCharset].
func (c JSONCodec) Name() string {
	if c.charset {
		return "json; charset=utf-8"
	}
	return "json"
}

// IsBinary returns false.
func (JSONCodec) IsBinary() bool { return false }

// Marshal encodes a message, for version 1.
func (c JSONCodec) Marshal(message any) ([]byte, error) { return c.MarshalAppend(nil, message) }

// MarshalAppend appends a message to dst, for version 1.
func (c JSONCodec) MarshalAppend(dst []byte, message any) ([]byte, error) {
	m, err := asMessage(message)
	if err != nil {
		return nil, err
	}
	return c.MarshalOptions.MarshalAppend(dst, m)
}

// MarshalStable encodes a message on one line, for version 1.
func (c JSONCodec) MarshalStable(message any) ([]byte, error) { return c.oneLine().Marshal(message) }

// Unmarshal decodes a message, for version 1.
func (c JSONCodec) Unmarshal(data []byte, message any) error {
	if len(data) == 0 {
		return errEmpty
	}
	return unmarshalNamed(data, message, c.UnmarshalOptions.Unmarshal)
}

// MarshalWrite writes a message to dst, for version 2.
func (c JSONCodec) MarshalWrite(_ context.Context, dst io.Writer, message any) error {
	return write(dst, message, c.MarshalAppend)
}

// MarshalWriteStable writes a message on one line, for version 2.
func (c JSONCodec) MarshalWriteStable(_ context.Context, dst io.Writer, message any) error {
	return write(dst, message, c.oneLine().MarshalAppend)
}

// UnmarshalRead decodes the message that is all of src, for version 2.
func (c JSONCodec) UnmarshalRead(_ context.Context, src io.Reader, message any) error {
	return read(src, message, func(data []byte, m proto.Message) error {
		if len(data) == 0 {
			return errEmpty
		}
		return c.UnmarshalOptions.Unmarshal(data, m)
	})
}

// oneLine suits the URL of a GET request. All output is stable as it is.
func (c JSONCodec) oneLine() JSONCodec {
	c.MarshalOptions.Multiline, c.MarshalOptions.Indent = false, ""
	return c
}
