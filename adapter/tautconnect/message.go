package tautconnect

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/proto"
)

func asMessage(message any) (proto.Message, error) {
	if m, ok := message.(proto.Message); ok {
		return m, nil
	}
	return nil, fmt.Errorf("%T doesn't implement proto.Message", message)
}

// unmarshalNamed decodes a message, and names its type in an error as version 1 does.
func unmarshalNamed(data []byte, message any, unmarshal func([]byte, proto.Message) error) error {
	m, err := asMessage(message)
	if err != nil {
		return err
	}
	if err := unmarshal(data, m); err != nil {
		return fmt.Errorf("unmarshal into %T: %w", message, err)
	}
	return nil
}

// write encodes a message to dst, in the spare room of dst if it offers that.
func write(dst io.Writer, message any, appendTo func([]byte, any) ([]byte, error)) error {
	if buffered, ok := dst.(interface{ AvailableBuffer() []byte }); ok {
		out, err := appendTo(buffered.AvailableBuffer(), message)
		if err == nil {
			_, err = dst.Write(out)
		}
		return err
	}
	out, err := bufpool.Encode(func(b []byte) ([]byte, error) { return appendTo(b, message) })
	if err != nil {
		return err
	}
	defer out.Release()
	_, err = dst.Write(out.Bytes)
	return err
}

// read decodes all of src, whose size Connect limits, into a message.
func read(src io.Reader, message any, unmarshal func([]byte, proto.Message) error) error {
	m, err := asMessage(message)
	if err != nil {
		return err
	}
	if buffer, ok := src.(*bytes.Buffer); ok {
		return unmarshal(buffer.Next(buffer.Len()), m)
	}
	in, err := bufpool.Read(src, math.MaxInt64, -1)
	if err != nil {
		return err
	}
	defer in.Release()
	return unmarshal(in.Bytes, m)
}
