package httpbody

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/json"
)

// No JSON, Protobuf or Hessian starts as gzip does, and next to none as zstd does.
var (
	gzipStart = []byte{0x1f, 0x8b}
	zstdStart = []byte{0x28, 0xb5, 0x2f, 0xfd}
)

// readContent reads a body of the given length, and returns it without its content coding.
func (c Config) readContent(header http.Header, body io.Reader, length int64, format *Format) (*bufpool.Message, error) {
	coding, limit := contentCoding(header), c.limit()
	inflates, room := c.Decompress && isGzip(coding), limit
	if inflates { // gzip adds a header, and lengthens content that does not compress
		room = max(limit, limit+limit/64+1024)
	}
	if length > room {
		return nil, readError(bufpool.ErrTooLarge, limit)
	}
	m, err := bufpool.Read(body, room, length)
	if err != nil {
		return nil, readError(err, limit)
	}
	compressed := coding != "" && mayBeCompressed(m.Bytes, coding, format)
	if !compressed && int64(len(m.Bytes)) <= limit {
		return m, nil
	}
	defer m.Release()
	switch {
	case !compressed:
		return nil, readError(bufpool.ErrTooLarge, limit)
	case inflates:
		return inflate(m.Bytes, limit)
	case c.Decompress:
		return nil, unsupported("Content-Encoding", coding, "Accept-Encoding", "gzip")
	}
	return nil, unsupported("Content-Encoding", coding, "Accept-Encoding", "identity")
}

// contentCoding returns the list in Content-Encoding, without the items that mean nothing.
func contentCoding(header http.Header) string {
	codings := make([]string, 0, 2)
	for _, line := range header["Content-Encoding"] {
		for item := range strings.SplitSeq(line, ",") {
			if item = strings.TrimSpace(item); !isOneOf(item, "", "identity") {
				codings = append(codings, item)
			}
		}
	}
	return strings.Join(codings, ", ")
}

func isGzip(coding string) bool { return isOneOf(coding, "gzip", "x-gzip") }

// mayBeCompressed reports whether data may still have the coding that its header names.
// A middleware that decompresses often leaves that header in place.
func mayBeCompressed(data []byte, coding string, format *Format) bool {
	switch {
	case isGzip(coding):
		return bytes.HasPrefix(data, gzipStart)
	case isOneOf(coding, "zstd"):
		return bytes.HasPrefix(data, zstdStart)
	}
	// The others have no sure mark, and their bytes could pass for a binary format.
	return format.Binary || !json.Valid(data)
}

// inflater is the state of a decompression, which is some 40 KiB.
type inflater struct {
	source bytes.Reader
	gzip   gzip.Reader
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

// inflate returns the content of gzip data.
func inflate(packed []byte, limit int64) (content *bufpool.Message, err error) {
	in := inflaters.Get().(*inflater)
	in.source.Reset(packed)
	if err = in.gzip.Reset(&in.source); err == nil {
		content, err = bufpool.Read(&in.gzip, limit, -1)
	}
	in.source.Reset(nil)
	in.gzip.Header = gzip.Header{}
	inflaters.Put(in)
	if err != nil {
		return nil, readError(fmt.Errorf("decompressing the body: %w", err), limit)
	}
	return content, nil
}
