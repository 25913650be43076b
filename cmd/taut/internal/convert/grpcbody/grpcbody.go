// Package grpcbody takes the messages out of the body of a gRPC or gRPC-Web call.
package grpcbody

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A frame's header is a byte of flags, and then the length of the rest in four.
const (
	headerSize   = 5
	isCompressed = 0x01
	isTrailers   = 0x80 // only in gRPC-Web
)

const gzipStart = "\x1f\x8b"

// Decompression may give maxGrowth times the body, and freeGrowth bytes more.
const maxGrowth, freeGrowth = 64, 16 << 20

// Body is the content of the frames.
type Body struct {
	Messages []Message
	Trailers []string // such as "grpc-status: 0"
}

// Message is a message, and where in the body its frame starts.
type Message struct {
	Data []byte
	At   int
}

// Starts reports whether data starts as a body does. In Protobuf that would be field 0, which no message has.
func Starts(data []byte) bool {
	return len(data) >= 2 && (data[0]&^isCompressed == 0 || data[0]&^isCompressed == isTrailers && data[1] == 0)
}

// Read returns the content of a body, decompressed.
func Read(data []byte) (body Body, err error) {
	room := maxGrowth*int64(len(data)) + freeGrowth
	for at := 0; at < len(data); {
		flags, content, err := frameAt(data, at)
		if err != nil {
			return Body{}, err
		}
		next := at + headerSize + len(content)
		if flags&isCompressed != 0 {
			if content, err = decompress(content, room); err != nil {
				return Body{}, fmt.Errorf("grpc: cannot decompress the frame at byte %d: %w", at, err)
			}
			room -= int64(len(content))
		}
		if flags&isTrailers != 0 {
			body.Trailers = append(body.Trailers, strings.FieldsFunc(string(content), func(r rune) bool { return r == '\r' || r == '\n' })...)
		} else {
			body.Messages = append(body.Messages, Message{content, at})
		}
		at = next
	}
	return body, nil
}

func frameAt(data []byte, at int) (flags byte, content []byte, err error) {
	rest := data[at:]
	if flags = rest[0]; flags&^(isCompressed|isTrailers) != 0 {
		return 0, nil, fmt.Errorf("grpc: found %02x where the 00, 01, 80 or 81 that starts a frame must be, at byte %d", flags, at)
	}
	if len(rest) < headerSize {
		return 0, nil, fmt.Errorf("grpc: the input ends within the header that starts at byte %d", at)
	}
	length, rest := binary.BigEndian.Uint32(rest[1:]), rest[headerSize:]
	if int64(length) > int64(len(rest)) {
		return 0, nil, fmt.Errorf("grpc: the frame at byte %d declares %d bytes, but %d follow; give a whole body, without HTTP/2's own frames", at, length, len(rest))
	}
	return flags, rest[:length], nil
}

// decompress goes by the first bytes, since the header that names the coding is not in the body.
func decompress(packed []byte, room int64) (content []byte, err error) {
	var r io.Reader
	switch start := string(packed[:min(len(packed), 2)]); start {
	case "":
		return nil, nil // some libraries set the flag on an empty message
	case gzipStart:
		r, err = gzip.NewReader(bytes.NewReader(packed))
	case "\x28\xb5":
		err = errors.New("it is in zstd, and only gzip and deflate are read")
	case "\xff\x06":
		err = errors.New("it is in Snappy, and only gzip and deflate are read")
	default:
		if r, err = zlib.NewReader(bytes.NewReader(packed)); err != nil {
			err = fmt.Errorf("it starts with % x, as neither gzip nor deflate does", start)
		}
	}
	if err != nil {
		return nil, err
	}
	if content, err = io.ReadAll(io.LimitReader(r, room+1)); int64(len(content)) > room {
		return nil, fmt.Errorf("the messages are more than %d times as large as the input, and %d MiB", maxGrowth, freeGrowth>>20)
	}
	return content, err
}
